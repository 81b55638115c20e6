"""Runs the failed case again, since an output that varies is evidence of nothing else."""

from __future__ import annotations

from typing import BinaryIO

from harness.dredd.compare import first_unequal_byte
from harness.errors import JudgeError
from harness.explain.exits import is_runaway
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Trial
from harness.run import grader, scratch
from harness.run.program import Program
from harness.text import quoted

MAX_RERUNS = 12
CHEAP_SECONDS = 0.05  # all the reruns past the first two
SLOW_SECONDS = 0.1  # a run of this length is repeated only once


def varying_hint(program: Program, failed: Trial, output: BinaryIO) -> Hint | None:
    if is_runaway(failed.run):
        return None
    spent = 0.0
    for count in range(1, MAX_RERUNS + 1):
        with scratch.capture_file() as again:
            try:
                outcome = grader.run_case(program, failed.outcome.case, again, program.limits)
            except JudgeError:
                return None
            if outcome.verdict != failed.outcome.verdict:
                return other_verdict_hint(failed.outcome, outcome)
            if failed.ended_normally and first_unequal_byte(output, again) is not None:
                lines = grader.as_trial(outcome, again).printed.splitlines()
                is_shuffled = failed.is_whole and sorted(lines) == sorted(
                    failed.printed.splitlines()
                )
                how = "the same lines in another order" if is_shuffled else "something else"
                return _hint(outcome, f"printed {how}")
        spent += outcome.run.seconds
        if spent > (SLOW_SECONDS if count == 1 else CHEAP_SECONDS):
            break
    return None


def other_verdict_hint(first: Outcome, second: Outcome) -> Hint:
    return _hint(first, f"gave {second.verdict.result} instead of {first.verdict.result}")


def _hint(outcome: Outcome, what: str) -> Hint:
    return Hint(
        "varies",
        f"The same input gives different results: run again, case {quoted(outcome.case.name)} "
        f"{what}. So it depends on something besides its input, such as memory that it never "
        "set, the order of a set or hash table, or the clock.",
    )
