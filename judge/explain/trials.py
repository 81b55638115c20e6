"""Runs a program on inputs of the judge's own making, within the budget, and keeps the results."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Optional

from explain.budget import Budget, seconds_like
from explain.outputs import Fault
from harness.model.case import Case
from harness.model.outcome import Run, Trial
from harness.problems.problem import Problem, write_expected
from harness.run.program import AS_ON_DREDD, Program, Setup
from harness.run.system import scratch
from harness.run.system.watch import Limits

MAX_RUNS = 80
RUNS_FOR_A_HANG = 10  # A run that never ends counts as this many.
MIN_TRIAL_MEMORY = 256 << 20
MAX_EXPECTED_BYTES = 4 << 20
MAX_KEPT_BYTES = 8 << 20

CrashReader = Callable[[Program, Run], Optional[Fault]]


class NoCopiesError(Exception):
    """No copy may run. The text says why, and can follow the word "since"."""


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

    def place(self, data: bytes, line: int) -> str:
        """Where a line of the expected output, counted from 1, stands among the queries."""
        return ""


class Trials:
    def __init__(
        self,
        program: Program | None,
        problem: Knowledge,
        cases: Iterable[Trial],
        budget: Budget,
        read_crash: CrashReader,
        *,
        may_run: bool,
        is_confined: bool,
    ) -> None:
        # A saved output has no program, and no new trials.
        self.program, self.problem, self.budget = program, problem, budget
        self.may_run, self.is_confined = may_run and bool(program), is_confined
        self.runs_left = MAX_RUNS
        self._cases = list(cases)
        self._read_crash = read_crash
        self._room = MAX_KEPT_BYTES
        self._known: dict[bytes, Trial] = {}
        self._crashes: dict[Run, Fault | None] = {}
        self.remember(self._cases)

    def remember(self, trials: Iterable[Trial]) -> None:
        for trial in trials:
            self._known.setdefault(trial.input, trial)

    @property
    def seen(self) -> tuple[Trial, ...]:
        return tuple(self._known.values())

    @property
    def can_run(self) -> bool:
        return self.may_run and self.runs_left > 0 and self.budget.has_time()

    def run(self, data: bytes, seconds: float = 0) -> Trial | None:
        """A run on an input whose answer the problem knows. `seconds` lengthens its limit."""
        known = self._known.get(data)
        deserves_longer = known and known.run.stop and known.run.seconds < seconds
        if (known and not deserves_longer) or not self.program or not self.can_run:
            return known
        expected = scratch.new_file(self.program.scratch)
        if not write_expected(self.problem, data, expected, MAX_EXPECTED_BYTES):
            return None
        trial = self._counted(self._graded(data, expected, AS_ON_DREDD, seconds))
        if trial and (size := len(data) + len(trial.expected) + len(trial.printed)) < self._room:
            self._room -= size
            self._known[data] = trial
        return trial

    def vary(self, base: Trial, data: bytes, setup: Setup = AS_ON_DREDD) -> Trial | None:
        """An experiment: the answer to `base` is expected, though the run differs."""
        return self._counted(self.vary_uncounted(base, data, setup)) if self.can_run else None

    def vary_uncounted(self, base: Trial, data: bytes, setup: Setup = AS_ON_DREDD) -> Trial | None:
        """The same, for a search that counts its own runs."""
        return self._graded(data, base.outcome.case.expected, setup, 0)

    def manner(self, trial: Trial) -> tuple[object, ...]:
        """A value that is equal for two runs that fail in the same way."""
        crash = self.crash_of(trial)
        return trial.outcome.verdict, trial.run.exit_code, crash and (crash.kind, crash.line)

    def crash_of(self, trial: Trial) -> Fault | None:
        if self.program and trial.run not in self._crashes:
            self._crashes[trial.run] = self._read_crash(self.program, trial.run)
        return self._crashes.get(trial.run)

    def _counted(self, trial: Trial | None) -> Trial | None:
        self.runs_left -= RUNS_FOR_A_HANG if trial and trial.run.stop else 1
        return trial

    def _graded(self, data: bytes, expected: Path, setup: Setup, seconds: float) -> Trial | None:
        if not self.program:
            return None
        case = Case("", scratch.new_file(self.program.scratch), expected)
        case.input.write_bytes(data)
        limits = self._limits(self.program.limits, expected.stat().st_size, seconds)
        return self.budget.try_case(self.program, case, limits, setup)

    def _limits(self, real: Limits, size: int, seconds: float) -> Limits:
        """A trial's limits. They are tighter than the real ones, so a stop proves no time-out."""
        ended = [case for case in self._cases if not case.run.is_runaway]
        estimates = (case.run.seconds * max(1, size / (len(case.expected) + 1)) for case in ended)
        memory = max([MIN_TRIAL_MEMORY, *(2 * case.run.peak_bytes for case in ended)])
        limits = real.within(max(seconds, seconds_like(min(estimates, default=0))))
        return limits._replace(memory_bytes=min(memory, real.memory_bytes))
