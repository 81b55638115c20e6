"""Checks a copy as dredd would, on every case. Nothing is claimed of a copy without this."""

from __future__ import annotations

from collections.abc import Collection
from functools import cached_property
from itertools import cycle, islice
from typing import NamedTuple

from explain.builds.checked_build import CHECKED_SECONDS, CheckedBuild
from explain.builds.copier import Copier
from explain.edits.running.one_by_one import built_copy, run_copy
from explain.failure import Failure
from harness.model.case import Case
from harness.model.outcome import Trial
from harness.run.compiler import frames_in
from harness.run.program import Program
from harness.run.system.parallel import in_lanes, lane_count
from harness.text import decode

MAX_FAILURES = 30
MIN_REPEATS = 2
MAX_CHECKED_CASES = 5
REPEAT_SECONDS = 4  # A slow copy is repeated only for this much processor time.


class CopyResult(NamedTuple):
    mended: list[Case]  # There are none if the copy is of no use.
    failures: list[Trial]


class _Runs(NamedTuple):
    are_good: bool  # All were run, and none rules the copy out.
    failures: list[Trial]
    seconds: dict[Case, float]  # This is each case's processor time.


class Confirmation:
    def __init__(self, copier: Copier, failure: Failure, runs: int, deadline: float) -> None:
        # A pass may be chance, so the mended cases must pass `runs` runs between them.
        self.copier, self.runs, self.deadline = copier, runs, deadline
        self.cases, self.generated = list(failure.passed), list(failure.generated)
        self.passing = {case for case in self.cases if failure.passed[case]}

    def check(self, text: str) -> CopyResult:
        """The cases that a copy mends: none if it breaks one, varies or misuses memory."""
        copy = built_copy(self.copier, text, self.deadline)
        if not copy:
            return CopyResult([], [])
        first = self._run(copy, self.cases, must_pass=self.passing)
        not_mended = self.passing | {each.outcome.case for each in first.failures}
        mended = [case for case in self.cases if case not in not_mended]
        if not first.are_good or not mended:
            return CopyResult([], first.failures)
        further = self._repeats(mended, first.seconds)
        if not first.failures:
            further = self.generated + further
        second = self._run(copy, further, must_pass=set(further))
        if not second.are_good:
            return CopyResult([], second.failures)
        if self._trips_the_checked_build(copy, mended):
            return CopyResult([], [])
        return CopyResult(mended, first.failures)

    def _trips_the_checked_build(self, copy: Program, cases: list[Case]) -> bool:
        """Whether the copy may pass only by luck, as by reading a zero before an array's start.

        A fault on a line where the program has it too is another bug, and does not count.
        """
        checked = CheckedBuild(copy)
        if not checked.recipe.has_sanitizers:
            return False
        faults = (_faulty_line(checked, case) for case in cases[:MAX_CHECKED_CASES])
        return any(line is not None and line not in self._own_faults for line in faults)

    @cached_property
    def _own_faults(self) -> set[str | None]:
        original = CheckedBuild(self.copier.original)
        failing = [case for case in self.cases if case not in self.passing]
        return {_faulty_line(original, case) for case in failing[:MAX_CHECKED_CASES]}

    def _repeats(self, mended: list[Case], seconds: dict[Case, float]) -> list[Case]:
        slowest = max(0.001, *(seconds[case] for case in mended))
        count = min(self.runs - len(mended), int(REPEAT_SECONDS / slowest))
        return list(islice(cycle(mended), max(MIN_REPEATS, count)))

    def _run(self, copy: Program, cases: list[Case], must_pass: Collection[Case]) -> _Runs:
        """Runs the cases, until one shows that the copy is of no use."""
        failures, seconds = list[Trial](), dict[Case, float]()

        def is_good_on(case: Case) -> bool:
            trial = run_copy(copy, case, copy.limits_for(case), self.deadline)
            if not trial:
                return False
            seconds[case] = trial.run.cpu_seconds
            if trial.passed:
                return True
            failures.append(trial)
            is_ruled_out = case in must_pass or trial.run.is_runaway
            return not is_ruled_out and len(failures) <= MAX_FAILURES

        are_good = in_lanes(is_good_on, cases, lane_count())
        failures.sort(key=lambda trial: cases.index(trial.outcome.case))
        return _Runs(are_good, failures, seconds)


def _faulty_line(checked: CheckedBuild, case: Case) -> str | None:
    """The text of the line at which a checked run stops, since an edit may change its number."""
    trial = checked.run(case, CHECKED_SECONDS)
    if not trial or not trial.has_crashed:
        return None
    lines = frames_in(decode(trial.run.errors), checked.plain.file_name)
    return checked.plain.source.line(lines[0]) if lines else ""
