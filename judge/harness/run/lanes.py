"""Runs quick cases side by side.

Only a pass from here may count. Any other result could be caused by the other runs, so that case
must be run again alone.
"""

from __future__ import annotations

import os
import threading
from collections import deque

from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.outcome import Outcome
from harness.model.verdict import SUCCESS
from harness.run import grader, scratch
from harness.run.program import Program

MAX_LANES = 4
MIN_SECONDS, MAX_SECONDS = 0.3, 1.5  # what a case that hangs can cost, before it is run alone
SLACK = 6  # times the first case's time


class Lanes:
    def __init__(self, program: Program, first_seconds: float) -> None:
        seconds = min(max(MIN_SECONDS, SLACK * first_seconds), MAX_SECONDS, program.limits.seconds)
        self.limits = program.limits._replace(seconds=seconds)
        self.programs = [program.twin() for _ in range(min(MAX_LANES, processors()))]
        self.is_open = False
        self.reopen_if_quick(first_seconds)

    def reopen_if_quick(self, seconds: float) -> None:
        self.is_open = len(self.programs) > 1 and 2 * seconds < self.limits.seconds

    def run(self, cases: list[Case]) -> dict[Case, Outcome]:
        """The outcomes up to the first failure, which closes the lanes."""
        waiting, outcomes = deque(cases), dict[Case, Outcome]()
        threads = [
            threading.Thread(target=self._work, args=(program, waiting, outcomes), daemon=True)
            for program in self.programs
        ]
        try:
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
        finally:  # after a signal, no lane may still be writing when the folder is removed
            waiting.clear()
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join()
        return outcomes

    def _work(self, program: Program, waiting: deque[Case], outcomes: dict[Case, Outcome]) -> None:
        while self.is_open:
            try:
                case = waiting.popleft()
                with scratch.capture_file() as output:
                    outcome = grader.run_case(program, case, output, self.limits)
            except IndexError:
                return
            except (JudgeError, OSError):  # if it is real, it comes again
                self.is_open = False
                return
            outcomes[case] = outcome
            if outcome.verdict != SUCCESS:
                self.is_open = False


def processors() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
