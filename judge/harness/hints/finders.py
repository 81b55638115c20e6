"""Every finder, with the strength of its hints.

A finder is a function from a failure and the trials to hints. It neither calls nor changes another.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from harness.evidence.evidence import Study
from harness.evidence.trials import Trials
from harness.hints.build import traps
from harness.hints.choose import hidden_by
from harness.hints.crash import exits, runtime
from harness.hints.edit import edits, extra_output
from harness.hints.output import fields, formats, imitation, streams
from harness.hints.rerun import channels, layouts, queries, varies
from harness.model.failure import Failure
from harness.model.hint import Hint, Strength
from harness.text import one_line

Finder = tuple[Strength, Callable[[Failure, Trials], Iterable[Hint]]]

# A finder is skipped once its hints would be hidden, so the slow ones come late.
FINDERS: tuple[Finder, ...] = (
    (Strength.VARIES, varies.varying_results),
    (Strength.RUNTIME, traps.failed_start),
    (Strength.RUNTIME, runtime.crash),
    (Strength.ALARM, runtime.alarm),
    (Strength.GUESS, runtime.still_running),
    (Strength.BOUNDARY, queries.endless_on_empty_input),
    (Strength.EXPERIMENT, extra_output.extra_output),
    (Strength.EXPERIMENT, layouts.untidy_input),
    (Strength.EXPERIMENT, channels.other_channel),
    (Strength.EXPERIMENT, layouts.other_layout),
    (Strength.IMITATION, queries.endless_read_loop),
    (Strength.IMITATION, formats.format_faults),
    (Strength.IMITATION, streams.lost_end),
    (Strength.IMITATION, imitation.imitations),
    (Strength.BOUNDARY, streams.unread_input),
    (Strength.BOUNDARY, queries.early_stop),
    (Strength.BOUNDARY, queries.kept_state),
    (Strength.BOUNDARY, runtime.right_when_checked),
    (Strength.EDIT, edits.edits),
    (Strength.SEEN, streams.printed_object),
    (Strength.SEEN, extra_output.unexpected_lines),
    (Strength.SEEN, fields.plain_difference),
    (Strength.NOTE, edits.no_copies),
    (Strength.NOTE, exits.exit_status),
    (Strength.NOTE, exits.stop),
    (Strength.NOTE, exits.progress),
    (Strength.NOTE, formats.bad_bytes),
    (Strength.NOTE, runtime.deciding_case),
)


def explain(study: Study) -> list[Hint]:
    hints = list(map(_judge_error, study.troubles))
    for strength, find in (*study.trials.problem.finders, *FINDERS):
        if strength in hidden_by(hints):
            continue
        try:
            found = list(find(study.failure, study.trials))
        except Exception as error:  # A bug in a finder must not cost the verdict.
            hints.append(_judge_error(f"{find.__name__}: {error!r}"))
        else:
            hints += (hint.at_most(strength) for hint in found)
    return hints


def _judge_error(error: str) -> Hint:
    sentence = f"A part of the judge failed, so a hint may be missing ({error})."
    return Hint("judge-error", one_line(sentence), strength=Strength.NOTE)
