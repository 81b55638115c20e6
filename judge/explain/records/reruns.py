"""Runs a failing case again, to see whether its result varies."""

from collections.abc import Iterator

from explain.failure import Failure
from explain.outputs import without_addresses
from harness.check.own_hints import result_varies
from harness.check.repeats import MAX_ROUNDS, repeats_of
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.run.grader import try_case
from harness.text import quoted, quoted_input

MIN_ROUNDS = 2


def variation(failure: Failure) -> Iterator[Hint]:
    # A huge case is slow to run again.
    first = failure.case if failure.case.is_whole else failure.smallest
    program = failure.program
    if not program or failure.varies:
        return
    # Each further case that fails makes chance less likely.
    rounds = max(MIN_ROUNDS, MAX_ROUNDS // [*failure.passed.values()].count(False))
    for case in repeats_of(program, [first.outcome])[:rounds]:
        again = try_case(program, case, program.limits_for(case))
        if again and (change := _change(first, again)):
            given = f"case {quoted(case.name)}" if case.name else quoted_input(first.input)
            yield result_varies(f"when it was run again, {given} {change}")
            return


def _change(first: Trial, again: Trial) -> str:
    if again.outcome.verdict != first.outcome.verdict:
        return f"gave {again.outcome.verdict.result} instead of {first.outcome.verdict.result}"
    before, after = without_addresses(first.printed), without_addresses(again.printed)
    if before == after or not first.ended_normally:
        return ""
    is_shuffled = sorted(before.splitlines()) == sorted(after.splitlines())
    return "printed the same lines in another order" if is_shuffled else "printed something else"
