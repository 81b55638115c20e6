"""Runs a program on inputs of the judge's own making, within one budget of time."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import NamedTuple

from harness.cli.cases import Case
from harness.cli.script import JudgeError
from harness.problems.dialer import reference
from harness.problems.dialer.reference import Pair
from harness.run import grader as grading
from harness.run import process
from harness.run.grader import Outcome
from harness.run.program import Program

MOST_NUMBERS = 100_000  # the reference takes about a tenth of a second for so many
KEPT_BYTES = 1 << 20


class Trial(NamedTuple):
    pairs: tuple[Pair, ...]
    outcome: Outcome
    printed: bytes  # its start, if it is long

    @property
    def numbers_due(self) -> int:
        return sum(map(reference.count, self.pairs))

    @property
    def ended_normally(self) -> bool:
        return not self.outcome.run.exit_code and not self.outcome.run.timed_out


class Trials:
    def __init__(self, program: Program, limit: float) -> None:
        self.program, self.limit = program, limit
        self.done: dict[tuple[Pair, ...], Trial] = {}
        self.deadline = 0.0
        self.gave_up = False

    def allow(self, seconds: float) -> None:
        """No trial starts later than `seconds` from now."""
        self.deadline = time.monotonic() + seconds

    def has_time(self) -> bool:
        is_late = time.monotonic() > self.deadline
        self.gave_up |= is_late
        return not is_late

    def run(self, pairs: Sequence[Pair]) -> Trial | None:
        """None if there is no time for it, or it is too large."""
        key = tuple(pairs)
        if key not in self.done:
            if not self.has_time() or sum(map(reference.count, key)) > MOST_NUMBERS:
                self.gave_up = True
                return None
            try:
                self.done[key] = self._tried(key)
            except JudgeError:
                # The verdict stands already, and a side trial must not undo it.
                self.gave_up = True
        return self.done.get(key)

    def fails_like(self, failed: Trial, pairs: Sequence[Pair]) -> bool:
        trial = self.run(pairs)
        return trial is not None and trial.outcome.verdict == failed.outcome.verdict

    def _tried(self, pairs: tuple[Pair, ...]) -> Trial:
        scratch = self.program.scratch
        case = Case("trial", scratch / "trial.in", scratch / "trial.out")
        case.input.write_text(reference.input_text(pairs))
        case.expected.write_text(reference.output_text(pairs))
        with process.capture_file() as output:
            outcome = grading.run_case(self.program, case, output, self.limit)
            return Trial(pairs, outcome, grading.start_of(output, KEPT_BYTES))
