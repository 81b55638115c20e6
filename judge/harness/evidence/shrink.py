"""Looks for the smallest input that fails as a case did."""

from __future__ import annotations

from harness.evidence.trials import Trials
from harness.model.case import MAX_STUDIED_INPUT
from harness.model.outcome import Trial

FEW_LINES = 4  # A report shows so many anyway.
SPARED_RUNS = 35  # These are kept for the finders.


def shrink(case: Trial, trials: Trials) -> tuple[Trial, bool]:
    """A run that really failed, and whether every smaller input was tried."""
    # Only the real limit shows a time-out, and each try would take that long.
    if not trials.program or case.run.is_runaway or len(case.input) > MAX_STUDIED_INPUT:
        return case, False
    smallest = case
    while True:
        smaller, has_tried_all = _one_step(smallest, trials)
        if not smaller:
            return smallest, has_tried_all and _is_tidy(smallest.input, trials)
        smallest = smaller


def _one_step(failed: Trial, trials: Trials) -> tuple[Trial | None, bool]:
    """The first smaller input that fails in the same way, and whether each one gave a result."""
    has_tried_all = True
    for data in trials.problem.smaller(failed.input):
        if trials.runs_left <= SPARED_RUNS or not trials.can_run:
            return None, False
        trial = trials.run(data)
        if not trial or trial.run.stop or not trial.is_whole:
            has_tried_all = False
        elif _manner(trial, trials) == _manner(failed, trials):
            return trial, has_tried_all
    return None, has_tried_all


def _is_tidy(data: bytes, trials: Trials) -> bool:
    """The smaller inputs are all tidy, so they prove nothing about one that is not."""
    if trials.problem.has_users_reference and len(data.splitlines()) == 1:
        return True
    return b"".join(trials.problem.queries(data)) == data != b""


def input_needed(failed: Trial, line: int | None, trials: Trials) -> int | None:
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


def _manner(trial: Trial, trials: Trials) -> tuple[object, ...]:
    crash = trials.crash_of(trial)
    return trial.outcome.verdict, trial.run.exit_code, crash and (crash.kind, crash.line)
