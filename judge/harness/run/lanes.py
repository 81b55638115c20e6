"""Runs quick cases side by side.

Only a pass from here may count. Any other result could be caused by the other runs, so that case
must be run again, with no other beside it.
"""

from collections import deque

from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.outcome import Outcome
from harness.model.verdict import SUCCESS
from harness.run import grader
from harness.run.program import Program
from harness.run.system import scratch
from harness.run.system.parallel import in_parallel, lane_count

MIN_SECONDS, MAX_SECONDS = 0.3, 1.5  # A case that hangs can cost this much before that rerun.
SLACK = 6  # A case may take this many times as long as the first.


class Lanes:
    def __init__(self, program: Program, first_seconds: float) -> None:
        seconds = min(max(MIN_SECONDS, SLACK * first_seconds), MAX_SECONDS, program.limits.seconds)
        self.limits = program.limits._replace(seconds=seconds)
        self.programs = [program.with_own_workspace() for _ in range(lane_count())]
        self.is_open = False
        self.reopen_if_quick(first_seconds)

    def reopen_if_quick(self, seconds: float) -> None:
        self.is_open = len(self.programs) > 1 and 2 * seconds < self.limits.seconds

    def run(self, cases: list[Case]) -> dict[Case, Outcome]:
        """The outcomes up to the first failure, which closes the lanes."""
        waiting, outcomes = deque(cases), dict[Case, Outcome]()
        in_parallel(lambda program: self._work(program, waiting, outcomes), self.programs)
        return outcomes

    def _work(self, program: Program, waiting: deque[Case], outcomes: dict[Case, Outcome]) -> None:
        while self.is_open:
            try:
                case = waiting.popleft()
                with scratch.capture_file() as output:
                    seconds = min(self.limits.seconds, program.limits_for(case).seconds)
                    limits = self.limits._replace(seconds=seconds)
                    outcome = grader.run_case(program, case, output, limits)
            except IndexError:
                return
            except (JudgeError, OSError):  # If it is real, it comes again.
                self.is_open = False
                return
            outcomes[case] = outcome
            if outcome.verdict != SUCCESS:
                self.is_open = False
