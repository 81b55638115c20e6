"""Runs cases again, since a result may have been luck."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from harness.model.case import Case
from harness.model.options import Options
from harness.model.outcome import Outcome
from harness.run import grader
from harness.run.program import Program
from harness.run.system import scratch

# A program that is right half of the time passes 12 more runs only once in 4,000 checks.
MAX_ROUNDS, MIN_ROUNDS = 12, 2
# The runs stop after this much processor time. A gradebook is worth more of it.
SECONDS, CLASS_SECONDS = 1.0, 3.0
MAX_REPEATED_CASES = 30
FEW_CASES = 10  # To pass more cases than this by luck is rare.
# In these languages it is not rare, since unset memory may spoil only one run in 25.
RARELY_WRONG = ("C", "C++")


def passes_to_repeat(
    program: Program, passes: list[Outcome], options: Options
) -> tuple[list[Case], float]:
    """The runs to make, and the time for them."""
    if options.is_quick or options.is_a_class:
        return [each.case for each in passes[:MAX_REPEATED_CASES]] * MAX_ROUNDS, CLASS_SECONDS
    if len(passes) > FEW_CASES and program.language.name not in RARELY_WRONG:
        return [], 0
    cases = (each.case for each in passes if _is_worth_repeating(each))
    return list(islice(cases, FEW_CASES)) * MAX_ROUNDS, SECONDS


def repeated(
    program: Program, cases: list[Case], seconds: float
) -> Iterator[tuple[Outcome, BinaryIO]]:
    for case in cases:
        output = scratch.capture_file()
        outcome = grader.run_case(program, case, output, program.limits_for(case))
        yield outcome, output
        seconds -= outcome.run.busy_seconds
        if seconds <= 0:
            return


def _is_worth_repeating(passed: Outcome) -> bool:
    """A huge answer is slow to compare, and hardly comes out right by luck."""
    is_small = passed.case.expected.stat().st_size < grader.KEPT_BYTES
    return is_small and passed.run.busy_seconds < SECONDS / MIN_ROUNDS
