"""Checks a copy as dredd would, on every case. Nothing is claimed of a copy without this."""

from __future__ import annotations

from collections.abc import Collection
from itertools import cycle, islice
from typing import NamedTuple

from explain.budget import RESERVED_SHARE, Budget, instrumented_seconds
from explain.builds.checked_build import CheckedBuild
from explain.builds.copier import Copier
from explain.facts import Facts
from harness.check.repeats import can_vary
from harness.model.case import Case
from harness.model.results import RecordedRun, Run
from harness.run.compiler import frames_in
from harness.run.program import Program
from harness.run.system.parallel import in_lanes, lane_count
from harness.text import decode

MAX_FAILURES = 30
MAX_CHECKED_CASES = 5
# A pass may be chance, so the mended cases are run this many times between them, if the budget is
# large enough for that.
PASSING_RUNS, MIN_REPEATS = 20, 2


class CopyResult(NamedTuple):
    mended: list[Case]  # There are none if the copy is of no use.
    failures: list[RecordedRun]


class _Runs(NamedTuple):
    are_good: bool  # All were run, and none rules the copy out.
    failures: list[RecordedRun]
    runs: dict[Case, Run]


class Confirmation:
    def __init__(self, copier: Copier, facts: Facts, checked: CheckedBuild) -> None:
        self.copier, self.budget, self.checked = copier, copier.budget, checked
        self.cases, self.generated = list(facts.passed), list(facts.generated)
        self.passing = {case for case in self.cases if facts.passed[case]}

    def check(self, text: str) -> CopyResult:
        """The cases that a copy mends: none if it breaks one, varies or misuses memory."""
        if not self.budget.has_time():
            return CopyResult([], [])
        copy = self.copier.copy(text)
        checked = CheckedBuild(copy)  # With sanitizers, this starts a second build.
        try:
            return self._check(copy, checked) if self.budget.build(copy) else CopyResult([], [])
        finally:
            checked.program.cancel_build()

    def _check(self, copy: Program, checked: CheckedBuild) -> CopyResult:
        first = self._run(copy, self.cases, must_pass=self.passing)
        not_mended = self.passing | {each.graded.case for each in first.failures}
        mended = [case for case in self.cases if case not in not_mended]
        if not first.are_good or not mended:
            return CopyResult([], first.failures)
        further = self._repeats(mended, first.runs) if can_vary(copy) else []
        if not first.failures:
            further = self.generated + further
        second = self._run(copy, further, must_pass=set(further))
        if not second.are_good:
            return CopyResult([], second.failures)
        if self._trips_the_checked_build(checked, {case: first.runs[case] for case in mended}):
            return CopyResult([], [])
        return CopyResult(mended, first.failures)

    def _trips_the_checked_build(self, checked: CheckedBuild, runs: dict[Case, Run]) -> bool:
        """Whether the copy may pass only by luck, as by reading a zero before an array's start.

        A fault on a line where the program has it too is another bug, and does not count.
        """
        if not checked.recipe.has_sanitizers:
            return False
        some = list(runs.items())[:MAX_CHECKED_CASES]
        if not (lines := {_faulty_line(checked, *each, self.budget) for each in some} - {None}):
            return False
        return not lines <= {_faulty_line(self.checked, *each, self.budget) for each in some}

    def _repeats(self, mended: list[Case], runs: dict[Case, Run]) -> list[Case]:
        slowest = max(0.001, *(runs[case].cpu_seconds for case in mended))
        affordable = int(self.budget.seconds * RESERVED_SHARE / slowest / 2)
        count = min(PASSING_RUNS - len(mended), affordable)
        return list(islice(cycle(mended), max(MIN_REPEATS, count)))

    def _run(self, copy: Program, cases: list[Case], must_pass: Collection[Case]) -> _Runs:
        """Runs the cases, until one shows that the copy is of no use."""
        failures, runs = list[RecordedRun](), dict[Case, Run]()

        def is_good_on(case: Case) -> bool:
            recorded = self.budget.try_case(copy, case, copy.limits_for(case))
            if not recorded:
                return False
            runs[case] = recorded.run
            if recorded.passed:
                return True
            failures.append(recorded)
            is_ruled_out = case in must_pass or recorded.run.is_runaway
            return not is_ruled_out and len(failures) <= MAX_FAILURES

        are_good = in_lanes(is_good_on, cases, lane_count())
        failures.sort(key=lambda recorded: cases.index(recorded.graded.case))
        return _Runs(are_good, failures, runs)


def _faulty_line(checked: CheckedBuild, case: Case, plain: Run, budget: Budget) -> str | None:
    """The text of the line at which a checked run stops, since an edit may change its number."""
    recorded = checked.run(case, instrumented_seconds(plain), budget)
    if not recorded or not recorded.has_crashed:
        return None
    lines = frames_in(decode(recorded.run.errors), checked.plain.file_name)
    return checked.plain.source.line(lines[0]) if lines else ""
