"""Runs a list of cases, the quick ones in parallel, and gives their graded runs in order."""

import math
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.options import Observer
from harness.model.results import SUCCESS, GradedRun
from harness.run import grader
from harness.run.program import Program
from harness.run.system import scratch
from harness.run.system.parallel import in_workers, processors, worker_count

CHUNK = 64  # The workers get this many cases at a time.
# Beside others, a case gets this many times as long as the one before it took, within these bounds.
SLACK, MIN_SECONDS, MAX_SECONDS = 6, 0.3, 1.5


class Workers:
    def __init__(self, program: Program, observer: Observer) -> None:
        self.program, self.observer = program, observer
        self._last_seconds = math.inf
        self._has_given_up = False  # Some case has had to run alone.

    def run(self, cases: Sequence[Case]) -> Iterator[tuple[GradedRun, BinaryIO]]:
        """Each graded run, with the file that holds the output. The caller closes that."""
        ahead: dict[int, tuple[GradedRun, BinaryIO]] = {}
        for index, case in enumerate(cases):
            with self.observer.waiting_for(f"running case {case.name}"):
                if not ahead:
                    ahead = self._in_parallel(dict(enumerate(cases[index : index + CHUNK], index)))
                graded, output = ahead.pop(index) if index in ahead else self._run(case, math.inf)
            self._last_seconds = graded.run.seconds
            yield graded, output

    def _run(self, case: Case, seconds: float) -> tuple[GradedRun, BinaryIO]:
        output, limits = scratch.capture_file(), self.program.limits_for(case).within(seconds)
        return grader.run_case(self.program, case, output, limits), output

    def _in_parallel(self, cases: dict[int, Case]) -> dict[int, tuple[GradedRun, BinaryIO]]:
        """The graded runs that can be trusted. A case that is missing must run alone."""
        seconds, results = min(max(MIN_SECONDS, SLACK * self._last_seconds), MAX_SECONDS), {}
        are_generated = any(case.command for case in cases.values())

        def run_one(index: int) -> bool:
            try:
                graded, output = self._run(cases[index], seconds)
            except (JudgeError, OSError):  # A real error recurs when the case runs alone.
                return False
            has_passed = graded.verdict == SUCCESS
            # Without the sandbox, another run may have spoilt this one's files.
            if has_passed or (self.program.sandbox and not graded.run.is_runaway):
                results[index] = graded, output
            # Generated cases end at the first failure.
            return has_passed or (index in results and not are_generated)

        if len(cases) > 1 and 2 * self._last_seconds < seconds:
            order = list(cases)
            # Beginning with the largest leaves no processor idle at the end. If that one is too
            # slow, though, every chunk would try it again.
            if not are_generated and not self._has_given_up:
                largest = max(order, key=lambda index: cases[index].size)
                order.sort(key=lambda index: index != largest)
            workers = processors() if are_generated else worker_count()
            self._has_given_up |= not in_workers(run_one, order, workers)
        return results
