"""Runs quick cases side by side."""

from collections.abc import Sequence
from typing import BinaryIO

from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.outcome import SUCCESS, Outcome
from harness.run import grader
from harness.run.program import Program
from harness.run.system import scratch
from harness.run.system.parallel import in_lanes, lane_count, processors

MIN_SECONDS, MAX_SECONDS = 0.3, 1.5  # A lane's time limit lies between these.
SLACK = 6  # A case may take this many times as long as the one before.


def side_by_side(
    program: Program, cases: Sequence[Case], last_seconds: float
) -> dict[Case, tuple[Outcome, BinaryIO]]:
    """The outcomes and outputs up to the first failure. One that is missing must run alone."""
    seconds, results = min(max(MIN_SECONDS, SLACK * last_seconds), MAX_SECONDS), {}

    def passes(case: Case) -> bool:
        output, limits = scratch.capture_file(), program.limits_for(case)
        limits = limits._replace(seconds=min(seconds, limits.seconds))
        try:
            outcome = grader.run_case(program, case, output, limits)
        except (JudgeError, OSError):  # If it is real, it comes again.
            return False
        # Another run can hold this one up, but can spoil its files only if they are not confined.
        if outcome.verdict == SUCCESS or (program.confinement and not outcome.run.is_runaway):
            results[case] = outcome, output
        return outcome.verdict == SUCCESS

    if len(cases) > 1 and 2 * last_seconds < seconds:
        in_lanes(passes, cases, processors() if cases[0].command else lane_count())
    return results
