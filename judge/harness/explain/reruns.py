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
from harness.text import counted, quoted, quoted_input

MAX_RERUNS = 12
CHEAP_SECONDS = 0.05  # all the reruns past the first two
SLOW_SECONDS = 0.1  # a run of this length is repeated only once


def varying_hint(program: Program, failed: Trial, output: BinaryIO) -> Hint | None:
    """`output` is needed only if the trial does not hold all that was printed."""
    spent = 0.0
    for count in range(0 if is_runaway(failed.run) else MAX_RERUNS):
        with scratch.capture_file() as again:
            try:
                outcome = grader.run_case(program, failed.outcome.case, again, program.limits)
            except JudgeError:
                return None
            if outcome.verdict != failed.outcome.verdict:
                return other_verdict_hint(failed, outcome)
            if failed.ended_normally and (change := _change(failed, output, again)):
                return _hint(failed, f"printed {change}")
        spent += outcome.run.seconds
        if spent > (CHEAP_SECONDS if count else SLOW_SECONDS):
            break
    return None


def other_verdict_hint(failed: Trial, second: Outcome) -> Hint:
    return _hint(failed, f"gave {second.verdict.result} instead of {failed.outcome.verdict.result}")


def unrepeated_hint(in_company: Outcome, passes: int) -> Hint:
    return Hint(
        "varies",
        f"Case {quoted(in_company.case.name)} gave {in_company.verdict.result} once, while another "
        f"case was running, and then passed {counted(passes, 'time')} alone. Either its results "
        "vary, or two runs disturb each other, as through a file outside their folders.",
    )


def _change(failed: Trial, output: BinaryIO, again: BinaryIO) -> str:
    if not failed.is_whole:
        return "" if first_unequal_byte(output, again) is None else "something else"
    printed = scratch.read_at(again, 0, grader.KEPT_BYTES)
    if printed == failed.printed:
        return ""
    is_shuffled = sorted(printed.splitlines()) == sorted(failed.printed.splitlines())
    return "the same lines in another order" if is_shuffled else "something else"


def _hint(failed: Trial, what: str) -> Hint:
    name = failed.outcome.case.name
    given = f"case {quoted(name)}" if name else quoted_input(failed.input)
    return Hint(
        "varies",
        f"The same input gives different results: run again, {given} {what}. So it depends on "
        "something besides its input, such as memory that it never set, the order of a set or "
        "hash table, or the clock.",
    )
