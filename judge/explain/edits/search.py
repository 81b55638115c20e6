"""Tries edits, the likeliest first, and checks the best of them as dredd would.

Edits are tried in rounds. If none passes, the two that help most get a second edit on top.

Mutants are first tried cheaply, in a batch. That is not how dredd runs a program, so the unedited
source goes through it too, as a baseline. It must print what the program printed. If it does not,
the likeliest mutants are built and run one by one, again after a baseline. So a program that cannot
work in a batch needs no rule of its own.

Limits on a mutant are in processor time. Only the budget's deadline is wall time.
"""

from __future__ import annotations

from typing import NamedTuple

from explain.budget import RESERVED_SHARE
from explain.builds.rebuilder import Rebuilder
from explain.builds.sanitizer_build import SanitizerBuild
from explain.edits.candidates import Candidate, Candidates
from explain.edits.running.batch import Batch
from explain.edits.running.confirmation import Confirmation
from explain.edits.running.head_start import HeadStart
from explain.edits.running.one_by_one import Filtered, Task, filter_one_by_one
from explain.facts import Facts
from explain.languages import Mutation
from explain.rerunner import CannotRebuildError
from harness.model.case import Case
from harness.model.results import RecordedRun
from harness.run import grader
from harness.run.system.parallel import in_parallel, worker_count
from harness.text import line_of

MAX_CONFIRMATIONS = 6
MAX_TESTS = 60  # runner.c has a table of a fixed size.
# A larger case is slow, and seldom rules out a mutant that passes the others. It is left to the
# confirmation, and becomes a test once a mutant has failed it there.
MAX_TEST_BYTES = 16 << 10
MAX_FIRST_EDITS = 2  # Only so many of the edits that help get a second edit on top.
MAX_TURNS = 3  # If one of those is refuted, another is chosen, in at most this many turns.


class Repair(NamedTuple):
    """A candidate, and what came of its confirmation."""

    candidate: Candidate
    fixed: list[Case]
    failures: list[RecordedRun]

    @property
    def passes(self) -> bool:
        return bool(self.fixed) and not self.failures


class Round(NamedTuple):
    repair: Repair | None  # It is confirmed.
    # These pass the tests that are needed, but are not confirmed. Each has how many it passed.
    helping: dict[Candidate, int]


