"""Explains a failed Knight's Dialer case: its hints, and its smallest failing input."""

from __future__ import annotations

import functools
from itertools import islice
from typing import BinaryIO

from harness.model.findings import Smallest
from harness.problems.dialer import reference
from harness.problems.dialer.causes import Reading, read
from harness.problems.dialer.endings import ending_hint
from harness.problems.dialer.outputs import FEW_NUMBERS, answers_to_study
from harness.problems.dialer.pairs import Layout, layout_of
from harness.problems.dialer.reference import Pair
from harness.problems.dialer.shrink import shrink
from harness.problems.dialer.trials import KEPT_BYTES, Trial, Trials
from harness.run import grader as grading
from harness.run.grader import Outcome
from harness.run.program import Program
from harness.text import decode

SHRINK_SECONDS = 2.5
PROBE_SECONDS = 1
SHORTEST_TRIAL_LIMIT = 1
SHOWN_LINES = 1000
SHOWN_BYTES = 128 << 10
# Takes every move, for when the cases alone show too little to tell two mistakes apart.
SURVEY = [Pair(start, 3) for start in "6051234789"] + [Pair("5", 1), Pair("0", 2)]


class Diagnosis:
    def __init__(self, layout: Layout, seen: list[Trial], trials: Trials | None) -> None:
        """`seen` has the failed case first. There are no trials of a saved output."""
        self.layout, self.seen, self.trials = layout, seen, trials
        self.failed = seen[0]

    @staticmethod
    def of(
        failed: Outcome,
        output: BinaryIO,
        program: Program | None,
        others: list[tuple[Outcome, bytes]],
    ) -> Diagnosis | None:
        """None if the case is from another challenge."""
        layout = layout_of(failed.case)
        if not layout:
            return None
        seen = [Trial(tuple(layout.pairs), failed, grading.start_of(output, KEPT_BYTES))]
        for outcome, printed in others:
            if other := layout_of(outcome.case):
                seen.append(Trial(tuple(other.pairs), outcome, printed))
        # `1 1` giving `1` could be from any challenge.
        if all(len(each.pairs) == 1 and each.numbers_due < 2 for each in seen):
            return None
        finished = [each.outcome.run.seconds for each in seen if not each.outcome.run.timed_out]
        limit = max([SHORTEST_TRIAL_LIMIT, *(2 * seconds for seconds in finished)])
        trials = Trials(program, min(limit, program.timeout)) if program else None
        return Diagnosis(layout, seen, trials)

    def smallest_failure(self) -> Smallest | None:
        if not self.trials:
            return None
        smallest, is_minimal = self.failed, False
        # Trials have a short limit, which cannot tell whether a slow program would end in time.
        if not self.failed.outcome.run.timed_out or smallest.numbers_due <= FEW_NUMBERS:
            self.trials.allow(SHRINK_SECONDS)
            fails = functools.partial(self.trials.fails_like, self.failed)
            pairs = shrink(self.layout.pairs, fails, self.trials.has_time)
            if pairs != self.layout.pairs:
                smallest = self.trials.done[tuple(pairs)]
            is_minimal = not self.trials.gave_up
        due = "".join(f"{line}\n" for line in islice(reference.lines(smallest.pairs), SHOWN_LINES))
        got = decode(
            b"".join(smallest.printed[:SHOWN_BYTES].splitlines(keepends=True)[:SHOWN_LINES])
        )
        return Smallest(
            reference.input_text(smallest.pairs), due, got, smallest.outcome, is_minimal
        )

    def output_hints(self) -> Reading:
        """The hints for a wrong answer."""
        seen = list(self.seen)
        if self.trials:
            if {pair.start for each in seen for pair in each.pairs} != set(reference.MOVES):
                self.trials.allow(PROBE_SECONDS)
                self.trials.run(SURVEY)
            seen += self.trials.done.values()
        return read(answers_to_study(seen))

    def ending_hints(self) -> list[str]:
        """The hints for a crash or a time-out."""
        if not self.trials:
            return []
        self.trials.allow(PROBE_SECONDS + self.trials.limit)
        hint = ending_hint(self.failed, self.trials)
        # A wrong answer in another case is often the same bug, seen more clearly.
        elsewhere = read(answers_to_study(self.seen))
        return ([hint] if hint else []) + (elsewhere.hints if elsewhere.is_complete else [])
