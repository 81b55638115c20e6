"""Checks a copy as dredd would, on every case. Nothing is claimed of a copy without this."""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from itertools import cycle, islice
from typing import NamedTuple

from harness.copies.alone import built_copy, run_copy
from harness.copies.copier import Copier
from harness.model.case import Case
from harness.model.outcome import Trial
from harness.run.program import Program
from harness.run.system.parallel import in_parallel, lane_count

MAX_FAILURES = 30
MIN_REPEATS = 2
REPEAT_SECONDS = 4  # A slow copy is repeated only for this much processor time.


class Checked(NamedTuple):
    mended: list[Case]
    failures: list[Trial]


class RealCheck:
    def __init__(
        self, copier: Copier, passed: Mapping[Case, bool | None], runs: int, deadline: float
    ) -> None:
        """A pass may be chance, so the mended cases must pass `runs` runs between them."""
        self.copier, self.passed, self.runs, self.deadline = copier, passed, runs, deadline

    def check(self, text: str) -> Checked | None:
        """None if the copy breaks a case, if its result varies, or if the time is up."""
        copy = built_copy(self.copier, text, self.deadline)
        results = self._run(copy, list(self.passed), must_pass=self.passed) if copy else None
        if not copy or not results:
            return None
        failures, seconds = results
        failed = {each.outcome.case for each in failures}
        mended = [case for case in self.passed if not self.passed[case] and case not in failed]
        if not mended:
            return None
        affordable = int(REPEAT_SECONDS / max(0.001, *(seconds[case] for case in mended)))
        repeats = max(MIN_REPEATS, min(self.runs - len(mended), affordable))
        if not self._run(copy, list(islice(cycle(mended), repeats)), dict.fromkeys(mended, True)):
            return None
        return Checked(mended, failures)

    def _run(
        self, copy: Program, cases: list[Case], must_pass: Mapping[Case, bool | None]
    ) -> tuple[list[Trial], dict[Case, float]] | None:
        """The failures, and each case's processor time. None as soon as the copy is of no use."""
        waiting, failures, seconds = deque(cases), list[Trial](), dict[Case, float]()

        def run_lane(twin: Program) -> bool:
            while case := _next(waiting):
                trial = run_copy(twin, case, twin.limits, self.deadline)
                if trial and not trial.passed:
                    failures.append(trial)
                if not trial or _rules_out(trial, must_pass) or len(failures) > MAX_FAILURES:
                    waiting.clear()
                    return False
                seconds[case] = trial.run.cpu_seconds
            return True

        twins = [copy.twin() for _ in range(lane_count())]
        return (failures, seconds) if all(in_parallel(run_lane, twins)) else None


def _next(waiting: deque[Case]) -> Case | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _rules_out(trial: Trial, must_pass: Mapping[Case, bool | None]) -> bool:
    return not trial.passed and bool(must_pass[trial.outcome.case] or trial.run.is_runaway)
