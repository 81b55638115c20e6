"""Runs the failed case again, since nothing can be read from an output that varies."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.explain.streams import ADDRESS
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.problem import Failure
from harness.run import grader, scratch
from harness.text import quoted, quoted_input

MAX_RERUNS = 12
CHEAP_SECONDS = 0.05  # all the reruns past the first two
SLOW_SECONDS = 0.1  # a run of this length is repeated only once


def varying_results(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    # Rerunning a huge case is slow.
    first = failure.case if failure.case.is_whole else failure.smallest
    program, case, spent = trials.program, first.outcome.case, 0.0
    if not program or first.run.is_runaway:
        return
    for count in range(MAX_RERUNS):
        with scratch.capture_file() as output:
            again = grader.as_trial(grader.run_case(program, case, output, program.limits), output)
        if change := _change(first, again):
            given = f"case {quoted(case.name)}" if case.name else quoted_input(first.input)
            yield Hint(
                "varies",
                f"The same input gives different results: run again, {given} {change}. So it "
                "depends on something besides its input, such as memory that it never set, the "
                "order of a set or hash table, or the clock.",
            )
            return
        spent += again.run.seconds
        if spent > (CHEAP_SECONDS if count else SLOW_SECONDS):
            return


def _change(first: Trial, again: Trial) -> str:
    """A printed object's address changes with each run, and has a hint of its own."""
    if again.outcome.verdict != first.outcome.verdict:
        return f"gave {again.outcome.verdict.result} instead of {first.outcome.verdict.result}"
    before, after = (re.sub(ADDRESS, b"", trial.printed) for trial in (first, again))
    if before == after or not first.ended_normally:
        return ""
    is_shuffled = sorted(before.splitlines()) == sorted(after.splitlines())
    return "printed the same lines in another order" if is_shuffled else "printed something else"
