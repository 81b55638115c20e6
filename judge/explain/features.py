"""Every feature, the cheapest first. Each may use what those before it have learnt.

The last four folders are named nowhere else. To delete one, delete the lines that name it here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import explain.edits.mending
import explain.experiments.channels
import explain.experiments.layouts
import explain.imitations.growth
import explain.imitations.known
import explain.steps.tracing
from explain.builds.checked_build import CheckedBuild
from explain.crashes import checked_runs, endings
from explain.failure import Failure, Feature
from explain.output import differences, formats, needless, where
from explain.output.printers import Printers
from explain.records import cases, record, reruns, shrinking
from harness.cases.seeds import Seeds
from harness.model.hint import Hint, Strength


class Stage(NamedTuple):
    """Features that run before the report shows its next part."""

    doing: str
    features: list[Feature]
    is_followed_by_guesses: bool = False  # With one failing case, no later feature finds a cause.


def hints(strength: Strength, finder: Callable[[Failure], Iterable[Hint]]) -> Feature:
    """A feature that only adds hints, of at most this strength."""
    return lambda failure: failure.with_hints(strength, finder(failure))


def stages(checked: CheckedBuild | None, seeds: Seeds | None) -> list[Stage]:
    printers = Printers()
    steps = explain.steps.tracing.Tracer()
    place: list[Feature] = [
        printers.start_build,
        shrinking.shrink,
        hints(Strength.VARIES, reruns.variation),
        hints(Strength.BOUNDARY, explain.imitations.growth.slowness),
        partial(checked_runs.examine, checked),
        steps.start_build,
        record.find_the_record,
        printers.find,
        partial(where.find_the_place, printers),
    ]
    cause: list[Feature] = [
        partial(cases.add_generated, seeds),
        hints(Strength.EXPERIMENT, partial(needless.extra_output, printers)),
        hints(Strength.EXPERIMENT, explain.experiments.channels.other_channels),
        hints(Strength.EXPERIMENT, explain.experiments.layouts.other_layout),
        steps.failed_read,
        hints(Strength.RUNTIME, endings.failed_start),
        hints(Strength.RUNTIME, endings.crash),
        hints(Strength.IMITATION, partial(formats.format_faults, printers)),
        hints(Strength.IMITATION, differences.blank_lines),
        hints(Strength.IMITATION, explain.imitations.known.usual_mistakes),
        hints(Strength.IMITATION, explain.imitations.known.no_remainder),
        hints(Strength.IMITATION, differences.lost_end),
        hints(Strength.ALARM, endings.alarm),
        hints(Strength.ALARM, endings.where_the_time_goes),
        hints(Strength.BOUNDARY, differences.unread_input),
        hints(Strength.BOUNDARY, explain.experiments.layouts.early_stop),
        hints(Strength.BOUNDARY, record.left_over),
        hints(Strength.BOUNDARY, endings.right_when_checked),
        hints(Strength.SEEN, differences.printed_object),
        hints(Strength.SEEN, partial(needless.unexpected_lines, printers)),
        hints(Strength.SEEN, differences.plain_difference),
        hints(Strength.NOTE, lambda _: checked_runs.missing_checks(checked)),
        hints(Strength.NOTE, explain.imitations.known.public_inputs),
        hints(Strength.NOTE, endings.exit_status),
        hints(Strength.NOTE, endings.stop),
        hints(Strength.NOTE, formats.bad_bytes),
        hints(Strength.NOTE, endings.deciding_case),
        hints(Strength.NOTE, lambda failure: failure.trials.notes()),
        steps.before_any_edit,
    ]
    search: list[Feature] = [
        hints(Strength.EDIT, explain.edits.mending.edits_that_mend),
        steps.add,
    ]
    return [
        Stage("looking for the wrong line", place),
        Stage("looking for the cause", cause, is_followed_by_guesses=True),
        Stage("trying small changes (Ctrl-C ends the report)", search),
    ]
