"""Looks for the smallest input that fails as a case did."""

from __future__ import annotations

from harness.explain import tracebacks
from harness.explain.trials import TrialRunner
from harness.model.case import MAX_STUDIED_INPUT
from harness.model.outcome import Trial

FEW_LINES = 4  # a report shows so many anyway
SPARED_RUNS = 35  # for the finders


def shrink(case: Trial, trials: TrialRunner) -> tuple[Trial, bool]:
    """A run that really failed, and whether every smaller input was tried."""
    # Only the real limit shows a time-out, and each try would take that long.
    if not trials.program or case.run.is_runaway or len(case.input) > MAX_STUDIED_INPUT:
        return case, False
    problem, smallest, manner = trials.problem, case, _manner(case, trials)
    while True:
        # The smaller inputs are all tidy, so they prove nothing about one that is not.
        is_minimal = b"".join(problem.queries(smallest.input)) == smallest.input != b""
        is_minimal |= problem.has_users_reference and len(smallest.input.splitlines()) == 1
        for data in problem.smaller(smallest.input):
            if trials.runs_left <= SPARED_RUNS or not trials.can_run:
                return smallest, False
            trial = trials.run(data)
            if not trial or trial.run.stop or not trial.is_whole:
                is_minimal = False
            elif _manner(trial, trials) == manner:
                smallest = trial
                break
        else:
            return smallest, is_minimal


def input_needed(failed: Trial, line: int | None, trials: TrialRunner) -> int | None:
    """How many lines of input it needs to print a line of its output or, with no line given, to
    crash as it did. Found by halving."""

    def effect(trial: Trial) -> object:
        printed = trial.printed.splitlines()
        return printed[:line] if line else (printed, _manner(trial, trials))

    given, wanted = failed.input.splitlines(keepends=True), effect(failed)
    has_happened = line <= len(failed.printed.splitlines()) if line else failed.has_crashed
    if not has_happened or len(given) <= FEW_LINES or not failed.is_whole or failed.run.is_runaway:
        return None
    too_few, enough = 0, len(given)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if not (trial := trials.vary(failed, b"".join(given[:middle]))):
            return None
        if effect(trial) == wanted:
            enough = middle
        else:
            too_few = middle
    return enough


def _manner(trial: Trial, trials: TrialRunner) -> tuple[object, ...]:
    fault = trials.program and tracebacks.read(trials.program, trial.run)
    return trial.outcome.verdict, trial.run.exit_code, fault and (fault.kind, fault.line)
