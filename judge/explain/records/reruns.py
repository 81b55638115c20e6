"""Runs a case again, since a pass or a failure may have been luck."""

from __future__ import annotations

from collections.abc import Iterator

from explain.failure import Failure
from explain.outputs import without_addresses
from harness.model.hint import Hint
from harness.model.options import Options
from harness.model.outcome import Outcome, Results, Trial
from harness.model.verdict import SUCCESS
from harness.run import grader
from harness.run.program import Program
from harness.run.system import scratch
from harness.text import quoted, quoted_input

# A pass is repeated for this many rounds, or until it has had this much processor time.
MAX_ROUNDS, ROUNDS_SECONDS = 12, 3
MAX_REPEATED_CASES = 30
MAX_RERUNS = 12
CHEAP_SECONDS = 0.05  # The reruns past the first two share this time.
SLOW_SECONDS = 0.1  # A run of this length is repeated only once.


def variation(failure: Failure) -> Iterator[Hint]:
    # A huge case is slow to run again.
    first = failure.case if failure.case.is_whole else failure.smallest
    if failure.program and (change := _variation(failure.program, first)):
        yield Hint(
            "varies",
            f"The same input gives different results: on a second run, {change}. So it "
            "depends on something besides its input, such as memory that it never set, the order "
            "of a set or hash table, or the clock.",
        )


def lucky_pass(program: Program, results: Results, options: Options) -> Iterator[Hint]:
    # A gradebook must not record a pass that was luck, so it is worth the time of more runs.
    if not options.is_quick and not options.is_a_class:
        return
    if rerun := _first_failure(program, results.outcomes):
        yield Hint(
            "varies",
            f"Its result varies: case {quoted(rerun.case.name)} passed, and then gave "
            f"{rerun.verdict.result} when it was run again.",
        )


def _variation(program: Program, first: Trial) -> str:
    """What changed when the same input was run again. It is empty if nothing did."""
    case, spent = first.outcome.case, 0.0
    if first.run.is_runaway:
        return ""
    for count in range(MAX_RERUNS):
        with scratch.capture_file() as output:
            again = grader.as_trial(
                grader.run_case(program, case, output, program.limits_for(case)), output
            )
        if change := _change(first, again):
            given = f"case {quoted(case.name)}" if case.name else quoted_input(first.input)
            return f"{given} {change}"
        spent += again.run.seconds
        if spent > (CHEAP_SECONDS if count else SLOW_SECONDS):
            break
    return ""


def _first_failure(program: Program, passes: list[Outcome]) -> Outcome | None:
    """Runs the cases that passed several more times, and gives the first failure."""
    seconds = 0.0
    for _ in range(MAX_ROUNDS):
        if seconds > ROUNDS_SECONDS:
            break
        for earlier in passes[:MAX_REPEATED_CASES]:
            with scratch.capture_file() as output:
                outcome = grader.run_case(
                    program, earlier.case, output, program.limits_for(earlier.case)
                )
            if outcome.verdict != SUCCESS:
                return outcome
            seconds += outcome.run.cpu_seconds
    return None


def _change(first: Trial, again: Trial) -> str:
    if again.outcome.verdict != first.outcome.verdict:
        return f"gave {again.outcome.verdict.result} instead of {first.outcome.verdict.result}"
    before, after = without_addresses(first.printed), without_addresses(again.printed)
    if before == after or not first.ended_normally:
        return ""
    is_shuffled = sorted(before.splitlines()) == sorted(after.splitlines())
    return "printed the same lines in another order" if is_shuffled else "printed something else"
