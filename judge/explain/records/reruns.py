"""Runs a failing case again, to see whether its result varies."""

from collections.abc import Iterator

from explain.facts import Facts
from explain.outputs import without_addresses
from explain.rerunner import Rerunner
from harness.check.basic_hints import result_varies
from harness.check.repeats import MAX_ROUNDS, repeats_of
from harness.model.hint import Hint, Strength
from harness.model.results import RecordedRun
from harness.text import quoted, quoted_input

MIN_ROUNDS = 2


def find_variation(facts: Facts, rerunner: Rerunner) -> Facts:
    # A huge case is slow to run again.
    first, program = facts.case if facts.case.is_whole else facts.smallest, rerunner.program
    if not program or facts.variation:
        return facts
    # Each further case that fails makes chance less likely.
    rounds = max(MIN_ROUNDS, MAX_ROUNDS // [*facts.passed.values()].count(False))
    for case in repeats_of(program, [first.graded])[:rounds]:
        again = rerunner.budget.try_case(program, case, program.limits_for(case))
        if again and (change := _change(first, again)):
            given = f"case {quoted(case.name)}" if case.name else quoted_input(first.input)
            return facts._replace(variation=f"when it was run again, {given} {change}")
    return facts


def variation(facts: Facts) -> Iterator[Hint]:
    if facts.variation:
        # Beside a memory error it is only a symptom, which an edit may end.
        strength = Strength.ALARM if facts.sanitizer.diagnostic else Strength.VARIES
        yield result_varies(facts.variation).at_most(strength)


def _change(first: RecordedRun, again: RecordedRun) -> str:
    if again.graded.verdict != first.graded.verdict:
        return f"gave {again.graded.verdict.result} instead of {first.graded.verdict.result}"
    before, after = without_addresses(first.printed), without_addresses(again.printed)
    if before == after or not first.ended_normally:
        return ""
    is_shuffled = sorted(before.splitlines()) == sorted(after.splitlines())
    return "printed the same lines in another order" if is_shuffled else "printed something else"
