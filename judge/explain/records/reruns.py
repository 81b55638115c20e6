"""Runs a case again, since a pass or a failure may have been luck."""

from __future__ import annotations

from collections.abc import Iterator

from explain.failure import Failure
from explain.outputs import without_addresses
from harness.model.case import Case
from harness.model.hint import Hint
from harness.model.options import Options
from harness.model.outcome import Outcome, Results, Run, Trial
from harness.run import grader
from harness.run.program import Program
from harness.text import quoted, quoted_input

# A program that is right half of the time passes 12 more runs only once in 4,000 checks.
MAX_ROUNDS, MIN_ROUNDS = 12, 2
# The runs stop after this much processor time. A gradebook is worth more of it.
SECONDS, CLASS_SECONDS = 1.0, 3.0
WAIT_SECONDS = 0.2
MAX_REPEATED_CASES = 30
FEW_CASES = 10  # To pass more cases than this by luck is rare.


def variation(failure: Failure) -> Iterator[Hint]:
    # A huge case is slow to run again.
    first = failure.case if failure.case.is_whole else failure.smallest
    # Each further case that fails makes luck less likely.
    rounds = max(MIN_ROUNDS, MAX_ROUNDS // [*failure.passed.values()].count(False))
    if failure.program and (change := _variation(failure.program, first, rounds)):
        yield Hint(
            "varies",
            f"Its result varies: when it was run again, {change}. So it "
            "depends on something besides its input, such as memory that it never set, the order "
            "of a set or hash table, or the clock.",
        )


def lucky_pass(program: Program, results: Results, options: Options) -> Iterator[Hint]:
    if options.is_quick or options.is_a_class:
        passes, seconds = results.outcomes[:MAX_REPEATED_CASES], CLASS_SECONDS
    elif len(results.outcomes) <= FEW_CASES:
        passes, seconds = list(filter(_is_worth_repeating, results.outcomes)), SECONDS
    else:
        return
    reruns = _repeated(program, [each.case for each in passes] * MAX_ROUNDS, seconds)
    if rerun := next((each.outcome for each in reruns if not each.passed), None):
        yield Hint(
            "varies",
            f"Its result varies: case {quoted(rerun.case.name)} passed, and then gave "
            f"{rerun.verdict.result} when it was run again. So it may fail on dredd.",
        )


def _is_worth_repeating(passed: Outcome) -> bool:
    """A huge answer is slow to compare, and hardly comes out right by luck."""
    is_small = passed.case.expected.stat().st_size < grader.KEPT_BYTES
    return is_small and _cost(passed.run) < SECONDS / MIN_ROUNDS


def _variation(program: Program, first: Trial, rounds: int) -> str:
    """What changed when the same input was run again. It is empty if nothing did."""
    if first.run.is_runaway:
        return ""
    case = first.outcome.case
    for again in _repeated(program, [case] * rounds, SECONDS):
        if change := _change(first, again):
            given = f"case {quoted(case.name)}" if case.name else quoted_input(first.input)
            return f"{given} {change}"
    return ""


def _repeated(program: Program, cases: list[Case], seconds: float) -> Iterator[Trial]:
    for case in cases:
        trial = grader.try_case(program, case, program.limits_for(case))
        if not trial:
            return
        yield trial
        seconds -= _cost(trial.run)
        if seconds <= 0:
            return


def _cost(run: Run) -> float:
    """A run's time. A short wait may be the machine's doing, but a long one is the program's."""
    return max(run.cpu_seconds, run.own_seconds - WAIT_SECONDS)


def _change(first: Trial, again: Trial) -> str:
    if again.outcome.verdict != first.outcome.verdict:
        return f"gave {again.outcome.verdict.result} instead of {first.outcome.verdict.result}"
    before, after = without_addresses(first.printed), without_addresses(again.printed)
    if before == after or not first.ended_normally:
        return ""
    is_shuffled = sorted(before.splitlines()) == sorted(after.splitlines())
    return "printed the same lines in another order" if is_shuffled else "printed something else"
