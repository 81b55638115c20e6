"""Checks a mutant as dredd would, on every case. Nothing is claimed of a mutant without this."""

from __future__ import annotations

from collections.abc import Collection
from itertools import cycle, islice
from typing import NamedTuple

from explain.budget import RESERVED_SHARE, Budget, instrumented_seconds
from explain.builds.rebuilder import Rebuilder
from explain.builds.sanitizer_build import SanitizerBuild
from explain.facts import Facts
from harness.check.repeats import can_vary, without_the_heavy
from harness.model.case import Case
from harness.model.results import GradedRun, RecordedRun
from harness.run.compiler import frames_in
from harness.run.program import Program
from harness.run.system.parallel import in_workers, worker_count
from harness.text import decode

MAX_FAILURES = 30
MAX_SANITIZED_CASES = 5
# A pass may be chance, so the fixed cases are run this many times between them, if the budget is
# large enough for that.
PASSING_RUNS, MIN_REPEATS = 20, 2


class MutantResult(NamedTuple):
    fixed: list[Case]  # There are none if the mutant is of no use.
    failures: list[RecordedRun]


class _Runs(NamedTuple):
    are_good: bool  # All were run, and none rules the mutant out.
    failures: list[RecordedRun]
    runs: dict[Case, GradedRun]


class Confirmation:
    def __init__(self, rebuilder: Rebuilder, facts: Facts, sanitizer: SanitizerBuild) -> None:
        self.rebuilder, self.budget, self.sanitizer = rebuilder, rebuilder.budget, sanitizer
        self.cases, self.generated = list(facts.passed), list(facts.generated)
        self.passing = {case for case in self.cases if facts.passed[case]}

    def check(self, text: str) -> MutantResult:
        """The cases that a mutant fixes: none if it breaks one, varies or misuses memory."""
        if not self.budget.has_time():
            return MutantResult([], [])
        mutant = self.rebuilder.with_text(text)
        sanitizer = SanitizerBuild(mutant)  # With sanitizers, this starts a second build.
        try:
            if not self.budget.build(mutant):
                return MutantResult([], [])
            return self._check(mutant, sanitizer)
        finally:
            sanitizer.program.cancel_build()

    def _check(self, mutant: Program, sanitizer: SanitizerBuild) -> MutantResult:
        # No batch has tried the large cases, and beginning with them leaves no processor idle.
        largest_first = sorted(self.cases, key=lambda case: -case.size)
        first = self._run(mutant, largest_first, must_pass=self.passing)
        not_fixed = self.passing | {each.graded.case for each in first.failures}
        fixed = [case for case in self.cases if case not in not_fixed]
        if not first.are_good or not fixed:
            return MutantResult([], first.failures)
        passes = [first.runs[case] for case in fixed]
        further = self._repeats(passes) if can_vary(mutant) else []
        if not first.failures:
            further = self.generated + further
        second = self._run(mutant, further, must_pass=set(further))
        if not second.are_good:
            return MutantResult([], second.failures)
        if self._trips_the_sanitizer_build(sanitizer, passes):
            return MutantResult([], [])
        return MutantResult(fixed, first.failures)

    def _trips_the_sanitizer_build(self, sanitizer: SanitizerBuild, runs: list[GradedRun]) -> bool:
        """Whether the mutant may pass only by chance, as by reading a zero before an array's start.

        An error on a line where the program has it too is another bug, and does not count.
        """
        if not sanitizer.recipe.has_sanitizers:
            return False
        some = runs[:MAX_SANITIZED_CASES]
        if not (lines := {_faulty_line(sanitizer, each, self.budget) for each in some} - {None}):
            return False
        return not lines <= {_faulty_line(self.sanitizer, each, self.budget) for each in some}

    def _repeats(self, passes: list[GradedRun]) -> list[Case]:
        light = without_the_heavy(passes)
        slowest = max(0.001, *(each.run.cpu_seconds for each in light))
        affordable = int(self.budget.seconds * RESERVED_SHARE / slowest / 2)
        count = min(PASSING_RUNS - len(passes), affordable)
        return [each.case for each in islice(cycle(light), max(MIN_REPEATS, count))]

    def _run(self, mutant: Program, cases: list[Case], must_pass: Collection[Case]) -> _Runs:
        """Runs the cases, until one shows that the mutant is of no use."""
        failures, runs = list[RecordedRun](), dict[Case, GradedRun]()

        def is_good_on(case: Case) -> bool:
            recorded = self.budget.try_case(mutant, case, mutant.limits_for(case))
            if not recorded:
                return False
            runs[case] = recorded.graded
            if recorded.passed:
                return True
            failures.append(recorded)
            is_ruled_out = case in must_pass or recorded.run.is_runaway
            return not is_ruled_out and len(failures) <= MAX_FAILURES

        are_good = in_workers(is_good_on, cases, worker_count())
        failures.sort(key=lambda recorded: (recorded.size, recorded.graded.case.name))
        return _Runs(are_good, failures, runs)


def _faulty_line(sanitizer: SanitizerBuild, plain: GradedRun, budget: Budget) -> str | None:
    """The text of the line at which a sanitizer run stops, since an edit may change its number."""
    recorded = sanitizer.run(plain.case, instrumented_seconds(plain.run), budget)
    if not recorded or not recorded.has_crashed:
        return None
    lines = frames_in(decode(recorded.run.errors), sanitizer.plain.file_name)
    return sanitizer.plain.source.line(lines[0]) if lines else ""
