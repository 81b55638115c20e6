"""Tries copies one at a time, each built and run as dredd would. It is slow, but it is exact."""

from __future__ import annotations

from typing import NamedTuple

from explain.budget import MIN_RUN_SECONDS, SECONDS_PER_BYTE, SLACK, UNOPTIMISED_SLOWDOWN
from explain.builds.copier import Copier, mismatch
from explain.outputs import without_addresses
from explain.rerunner import NoCopiesError
from harness.model.results import RecordedRun, Run
from harness.run.program import Program
from harness.run.system.parallel import in_lanes, lane_count

CONTROL_TESTS = 2
SPARE_MEMORY = 96 << 20


class Task(NamedTuple):
    """Copies to try, with the unedited text that goes first as their control."""

    unedited: str
    known_runs: list[RecordedRun]  # What the unedited text did when it ran as on dredd.
    copies: dict[int, str]
    tests: list[RecordedRun]  # A copy is tried on these, in order, until one fails.

    @property
    def control_runs(self) -> list[RecordedRun]:
        """The runs that the control must repeat. One that was stopped shows the least."""
        ended = [each for each in self.known_runs if each.is_whole and not each.run.is_runaway]
        return ended[:CONTROL_TESTS] or self.known_runs[:1]

    def seconds_for(self, test: RecordedRun, control_seconds: float) -> float:
        """The control's time, and more for a test that took the program longer than others."""
        quickest = min(each.run.cpu_seconds for each in self.tests)
        work = 0 if test.run.is_runaway else test.run.cpu_seconds - quickest
        return SLACK * control_seconds + UNOPTIMISED_SLOWDOWN * work + SECONDS_PER_BYTE * test.size


class Filtered(NamedTuple):
    passed: dict[int, int]  # For each copy that ran, how many tests it passed.
    doubtful: set[int]  # Their control failed, so their own failure proves nothing.


def built_copy(copier: Copier, text: str) -> Program | None:
    """The built copy, or None if it does not compile in time."""
    copy = copier.copy(text) if copier.budget.has_time() else None
    return copy if copy and copier.budget.build(copy) else None


def filter_one_by_one(copier: Copier, task: Task) -> dict[int, int]:
    """How many tests each copy passes, up to the first copy that passes them all."""
    controls = _run_control(copier, task)
    if not controls:
        return {}
    seconds = min(each.run.seconds for each in controls)
    memory = SLACK * max(each.run.peak_bytes for each in controls) + SPARE_MEMORY
    real = copier.original.limits
    limits = real._replace(memory_bytes=min(memory, real.memory_bytes))
    passed: dict[int, int] = {}

    def try_copy(number: int) -> bool:
        """Whether to go on to the next copy."""
        copy = built_copy(copier, task.copies[number])
        passed[number] = 0
        for test in task.tests:
            own = limits.within(MIN_RUN_SECONDS + task.seconds_for(test, seconds))
            recorded = copy and copier.budget.try_case(copy, test.graded.case, own)
            if not recorded or not recorded.passed:
                return copier.budget.has_time()
            passed[number] += 1
        return False

    in_lanes(try_copy, task.copies, lane_count())
    # How many later copies were under way depends on the machine, so none of them counts.
    last = min((x for x in passed if passed[x] == len(task.tests)), default=max(passed))
    return {number: count for number, count in passed.items() if number <= last}


def _run_control(copier: Copier, task: Task) -> list[RecordedRun]:
    """The control's runs, or none if the time is up."""
    control, rerunner = built_copy(copier, task.unedited), []
    for known in task.control_runs:
        limits = copier.original.limits
        if known.run.is_runaway:
            limits = limits.within(MIN_RUN_SECONDS)
        recorded = copier.budget.try_case(control, known.graded.case, limits) if control else None
        if not copier.budget.has_time():
            return []
        if not recorded or not _repeats(recorded, known):
            raise NoCopiesError(mismatch(recorded.run if recorded else Run()))
        rerunner.append(recorded)
    return rerunner


def _repeats(control: RecordedRun, known: RecordedRun) -> bool:
    if known.run.is_runaway:
        return control.run.is_runaway
    prints_the_same = without_addresses(control.printed) == without_addresses(known.printed)
    return prints_the_same and control.run.exit_code == known.run.exit_code
