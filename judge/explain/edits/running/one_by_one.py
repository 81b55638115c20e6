"""Tries copies one at a time, each built and run as dredd would. It is slow, but it is exact."""

from __future__ import annotations

from typing import NamedTuple

from explain.builds.copier import Copier, mismatch
from explain.failure import NoCopiesError
from explain.outputs import without_addresses
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.outcome import Run, Trial
from harness.run import grader
from harness.run.program import Program
from harness.run.system import pause
from harness.run.system.parallel import in_lanes, lane_count
from harness.run.system.watch import Limits

CONTROL_TESTS = 2
SLACK = 3  # A copy may take this many times the control's time and memory.
UNOPTIMISED = 5  # A batch is not optimised, so its work may take this many times as long.
SECONDS_PER_BYTE = 4e-6
MIN_SECONDS = 0.3
SPARE_MEMORY = 96 << 20


class Task(NamedTuple):
    """Copies to try, with the unedited text that goes first as their control."""

    unedited: str
    known_runs: list[Trial]  # What the unedited text did when it ran as on dredd.
    copies: dict[int, str]
    tests: list[Trial]  # A copy is tried on these, in order, until one fails.
    deadline: float

    @property
    def control_runs(self) -> list[Trial]:
        """The runs that the control must repeat. One that was stopped shows the least."""
        ended = [each for each in self.known_runs if each.is_whole and not each.run.is_runaway]
        return ended[:CONTROL_TESTS] or self.known_runs[:1]

    def seconds_for(self, test: Trial, control_seconds: float) -> float:
        """The control's time, and more for a test that took the program longer than others."""
        quickest = min(each.run.cpu_seconds for each in self.tests)
        work = 0 if test.run.is_runaway else test.run.cpu_seconds - quickest
        return SLACK * control_seconds + UNOPTIMISED * work + SECONDS_PER_BYTE * test.size


class Filtered(NamedTuple):
    passed: dict[int, int]  # For each copy that ran, how many tests it passed.
    doubtful: set[int]  # Their control failed, so their own failure proves nothing.


def built_copy(copier: Copier, text: str, deadline: float) -> Program | None:
    """The built copy, or None if it does not compile in time."""
    copy = copier.copy(text)
    try:
        copy.start_build(deadline)
        return copy if copy.build().succeeded else None
    except JudgeError:
        return None


def run_copy(copy: Program, case: Case, limits: Limits, deadline: float) -> Trial | None:
    return grader.try_case(copy, case, limits._replace(deadline=deadline))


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
        copy = built_copy(copier, task.copies[number], task.deadline)
        passed[number] = 0
        for test in task.tests:
            own = limits.within(MIN_SECONDS + task.seconds_for(test, seconds))
            trial = copy and run_copy(copy, test.outcome.case, own, task.deadline)
            if not trial or not trial.passed:
                return pause.now() < task.deadline
            passed[number] += 1
        return False

    in_lanes(try_copy, task.copies, lane_count())
    # How many later copies were under way depends on the machine, so none of them counts.
    last = min((x for x in passed if passed[x] == len(task.tests)), default=max(passed))
    return {number: count for number, count in passed.items() if number <= last}


def _run_control(copier: Copier, task: Task) -> list[Trial]:
    """The control's runs, or none if the time is up."""
    control, trials = built_copy(copier, task.unedited, task.deadline), []
    for known in task.control_runs:
        limits = copier.original.limits
        if known.run.is_runaway:
            limits = limits.within(MIN_SECONDS)
        trial = run_copy(control, known.outcome.case, limits, task.deadline) if control else None
        if pause.now() >= task.deadline:
            return []
        if not trial or not _repeats(trial, known):
            raise NoCopiesError(mismatch(trial.run if trial else Run()))
        trials.append(trial)
    return trials


def _repeats(control: Trial, known: Trial) -> bool:
    if known.run.is_runaway:
        return control.run.is_runaway
    prints_the_same = without_addresses(control.printed) == without_addresses(known.printed)
    return prints_the_same and control.run.exit_code == known.run.exit_code