class Search:
    def __init__(
        self,
        rebuilder: Rebuilder,
        facts: Facts,
        sanitizer: SanitizerBuild,
        mutation: Mutation,
        head_start: HeadStart | None,
    ) -> None:
        self.rebuilder, self.facts, self.budget = rebuilder, facts, rebuilder.budget
        self.mutation, self.head_start = mutation, head_start
        self.confirmation = Confirmation(rebuilder, facts, sanitizer)
        small = [each for each in facts.cases if each.size < MAX_TEST_BYTES]
        if MAX_TEST_BYTES <= facts.case.size < grader.KEPT_BYTES:
            small.append(facts.case)
        self.cases = sorted(small, key=lambda each: each.size)
        self.mutants_run = 0  # Only the mutants whose baseline matched are counted.
        self.single_builds_left = self.mutation.single_builds
        self._repairs: dict[Candidate, Repair] = {}
        self.candidates = Candidates(rebuilder.original, facts, mutation)
        # While the report has nothing else to show, the search may go on for longer.
        self.reserved_share = RESERVED_SHARE if facts.diagnostic else mutation.min_reserved_share

    def run(self) -> Repair | None:
        """The likeliest repair that passes every case, or else one that helps."""
        unedited = self.candidates.unedited
        known = _distinct([self.facts.smallest, *self.cases])
        # An edit helps if it passes all of these.
        needed = [self.facts.smallest]
        needed += (each for each in self.cases if each.passed or each is self.facts.case)
        candidates = self.candidates.on_top_of(unedited, known)
        helping: dict[Candidate, int] = {}
        for size in self.mutation.rounds:
            result = self._round(unedited, known, candidates[:size], needed)
            if result.repair:
                return result.repair
            helping.update(result.helping)
            if helping:
                self.reserved_share = RESERVED_SHARE
            candidates = candidates[size:]
        if not (self.mutants_run or self.candidates.only_line or self.budget.has_timed_out):
            raise CannotRebuildError("no small edit fits this source")
        return self._with_a_second_edit(helping, needed)

    def _with_a_second_edit(
        self, helping: dict[Candidate, int], needed: list[RecordedRun]
    ) -> Repair | None:
        likeliest = sorted(helping, key=helping.__getitem__, reverse=True)
        useful = self._really_helping(likeliest)
        for first in useful:
            if not first.failures:
                return first
            known = [min(first.failures, key=lambda each: each.size)]
            every = self.candidates.on_top_of(first.candidate, known)
            candidates = every[: self.mutation.second_edits]
            result = self._round(first.candidate, known, candidates, known + needed)
            if result.repair:
                return result.repair
        # After a time-out some cases were never run, so nobody knows how many more pass.
        if None in self.facts.passed.values() or len(self._one_for_each_line(likeliest)) > 1:
            return None
        return next(iter(useful), None)

    def _really_helping(self, helping: list[Candidate]) -> list[Repair]:
        """The likeliest that are confirmed. One that is refuted gives way to the next."""
        for _ in range(MAX_TURNS):
            chosen = self._one_for_each_line(helping)[:MAX_FIRST_EDITS]
            repairs = in_parallel(self._confirmed, chosen)
            refuted = [each.candidate for each in repairs if not each.fixed]
            if not refuted:
                break
            helping = [each for each in helping if each not in refuted]
        return [each for each in repairs if each.fixed]

    def _round(
        self,
        base: Candidate,
        known: list[RecordedRun],
        candidates: list[Candidate],
        needed: list[RecordedRun],
    ) -> Round:
        if not candidates:
            return Round(None, {})
        tests = _distinct(needed + self.cases)
        task = Task(base.text, known, _numbered(candidates), tests)

        passed, inconclusive = self._filter_in_batches(task)
        self.mutants_run += len(passed.keys() - inconclusive)
        repair = self._really_passing([*_passing(candidates, passed, len(tests))], task)

        if inconclusive and not repair:
            exact = self._filter_one_by_one(task, inconclusive)
            repair = self._really_passing([*_passing(candidates, exact, len(tests))], task)
            passed.update(exact)

        return Round(repair, _passing(candidates, passed, len(_distinct(needed))))

    def _filter_in_batches(self, task: Task) -> Filtered:
        parts = worker_count() if self.mutation.has_a_c_compiler else 1
        whole = Filtered({}, set())
        with self.budget.leaving(self.reserved_share):
            flags = self.head_start.flags() if self.head_start else ""
            broken = self.head_start.broken if self.head_start else ()
            mutants = [(n, text) for n, text in task.mutants.items() if text not in broken]

            def filter_part(part: int) -> Filtered:
                own_task = task._replace(mutants=dict(mutants[part::parts]))
                workers = worker_count() // parts
                return Batch(self.rebuilder, self.mutation, own_task, workers, flags).filter()

            for result in in_parallel(filter_part, range(parts)):
                whole.passed.update(result.passed)
                whole.inconclusive.update(result.inconclusive)
        return whole

    def _filter_one_by_one(self, task: Task, inconclusive: set[int]) -> dict[int, int]:
        passed: dict[int, int] = {}
        likeliest = sorted(inconclusive)[: self.single_builds_left]
        if likeliest:
            mutants = {number: task.mutants[number] for number in likeliest}
            try:
                with self.budget.leaving(self.reserved_share):
                    passed = filter_one_by_one(self.rebuilder, task._replace(mutants=mutants))
            except CannotRebuildError:
                if not self.mutants_run:
                    raise
                self.single_builds_left = 0
                return {}
        self.single_builds_left -= len(passed)
        self.mutants_run += len(passed)
        return passed

    def _really_passing(self, passing: list[Candidate], task: Task) -> Repair | None:
        """The likeliest that is confirmed."""
        for _ in range(MAX_CONFIRMATIONS):
            if not passing:
                break
            best = self._confirmed(passing[0])
            if best.passes:
                return best
            passing = self._also_passing(best.failures, passing[1:], task)
        return None

    def _also_passing(
        self, failures: list[RecordedRun], passing: list[Candidate], task: Task
    ) -> list[Candidate]:
        """The candidates that also pass an input on which an earlier one has failed."""
        tested = {each.input for each in self.cases}
        untested = [each for each in failures if each.is_whole and each.input not in tested]
        if not untested or len(self.cases) >= MAX_TESTS:
            return passing
        new_test = untested[0]
        self.cases.append(new_test)
        if not passing:
            return []
        task = task._replace(mutants=_numbered(passing), tests=[new_test])
        passed, inconclusive = self._filter_in_batches(task)
        return [each for n, each in enumerate(passing) if passed.get(n) or n in inconclusive]

    def _confirmed(self, candidate: Candidate) -> Repair:
        if candidate not in self._repairs:
            self._repairs[candidate] = Repair(candidate, *self.confirmation.check(candidate.text))
        return self._repairs[candidate]

    def _one_for_each_line(self, candidates: list[Candidate]) -> list[Candidate]:
        text, first = self.rebuilder.original.source.text, dict[int, Candidate]()
        for each in candidates:
            first.setdefault(line_of(text, each.edits[0].place), each)
        return list(first.values())


def _numbered(candidates: list[Candidate]) -> dict[int, str]:
    return {number: each.text for number, each in enumerate(candidates)}


def _passing(
    candidates: list[Candidate], passed: dict[int, int], at_least: int
) -> dict[Candidate, int]:
    """The candidates that passed enough tests, in order, each with how many it passed."""
    return {candidates[at]: passed[at] for at in sorted(passed) if passed[at] >= at_least}


def _distinct(runs: list[RecordedRun]) -> list[RecordedRun]:
    first: dict[bytes, RecordedRun] = {}
    for recorded in runs:
        first.setdefault(recorded.input, recorded)
    return list(first.values())
