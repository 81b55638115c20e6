"""Every finder, in the order in which they run, with the strength of its hints."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from harness.explain import (
    boundary,
    edit_search,
    exits,
    experiments,
    fields,
    formats,
    growth,
    imitation,
    queries,
    reruns,
    runtime,
    streams,
    tally,
)
from harness.explain.choose import choose, is_needed
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint, Strength
from harness.model.problem import Failure
from harness.text import one_line

Find = Callable[[Failure, TrialRunner], Iterable[Hint]]

FINDERS: tuple[tuple[Strength, Find], ...] = (
    (Strength.VARIES, reruns.varying_results),
    (Strength.TRAP, runtime.cannot_start),
    # After a time-out few runs are left, so these two come before the experiments.
    (Strength.IMITATION, queries.endless_read_loop),
    (Strength.IMITATION, growth.slowness),
    (Strength.EXPERIMENT, experiments.untidy_input),
    (Strength.EXPERIMENT, experiments.other_input_or_output),
    (Strength.RUNTIME, runtime.crash),
    (Strength.IMITATION, formats.format_faults),
    (Strength.IMITATION, streams.unread_input),
    (Strength.IMITATION, streams.lost_end),
    (Strength.IMITATION, imitation.imitations),
    (Strength.IMITATION, streams.printed_object),
    (Strength.IMITATION, queries.early_stop),
    (Strength.IMITATION, queries.kept_state),
    (Strength.IMITATION, experiments.final_newline),
    (Strength.ALARM, runtime.alarm),
    (Strength.EDIT, edit_search.edits),
    (Strength.BOUNDARY, runtime.right_when_checked),
    (Strength.BOUNDARY, boundary.boundary),
    (Strength.SEEN, runtime.still_running),
    (Strength.SEEN, streams.silence),
    (Strength.SEEN, fields.differing_lines),
    (Strength.SEEN, tally.tally),
    (Strength.EXIT, exits.exit_status),
    (Strength.NOTE, formats.bad_bytes),
    (Strength.NOTE, exits.progress),
    (Strength.NOTE, runtime.deciding_case),
)


def find_hints(failure: Failure, trials: TrialRunner) -> list[Hint]:
    hints: list[Hint] = []
    for strength, find in (*trials.problem.finders, *FINDERS):
        try:
            if is_needed(strength, hints):
                for hint in list(find(failure, trials)):
                    hints.append(hint._replace(strength=max(strength, hint.strength)))
        except Exception as error:  # a bug in a finder must not cost the verdict
            hints.append(failure_hint(find.__name__, error))
    return choose(hints)


def failure_hint(name: str, error: Exception) -> Hint:
    sentence = f"A part of the judge failed, so a hint may be missing ({name}: {error!r})."
    return Hint("judge-error", one_line(sentence), strength=Strength.NOTE)
