"""Tries mutants one at a time, each built and run as dredd would. It is slow, but it is exact."""

from __future__ import annotations

from typing import NamedTuple

from explain.budget import MIN_RUN_SECONDS, SECONDS_PER_BYTE, SLACK, UNOPTIMISED_SLOWDOWN
from explain.builds.rebuilder import Rebuilder
from explain.outputs import without_addresses
from explain.rerunner import CannotRebuildError
from harness.model.results import RecordedRun
from harness.run.program import Program
from harness.run.system.parallel import in_workers, worker_count
from harness.text import one_line

BASELINE_TESTS = 2
SPARE_MEMORY = 96 << 20


class Task(NamedTuple):
    """Mutants to try, with the unedited text that goes first as their baseline."""

    unedited: str
    known_runs: list[RecordedRun]  # What the unedited text did when it ran as on dredd.
    mutants: dict[int, str]
    tests: list[RecordedRun]  # A mutant is tried on these, in order, until one fails.

    @property
    def baseline_runs(self) -> list[RecordedRun]:
        """The runs that the baseline must repeat. One that was stopped shows the least."""
        ended = [each for each in self.known_runs if each.is_whole and not each.run.is_runaway]
        return ended[:BASELINE_TESTS] or self.known_runs[:1]

    def seconds_for(self, test: RecordedRun, baseline_seconds: float) -> float:
        """The baseline's time, and more for a test that took the program longer than others."""
        quickest = min(each.run.cpu_seconds for each in self.tests)
        work = 0 if test.run.is_runaway else test.run.cpu_seconds - quickest
        return SLACK * baseline_seconds + UNOPTIMISED_SLOWDOWN * work + SECONDS_PER_BYTE * test.size


class Filtered(NamedTuple):
    passed: dict[int, int]  # For each mutant that ran, how many tests it passed.
    inconclusive: set[int]  # Their baseline failed, so their own failure proves nothing.


def built_mutant(rebuilder: Rebuilder, text: str) -> Program | None:
    """The built mutant, or None if it does not compile in time."""
    mutant = rebuilder.with_text(text) if rebuilder.budget.has_time() else None
    return mutant if mutant and rebuilder.budget.build(mutant) else None


def filter_one_by_one(rebuilder: Rebuilder, task: Task) -> dict[int, int]:
    """How many tests each mutant passes, up to the first mutant that passes them all."""
    baselines = _run_baseline(rebuilder, task)
    if not baselines:
        return {}
    seconds = min(each.run.seconds for each in baselines)
    memory = SLACK * max(each.run.peak_bytes for each in baselines) + SPARE_MEMORY
    real = rebuilder.original.limits
    limits = real._replace(memory_bytes=min(memory, real.memory_bytes))
    passed: dict[int, int] = {}

    def try_mutant(number: int) -> bool:
        """Whether to go on to the next mutant."""
        mutant = built_mutant(rebuilder, task.mutants[number])
        passed[number] = 0
        for test in task.tests:
            own = limits.within(MIN_RUN_SECONDS + task.seconds_for(test, seconds))
            recorded = mutant and rebuilder.budget.try_case(mutant, test.graded.case, own)
            if not recorded or not recorded.passed:
                return rebuilder.budget.has_time()
            passed[number] += 1
        return False

    in_workers(try_mutant, task.mutants, worker_count())
    # How many later mutants were under way depends on the machine, so none of them counts.
    last = min((x for x in passed if passed[x] == len(task.tests)), default=max(passed))
    return {number: count for number, count in passed.items() if number <= last}


def _run_baseline(rebuilder: Rebuilder, task: Task) -> list[RecordedRun]:
    """The baseline's runs, or none if the time is up."""
    baseline, runs, budget = built_mutant(rebuilder, task.unedited), [], rebuilder.budget
    for known in task.baseline_runs:
        limits = rebuilder.original.limits
        if known.run.is_runaway:
            limits = limits.within(MIN_RUN_SECONDS)
        recorded = budget.try_case(baseline, known.graded.case, limits) if baseline else None
        if not budget.has_time():
            return []
        if not recorded or not _repeats(recorded, known):
            reason = "even an unedited copy does not do what your program did"
            error = one_line(recorded.run.crash_message) if recorded else ""
            raise CannotRebuildError(f"{reason} ({error})" if error else reason)
        runs.append(recorded)
    return runs


def _repeats(baseline: RecordedRun, known: RecordedRun) -> bool:
    if known.run.is_runaway:
        return baseline.run.is_runaway
    prints_the_same = without_addresses(baseline.printed) == without_addresses(known.printed)
    return prints_the_same and baseline.run.exit_code == known.run.exit_code
