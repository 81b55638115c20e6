"""Every feature, the cheapest and likeliest first, with its share of the budget.

Only this file names mistakes/, experiments/, steps/ and edits/. Each of those can be deleted with
the lines that name it here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import BinaryIO, NamedTuple

import explain.edits.best_edit
import explain.experiments.channels
import explain.experiments.layouts
import explain.mistakes.growth
import explain.mistakes.known
import explain.steps.tracing
from explain.budget import LARGE_SHARE, SMALL_SHARE
from explain.builds.sanitizer_build import SanitizerBuild
from explain.crashes import endings, sanitizer_runs, warnings
from explain.facts import Facts
from explain.output import differences, extra_output, formats, where
from explain.output.printers import Printers
from explain.records import cases, record, reruns, shrinking
from explain.rerunner import Rerunner
from harness.cases.seeds import Seeds
from harness.model.findings import Steps
from harness.model.hint import Hint, Strength
from harness.model.options import Options


class Investigation(NamedTuple):
    """It may make runs, and adds what they show to the facts."""

    investigate: Callable[[Facts, Rerunner], Facts]
    share: float = SMALL_SHARE


class Finder(NamedTuple):
    """It gives hints of at most this strength, and may make runs to test them."""

    strength: Strength
    find: Callable[[Facts, Rerunner], Iterable[Hint]]
    share: float = SMALL_SHARE


def from_facts(strength: Strength, find: Callable[[Facts], Iterable[Hint]]) -> Finder:
    """A finder that runs nothing."""
    return Finder(strength, lambda facts, _: find(facts))


class Features:
    def __init__(
        self,
        sanitizer: SanitizerBuild | None,
        seeds: Seeds | None,
        output: BinaryIO,
        options: Options,
    ) -> None:
        # `output` holds all that the program printed on the failing case.
        self.sanitizer, self.seeds, self.output = sanitizer, seeds, output
        self.printers = Printers()
        self.edits = explain.edits.best_edit.EditFinder(sanitizer)
        self.steps = explain.steps.tracing.Tracer(shows_all=options.shows_all_steps)

    def investigations(self, needs_only_the_place: bool) -> list[Investigation]:
        place = [
            Investigation(partial(where.find_the_wrong_line, self.output)),
            Investigation(self.printers.find, LARGE_SHARE),
            Investigation(partial(where.describe_the_place, self.output)),
        ]
        if needs_only_the_place:
            return place
        wrong_line, printers, description = place
        return [
            Investigation(self.printers.start_build),
            Investigation(shrinking.shrink),
            wrong_line,
            Investigation(reruns.find_variation),
            Investigation(partial(sanitizer_runs.examine, self.sanitizer), LARGE_SHARE),
            Investigation(self.steps.start_build),
            Investigation(record.find_the_record),
            Investigation(self.edits.start_build),
            printers,
            description,
            Investigation(partial(cases.add_generated, self.seeds)),
        ]

    def finders(self, facts: Facts) -> list[Finder]:
        cheap = [
            from_facts(Strength.VARIES, reruns.variation),
            from_facts(Strength.RUNTIME, endings.failed_start),
            from_facts(Strength.RUNTIME, warnings.compiler_warnings),
            from_facts(Strength.RUNTIME, endings.crash),
            Finder(Strength.EXPERIMENT, partial(extra_output.extra_output, self.printers)),
            Finder(Strength.EXPERIMENT, explain.experiments.channels.other_channels),
            Finder(Strength.EXPERIMENT, explain.experiments.layouts.other_layout),
            from_facts(Strength.KNOWN_MISTAKE, formats.format_errors),
            from_facts(Strength.KNOWN_MISTAKE, differences.blank_lines),
            Finder(Strength.KNOWN_MISTAKE, explain.mistakes.known.usual_mistakes),
            from_facts(Strength.KNOWN_MISTAKE, explain.mistakes.known.no_remainder),
            from_facts(Strength.KNOWN_MISTAKE, differences.lost_end),
            from_facts(Strength.ALARM, endings.alarm),
            from_facts(Strength.ALARM, endings.where_the_time_goes),
            Finder(Strength.BOUNDARY, explain.mistakes.growth.slowness, LARGE_SHARE),
            from_facts(Strength.BOUNDARY, differences.unread_input),
            Finder(Strength.BOUNDARY, explain.experiments.layouts.early_stop),
            from_facts(Strength.BOUNDARY, record.left_over),
            from_facts(Strength.BOUNDARY, endings.right_when_checked),
            from_facts(Strength.SEEN, differences.printed_object),
            from_facts(Strength.SEEN, extra_output.unexpected_lines),
            from_facts(Strength.SEEN, differences.plain_difference),
            from_facts(Strength.NOTE, lambda _: sanitizer_runs.missing_checks(self.sanitizer)),
            from_facts(Strength.NOTE, explain.mistakes.known.public_inputs),
            from_facts(Strength.NOTE, endings.exit_status),
            Finder(Strength.NOTE, endings.stop),
            from_facts(Strength.NOTE, formats.bad_bytes),
            from_facts(Strength.NOTE, endings.deciding_case),
        ]
        # With one failing case an edit is only a guess, so a failed read is the likelier cause.
        of_an_edit = Strength.GUESS if facts.has_one_failing_case else Strength.EDIT
        costly = [
            Finder(of_an_edit, self.edits.find, share=1),
            Finder(Strength.READ, self.steps.failed_read, LARGE_SHARE),
        ]
        return cheap + (costly[::-1] if facts.has_one_failing_case else costly)

    def trace(self, facts: Facts, rerunner: Rerunner, *, max_height: int) -> Steps | None:
        found = None
        found = self.steps.find(facts, rerunner, max_height=max_height)
        return found  # noqa: RET504  (the line above may be deleted)
