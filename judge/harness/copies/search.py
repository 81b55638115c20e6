"""Tries edits, the likeliest first, and checks the best of them as dredd would."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from harness.copies.alone import sift_alone
from harness.copies.batch.batch import Batch
from harness.copies.copier import Copier, NoCopiesError
from harness.copies.edits.all_edits import all_edits
from harness.copies.edits.difference import Difference
from harness.copies.edits.edit import Edit, line_of
from harness.copies.real_check import RealCheck
from harness.copies.sifting import Sifted, Task
from harness.model.case import Case
from harness.model.failure import Failure
from harness.model.outcome import Trial
from harness.run import grader
from harness.run.system import pause
from harness.run.system.parallel import in_parallel, lane_count
from harness.text import decode

MAX_SHOWN = 3
MAX_CHECKED = 4
MAX_FIRST_EDITS = 2  # Only so many of the edits that help get a second edit on top.
MAX_FAILURES_READ = 4
# A slow program gets the time for this many more runs, up to twice the usual time on top.
SLOW_COPIES, MAX_EXTENSION = 60, 2
CHECKING_SHARE = 0.25  # This share of the time is kept for the real checks.


class Budget(NamedTuple):
    # The number of edits in each round. The search ends after a round in which a copy passes.
    rounds: tuple[int, ...]
    second_edits: int
    alone: int  # The most copies that are built one by one, where a batch does not work.
    passing_runs: int = 20
    builds_in_parts: bool = False  # Its compiler uses only one processor.


BUDGETS = {
    "Python": Budget((60, 240, 1500), 700, alone=150),
    "C": Budget((300, 1700), 700, alone=150, builds_in_parts=True),
    "C++": Budget((100, 160), 100, alone=40, builds_in_parts=True),
    # Java starts slowly, and its hash tables keep the same order from run to run.
    "Java": Budget((60, 140), 100, alone=30, passing_runs=5),
}


class Repair(NamedTuple):
    edits: tuple[Edit, ...]  # A second edit applies to the text that the first gives.
    text: str
    tests_passed: int = 0
    # The real check fills in these two.
    mended: tuple[Case, ...] = ()
    failures: tuple[Trial, ...] = ()


class Search:
    def __init__(
        self,
        copier: Copier,
        failure: Failure,
        cases: list[Trial],
        seconds: float,
        show_progress: Callable[[str], None],
    ) -> None:
        self.copier, self.failure, self.show_progress = copier, failure, show_progress
        self.language = copier.original.language.name
        self.budget = BUDGETS[self.language]
        if not failure.smallest.run.is_runaway:
            extra = SLOW_COPIES * failure.smallest.run.cpu_seconds
            seconds += min(extra, MAX_EXTENSION * seconds)
        deadline = pause.now() + seconds
        self.last_try = deadline - CHECKING_SHARE * seconds
        self.real_check = RealCheck(copier, failure.passed, self.budget.passing_runs, deadline)
        small = (each for each in cases if each.size < grader.KEPT_BYTES)
        self.cases = sorted(small, key=lambda each: each.size)
        self.copies_run = 0  # Only the copies whose control matched are counted.
        self.alone_left = self.budget.alone
        self.shortfall = ""  # This says why the likeliest edits were not all tried.

    def run(self) -> list[Repair]:
        """Up to three repairs that pass every case, on different lines, or one that helps."""
        smallest = self.failure.smallest
        # An edit helps if it passes all of these.
        kept = (each for each in self.cases if each.passed or each is self.failure.case)
        needed = _distinct([smallest, *kept])
        base = Repair((), self.copier.original.source.text)
        known = _distinct([smallest, *self.cases])
        candidates, helping = self._candidates(base, known), list[Repair]()
        for size in self.budget.rounds:
            if candidates and pause.now() > self.last_try:
                self.shortfall = self.shortfall or "the time for the search was up"
            repairs, better = self._round(base, known, candidates[:size], needed)
            if repairs:
                return repairs
            helping, candidates = helping + better, candidates[size:]
        if not self.copies_run:
            raise NoCopiesError(self.shortfall or "no small edit fits this source")
        return self._with_a_second_edit(helping, needed)

    def _with_a_second_edit(self, helping: list[Repair], needed: list[Trial]) -> list[Repair]:
        lines = self._one_for_each_line(sorted(helping, key=lambda each: -each.tests_passed))
        better = list(filter(None, in_parallel(self._checked, lines[:MAX_FIRST_EDITS])))
        for first in better:
            if not first.failures:
                return [first]
            known = [min(first.failures, key=lambda each: each.size)]
            candidates = self._candidates(first, known)[: self.budget.second_edits]
            repairs, _ = self._round(first, known, candidates, known + needed)
            if repairs:
                return repairs[:1]
        # After a time-out some cases were never run, so nobody knows how many more pass.
        is_counted = None not in self.failure.passed.values()
        return better if is_counted and len(lines) == 1 else []

    def _candidates(self, base: Repair, known: list[Trial]) -> list[Repair]:
        failed = [each for each in known if not each.passed][:MAX_FAILURES_READ]
        differences = [Difference(decode(each.printed), decode(each.expected)) for each in failed]
        texts: dict[str, Edit] = {}
        for edit in all_edits(base.text, self.language, differences)[: 2 * sum(self.budget.rounds)]:
            texts.setdefault(edit.applied(base.text), edit)
        texts.pop(base.text, None)
        return [Repair((*base.edits, edit), text) for text, edit in texts.items()]

    def _round(
        self, base: Repair, known: list[Trial], candidates: list[Repair], needed: list[Trial]
    ) -> tuple[list[Repair], list[Repair]]:
        """The repairs that pass a real check, and the candidates that pass the needed tests."""
        if not candidates or pause.now() > self.last_try:
            return [], []
        self.show_progress(f"running edited copies, {self.copies_run:,} so far")
        tests = _distinct(needed + self.cases)
        copies = {number: each.text for number, each in enumerate(candidates)}
        task = Task(base.text, known, copies, tests, self.last_try)

        def passing(passed: dict[int, int], at_least: int) -> list[Repair]:
            numbers = sorted(number for number in passed if passed[number] >= at_least)
            return [candidates[number]._replace(tests_passed=passed[number]) for number in numbers]

        passed, doubtful = self._sift_in_batches(task)
        self.copies_run += len(passed.keys() - doubtful)
        repairs = self._checked_passes(passing(passed, len(tests)))
        if doubtful and not repairs:
            exact = self._sift_alone(task, doubtful)
            repairs = self._checked_passes(passing(exact, len(tests)))
            passed.update(exact)
        return repairs, passing(passed, len(_distinct(needed)))

    def _sift_in_batches(self, task: Task) -> Sifted:
        parts = min(lane_count(), len(task.copies)) if self.budget.builds_in_parts else 1
        copies, lanes = list(task.copies.items()), lane_count() // parts
        tasks = [task._replace(copies=dict(copies[part::parts])) for part in range(parts)]
        whole = Sifted({}, set())
        for part in in_parallel(lambda each: Batch(self.copier, each, lanes).sift(), tasks):
            whole.passed.update(part.passed)
            whole.doubtful.update(part.doubtful)
        return whole

    def _sift_alone(self, task: Task, doubtful: set[int]) -> dict[int, int]:
        likeliest = {number: task.copies[number] for number in sorted(doubtful)[: self.alone_left]}
        try:
            passed = sift_alone(self.copier, task._replace(copies=likeliest)) if likeliest else {}
        except NoCopiesError as error:
            if not self.copies_run:
                raise
            self.shortfall, self.alone_left = str(error), 0
            return {}
        self.alone_left -= len(passed)
        self.copies_run += len(passed)
        if len(passed) < len(doubtful):
            self.shortfall = self.shortfall or "they had to be built and run one at a time"
        return passed

    def _checked_passes(self, passing: list[Repair]) -> list[Repair]:
        """A less likely edit may pass only by making up for the bug, so it is not shown."""
        near = [each for each in passing if each.edits[-1].cost <= passing[0].edits[-1].cost + 1]
        for index, best in enumerate(near[:MAX_CHECKED]):
            if first := self._checked_pass(best):
                as_likely = [x for x in near[index:] if x.edits[-1].cost <= best.edits[-1].cost]
                others = self._one_for_each_line(as_likely)[1:MAX_SHOWN]
                return [first, *filter(None, in_parallel(self._checked_pass, others))]
        return []

    def _checked_pass(self, repair: Repair) -> Repair | None:
        checked = self._checked(repair)
        return checked if checked and not checked.failures else None

    def _checked(self, repair: Repair) -> Repair | None:
        self.show_progress("checking an edited copy")
        result = self.real_check.check(repair.text)
        if not result:
            return None
        return repair._replace(mended=tuple(result.mended), failures=tuple(result.failures))

    def _one_for_each_line(self, repairs: list[Repair]) -> list[Repair]:
        first: dict[int, Repair] = {}
        for each in repairs:
            first.setdefault(line_of(self.copier.original.source.text, each.edits[0].place), each)
        return list(first.values())


def _distinct(trials: list[Trial]) -> list[Trial]:
    first: dict[bytes, Trial] = {}
    for trial in trials:
        first.setdefault(trial.input, trial)
    return list(first.values())
