"""Runs quick cases side by side."""

import contextlib
from collections import deque
from typing import BinaryIO

from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.outcome import SUCCESS, Outcome
from harness.run import grader
from harness.run.program import Program
from harness.run.system import scratch
from harness.run.system.parallel import in_parallel, lane_count

MIN_SECONDS, MAX_SECONDS = 0.3, 1.5  # A lane's time limit lies between these.
SLACK = 6  # A case may take this many times as long as the one before.


class Lanes:
    def __init__(self, program: Program) -> None:
        self.programs = [program.with_own_workspace() for _ in range(lane_count())]

    def run(self, cases: list[Case], last_seconds: float) -> dict[Case, tuple[Outcome, BinaryIO]]:
        """The outcomes and outputs up to the first failure. One that is missing must run alone."""
        seconds = min(max(MIN_SECONDS, SLACK * last_seconds), MAX_SECONDS)
        waiting, results = deque(cases), dict[Case, tuple[Outcome, BinaryIO]]()

        def work(program: Program) -> None:
            # An IndexError means that no case is left. Any real trouble comes again.
            with contextlib.suppress(IndexError, JudgeError, OSError):
                while True:
                    case, output = waiting.popleft(), scratch.capture_file()
                    limits = program.limits_for(case)
                    limits = limits._replace(seconds=min(seconds, limits.seconds))
                    outcome = grader.run_case(program, case, output, limits)
                    if _counts(outcome, program):
                        results[case] = outcome, output
                    if outcome.verdict != SUCCESS:
                        waiting.clear()

        if len(self.programs) > 1 and 2 * last_seconds < seconds:
            in_parallel(work, self.programs)
        return results


def _counts(outcome: Outcome, program: Program) -> bool:
    """Another run can hold this one up, but can spoil its files only if they are not confined."""
    is_its_own_fault = program.confinement and not outcome.run.is_runaway
    return outcome.verdict == SUCCESS or bool(is_its_own_fault)
