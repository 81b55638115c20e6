"""Looks for the smallest input that fails as a case did."""

from __future__ import annotations

from explain.facts import Facts
from explain.trials import Trials
from harness.model.case import MAX_HELD_INPUT
from harness.model.outcome import Trial

SPARED_RUNS = 35  # These are kept for the experiments.


def shrink(facts: Facts, trials: Trials) -> Facts:
    case = facts.case
    # Only the real limit shows a time-out, and each try would take that long.
    if not trials.program or case.run.is_runaway or len(case.input) > MAX_HELD_INPUT:
        return facts
    smallest = case
    while True:
        smaller, has_tried_all = _one_step(smallest, trials)
        if not smaller:
            break
        smallest = smaller
    is_minimal = has_tried_all and _is_tidy(smallest.input, trials)
    return facts._replace(smallest=smallest, crash=trials.crash_of(smallest), is_minimal=is_minimal)


def _one_step(failed: Trial, trials: Trials) -> tuple[Trial | None, bool]:
    """The first smaller input that fails in the same way, and whether each one gave a result."""
    has_tried_all = True
    for data in trials.problem.smaller(failed.input):
        if trials.runs_left <= SPARED_RUNS or not trials.can_run:
            return None, False
        trial = trials.run(data)
        if not trial or trial.run.stop or not trial.is_whole:
            has_tried_all = False
        elif trials.manner(trial) == trials.manner(failed):
            return trial, has_tried_all
    return None, has_tried_all and trials.budget.has_time()


def _is_tidy(data: bytes, trials: Trials) -> bool:
    """Whether an input is as tidy as the smaller ones, which otherwise prove nothing."""
    if trials.problem.has_users_reference and len(data.splitlines()) == 1:
        return True
    tidied = b"".join(trials.problem.queries(data))
    return bool(data) and data == tidied
