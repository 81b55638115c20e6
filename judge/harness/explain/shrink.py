"""Looks for the smallest input that fails as the case did."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from harness.explain import tracebacks
from harness.explain.exits import is_runaway
from harness.explain.trials import TrialRunner
from harness.model.case import MAX_STUDIED_INPUT
from harness.model.findings import Smallest
from harness.model.outcome import Trial

SPARED_RUNS = 35  # for the evidence that comes after

Item = TypeVar("Item")


def shrink(failed: Trial, trials: TrialRunner) -> Smallest | None:
    """Whatever it returns was run as it stands. There is none unless the problem knows answers."""
    problem = trials.problem
    is_known = len(failed.input) <= MAX_STUDIED_INPUT and problem.expected(failed.input) is not None
    if not trials.program or not is_known:
        return None
    if is_runaway(failed.run):  # only the real limit shows a time-out, and each try would cost it
        return Smallest(failed, is_minimal=False)
    smallest, manner = failed, _manner(failed, trials)
    while True:
        is_minimal = bool(problem.queries(smallest.input))
        for data in problem.smaller(smallest.input):
            if trials.runs_left <= SPARED_RUNS or not trials.can_run:
                return Smallest(smallest, is_minimal=False)
            trial = trials.run(data)
            if not trial or trial.run.stop:
                is_minimal = False
            elif _manner(trial, trials) == manner:
                smallest = trial
                break
        else:
            return Smallest(smallest, is_minimal)


def without_a_part(items: list[Item]) -> Iterator[list[Item]]:
    """Halves first and single items last. Later parts go first, so the earliest failure stays."""
    size = len(items) // 2
    while size:
        for start in reversed(range(0, len(items), size)):
            yield items[:start] + items[start + size :]
        size //= 2


def _manner(trial: Trial, trials: TrialRunner) -> tuple[object, ...]:
    fault = trials.program and tracebacks.read(trials.program, trial.run)
    return trial.outcome.verdict, trial.run.exit_code, fault and (fault.kind, fault.line)
