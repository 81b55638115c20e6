"""Runs a program on inputs of the judge's own making.

The budget is a count of runs, so that a slow machine gives the same report. Time only caps it.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Optional

from explain.outputs import Fault
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.hint import Hint, Strength
from harness.model.outcome import Run, Trial
from harness.problems.problem import Problem, write_expected
from harness.run import grader
from harness.run.program import AS_ON_DREDD, Program, Setup
from harness.run.system import scratch
from harness.run.system.watch import Limits

MAX_RUNS = 80
MAX_SECONDS = 15
VARIABLE = "KNIGHT_EDIT_SECONDS"
RUNAWAY_SECONDS = 2.0  # The student has waited out the limit already.
MIN_TRIAL_SECONDS = 0.3
MIN_TRIAL_MEMORY = 256 << 20
SLACK = 4  # A trial may take so many times as long as a case of its size did.
MAX_EXPECTED_BYTES = 4 << 20
MAX_KEPT_BYTES = 8 << 20

CrashReader = Callable[[Program, Run], Optional[Fault]]


def search_seconds() -> float:
    """The time for the search for an edit, which 0 turns off."""
    try:
        return float(os.environ.get(VARIABLE, MAX_SECONDS))
    except ValueError:
        raise JudgeError(f"{VARIABLE} must be a number of seconds", "usage") from None


def capping_seconds() -> float:
    """The time after which any other search ends."""
    return max(MAX_SECONDS, search_seconds())


def cut_short(goal: str) -> Hint:
    longer = f"{VARIABLE}={4 * capping_seconds():g}"
    sentence = f"The search for {goal} was cut short. Set `{longer}` to give it longer."
    return Hint("cut-short", sentence, strength=Strength.NOTE)


class Knowledge(Problem):
    """A problem, with what explains its failures. The defaults suit one that is not known."""

    name = title = ""
    answers_are_lists: bool = False  # Each query gets many lines, which may be out of order.
    is_late: bool = False  # The clock has kept it from working out an answer.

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
        cases: list[Trial],
        read_crash: CrashReader,
        *,
        is_quick: bool,
    ) -> None:
        # `cases` has the failed one first. A saved output has no program, and no new trials.
        self.program, self.problem, self.cases = program, problem, list[Trial]()
        self.may_run = bool(program) and not is_quick
        self.runs_left = MAX_RUNS
        self.seconds_left = RUNAWAY_SECONDS if cases[0].run.is_runaway else capping_seconds()
        self._read_crash = read_crash
        self._room = MAX_KEPT_BYTES
        self._known: dict[bytes, Trial] = {}
        self._crashes: dict[Run, Fault | None] = {}
        self.add_cases(cases)

    def add_cases(self, cases: list[Trial]) -> None:
        self.cases += cases
        for trial in cases:
            self._known.setdefault(trial.input, trial)

    @property
    def seen(self) -> tuple[Trial, ...]:
        return tuple(self._known.values())

    @property
    def can_run(self) -> bool:
        return self.may_run and self.runs_left > 0 and self.seconds_left >= MIN_TRIAL_SECONDS

    def notes(self) -> list[Hint]:
        """A note if the clock has ended the runs. After a time-out, there are only ever a few."""
        is_late = self.seconds_left < MIN_TRIAL_SECONDS and not self.cases[0].run.is_runaway
        if is_late or self.problem.is_late:
            return [cut_short("a smaller input and a cause")]
        return []

    def run(self, data: bytes, seconds: float = 0) -> Trial | None:
        known = self._known.get(data)
        deserves_longer = known and known.run.stop and known.run.seconds < seconds
        if (known and not deserves_longer) or not self.program or not self.can_run:
            return known
        expected = self.program.scratch / f"trial{self.runs_left}.out"
        if not write_expected(self.problem, data, expected, MAX_EXPECTED_BYTES):
            return None
        trial = self._tried(data, expected, AS_ON_DREDD, seconds)
        if trial and (size := len(data) + len(trial.expected) + len(trial.printed)) < self._room:
            self._room -= size
            self._known[data] = trial
        return trial

    def vary(self, base: Trial, data: bytes, setup: Setup = AS_ON_DREDD) -> Trial | None:
        """An experiment: the answer to `base` is expected, though the run differs."""
        return self._tried(data, base.outcome.case.expected, setup, 0)

    def run_outside_the_budget(self, base: Trial, data: bytes) -> Trial | None:
        """A run on another input, for a search that has a budget of its own."""
        return self._graded(data, base.outcome.case.expected, AS_ON_DREDD, 0)

    def manner(self, trial: Trial) -> tuple[object, ...]:
        """A value that is equal for two runs that fail in the same way."""
        crash = self.crash_of(trial)
        return trial.outcome.verdict, trial.run.exit_code, crash and (crash.kind, crash.line)

    def crash_of(self, trial: Trial) -> Fault | None:
        if self.program and trial.run not in self._crashes:
            self._crashes[trial.run] = self._read_crash(self.program, trial.run)
        return self._crashes.get(trial.run)

    def _tried(self, data: bytes, expected: Path, setup: Setup, seconds: float) -> Trial | None:
        if not self.can_run:
            return None
        self.runs_left -= 1
        trial = self._graded(data, expected, setup, seconds)
        if trial:
            self.seconds_left -= trial.run.busy_seconds
        return trial

    def _graded(self, data: bytes, expected: Path, setup: Setup, seconds: float) -> Trial | None:
        if not self.program:
            return None
        case = Case("", scratch.new_file(self.program.scratch), expected)
        case.input.write_bytes(data)
        limits = self._limits(self.program.limits, expected.stat().st_size, seconds)
        return grader.try_case(self.program, case, limits, setup)

    def _limits(self, real: Limits, size: int, seconds: float) -> Limits:
        """A trial's limits. They are tighter than the real ones, so a stop proves no time-out."""
        ended = [case for case in self.cases if not case.run.is_runaway]
        estimates = (case.run.seconds * max(1, size / (len(case.expected) + 1)) for case in ended)
        seconds = max(seconds, MIN_TRIAL_SECONDS, SLACK * min(estimates, default=0))
        memory = max([MIN_TRIAL_MEMORY, *(2 * case.run.peak_bytes for case in ended)])
        return real._replace(
            seconds=min(seconds, self.seconds_left, real.seconds),
            memory_bytes=min(memory, real.memory_bytes),
        )
