"""Runs a failing case again, to see whether its result varies."""

from collections.abc import Iterator

from explain.facts import Facts
from explain.outputs import without_addresses
from explain.trials import Trials
from harness.check.own_hints import result_varies
from harness.check.repeats import MAX_ROUNDS, repeats_of
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.text import quoted, quoted_input

MIN_ROUNDS = 2


def find_variation(facts: Facts, trials: Trials) -> Facts:
    # A huge case is slow to run again.
    first, program = facts.case if facts.case.is_whole else facts.smallest, trials.program
    if not program or facts.variation:
        return facts
    # Each further case that fails makes chance less likely.
    rounds = max(MIN_ROUNDS, MAX_ROUNDS // [*facts.passed.values()].count(False))
    for case in repeats_of(program, [first.outcome])[:rounds]:
        again = trials.budget.try_case(program, case, program.limits_for(case))
        if again and (change := _change(first, again)):
            given = f"case {quoted(case.name)}" if case.name else quoted_input(first.input)
            return facts._replace(variation=f"when it was run again, {given} {change}")
    return facts


def variation(facts: Facts) -> Iterator[Hint]:
    if facts.variation:
        yield result_varies(facts.variation)


def _change(first: Trial, again: Trial) -> str:
    if again.outcome.verdict != first.outcome.verdict:
        return f"gave {again.outcome.verdict.result} instead of {first.outcome.verdict.result}"
    before, after = without_addresses(first.printed), without_addresses(again.printed)
    if before == after or not first.ended_normally:
        return ""
    is_shuffled = sorted(before.splitlines()) == sorted(after.splitlines())
    return "printed the same lines in another order" if is_shuffled else "printed something else"
