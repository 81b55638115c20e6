"""Chooses the runs that are repeated, since a nondeterministic program can pass by chance."""

import re

from harness.languages.languages import code_of
from harness.model.case import Case
from harness.model.results import GradedRun, Run
from harness.run import grader
from harness.run.program import Program

# The rounds make about RUNS runs in all. A case that is right half of the time then passes them
# once in 8,000 checks if it is the only case, and at worst once in 64.
RUNS, MIN_ROUNDS, MAX_ROUNDS = 80, 5, 12
SECONDS = 3.0  # All the repeats together get this much processor time.
MAX_RUN_SECONDS = 0.5  # A slower case is not repeated.
HEAVY = 4  # A case that costs this many times the median is repeated only once.
OVERHEAD_SECONDS = 0.002  # The judge's own work for a run costs about this much.


def can_vary(program: Program) -> bool:
    """Whether anything in the source could give two results for one input."""
    if program.language.is_deterministic:
        return not program.language.is_deterministic(program.source)
    return bool(re.search(program.language.nondeterminism, code_of(program.source)))


def repeats_of(program: Program, graded_runs: list[GradedRun]) -> list[Case]:
    """The cases to run again, in rounds, as far as the time reaches."""
    worth_it = [each for each in graded_runs if _is_worth_repeating(each)]
    if not worth_it or not can_vary(program):
        return []
    rounds = min(max(MIN_ROUNDS, RUNS // len(worth_it)), MAX_ROUNDS)
    cases, seconds = [], 0.0
    for graded in worth_it + without_the_heavy(worth_it) * (rounds - 1):
        seconds += _cost(graded.run)
        if seconds > SECONDS:
            break
        cases.append(graded.case)
    return cases


def without_the_heavy(graded_runs: list[GradedRun]) -> list[GradedRun]:
    costs = sorted(_cost(each.run) for each in graded_runs)
    return [each for each in graded_runs if _cost(each.run) <= HEAVY * costs[len(costs) // 2]]


def _cost(run: Run) -> float:
    return run.busy_seconds + OVERHEAD_SECONDS


def _is_worth_repeating(graded: GradedRun) -> bool:
    """A huge answer is slow to compare, and hardly comes out right by chance."""
    is_small = graded.case.expected.stat().st_size < grader.KEPT_BYTES
    return is_small and not graded.run.is_runaway and graded.run.busy_seconds < MAX_RUN_SECONDS
