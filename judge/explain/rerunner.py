"""Runs a program on inputs of the judge's own making, within the budget, and keeps the results."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Optional

from explain.budget import Budget, seconds_like
from explain.outputs import Diagnostic
from harness.model.case import Case
from harness.model.results import RecordedRun, Run
from harness.problems.problem import Problem, write_expected
from harness.run.program import AS_ON_DREDD, Program, Setup
from harness.run.system import scratch
from harness.run.system.watch import Limits

MAX_RUNS = 80
RUNS_FOR_A_HANG = 10  # A run that never ends counts as this many.
MIN_RERUN_MEMORY = 256 << 20
MAX_EXPECTED_BYTES = 4 << 20
MAX_KEPT_BYTES = 8 << 20

CrashReader = Callable[[Program, Run], Optional[Diagnostic]]


class CannotRebuildError(Exception):
    """No mutant or instrumented build may run. The message can follow the word "since"."""


class Knowledge(Problem):
    """A problem, with what explains its failures. The defaults suit one that is not known."""

    name = title = ""
    answers_are_lists: bool = False  # Each query gets many lines, which may be out of order.

    def queries(self, data: bytes) -> list[bytes]:
        """The parts of an input, each an input itself, whose answers do not depend on the rest."""
        return []

    def smaller(self, data: bytes) -> Iterable[bytes]:
        """Inputs to try in place of a failing one, the smallest first."""
        return []

    def likeliest(self, data: bytes, line: int) -> Iterable[bytes]:
        """Inputs to try before those, given the first wrong line of the output."""
        return []

    def place(self, data: bytes, line: int) -> str:
        """Where a line of the expected output, counted from 1, stands among the queries."""
        return ""


class Rerunner:
    def __init__(
        self,
        program: Program | None,
        problem: Knowledge,
        cases: Iterable[RecordedRun],
        budget: Budget,
        read_crash: CrashReader,
        *,
        may_run: bool,
        is_sandboxed: bool,
    ) -> None:
        # A saved output has no program, and no new reruns.
        self.program, self.problem, self.budget = program, problem, budget
        self.may_run, self.is_sandboxed = may_run and bool(program), is_sandboxed
        self.runs_left = MAX_RUNS
        self._cases = list(cases)
        self._read_crash = read_crash
        self._room = MAX_KEPT_BYTES
        self._known: dict[bytes, RecordedRun] = {}
        self._crashes: dict[Run, Diagnostic | None] = {}
        self.remember(self._cases)

    def remember(self, runs: Iterable[RecordedRun]) -> None:
        for recorded in runs:
            self._known.setdefault(recorded.input, recorded)

    @property
    def seen(self) -> tuple[RecordedRun, ...]:
        return tuple(self._known.values())

    @property
    def can_run(self) -> bool:
        return self.may_run and self.runs_left > 0 and self.budget.has_time()

    def run(self, data: bytes, seconds: float = 0) -> RecordedRun | None:
        """A run on an input whose answer the problem knows. `seconds` lengthens its limit."""
        known = self._known.get(data)
        deserves_longer = known and known.run.stop and known.run.seconds < seconds
        if (known and not deserves_longer) or not self.program or not self.can_run:
            return known
        expected = scratch.new_file(self.program.scratch)
        if not write_expected(self.problem, data, expected, MAX_EXPECTED_BYTES):
            return None
        recorded = self._counted(self._graded(data, expected, AS_ON_DREDD, seconds))
        if recorded and (size := recorded.size + len(recorded.printed)) < self._room:
            self._room -= size
            self._known[data] = recorded
        return recorded

    def vary(
        self, base: RecordedRun, data: bytes, setup: Setup = AS_ON_DREDD
    ) -> RecordedRun | None:
        """An experiment: the answer to `base` is expected, though the run differs."""
        return self._counted(self.vary_uncounted(base, data, setup)) if self.can_run else None

    def vary_uncounted(
        self, base: RecordedRun, data: bytes, setup: Setup = AS_ON_DREDD
    ) -> RecordedRun | None:
        """The same, for a search that counts its own runs."""
        return self._graded(data, base.graded.case.expected, setup, 0)

    def failure_signature(self, recorded: RecordedRun) -> tuple[object, ...]:
        """A value that is equal for two runs that fail in the same way."""
        crash = self.crash_of(recorded)
        return recorded.graded.verdict, recorded.run.exit_code, crash and (crash.kind, crash.line)

    def crash_of(self, recorded: RecordedRun) -> Diagnostic | None:
        if self.program and recorded.run not in self._crashes:
            self._crashes[recorded.run] = self._read_crash(self.program, recorded.run)
        return self._crashes.get(recorded.run)

    def _counted(self, recorded: RecordedRun | None) -> RecordedRun | None:
        self.runs_left -= RUNS_FOR_A_HANG if recorded and recorded.run.stop else 1
        return recorded

    def _graded(
        self, data: bytes, expected: Path, setup: Setup, seconds: float
    ) -> RecordedRun | None:
        if not self.program:
            return None
        case = Case("", scratch.new_file(self.program.scratch), expected)
        case.input.write_bytes(data)
        limits = self._limits(self.program.limits, expected.stat().st_size, seconds)
        return self.budget.try_case(self.program, case, limits, setup)

    def _limits(self, real: Limits, size: int, seconds: float) -> Limits:
        """A rerun's limits. They are tighter than the real ones, so a stop proves no time-out."""
        ended = [case for case in self._cases if not case.run.is_runaway]
        estimates = (case.run.seconds * max(1, size / (len(case.expected) + 1)) for case in ended)
        memory = max([MIN_RERUN_MEMORY, *(2 * case.run.peak_bytes for case in ended)])
        limits = real.within(max(seconds, seconds_like(min(estimates, default=0))))
        return limits._replace(memory_bytes=min(memory, real.memory_bytes))
