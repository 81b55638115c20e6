"""Measures how a slow program's time grows along a series of inputs."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from harness.model.outcome import Trial
from harness.model.problem import Trials

TRIAL_SECONDS = 1.0
MIN_FACTOR = 1.3
NOISE_SECONDS = 0.015
NOISE_SHARE = 0.25  # of the time to start
ENOUGH = 6  # times the first time that stands out from the noise


class Growth(NamedTuple):
    factor: float  # from one input to the next
    is_lower_bound: bool
    last_right: Trial

    def words(self, factor: float) -> str:
        return f"{'at least' if self.is_lower_bound else 'about'} {factor:.{int(factor < 5)}f}"


def measure(inputs: Iterable[bytes], trials: Trials) -> Growth | None:
    """By processor time past start-up. None if an answer is wrong, or no rate shows."""
    times: list[float] = []
    growth = last_right = None
    for data in inputs:
        trial = trials.run(data, TRIAL_SECONDS if times else 0)
        if not trial or not (trial.passed or trial.run.stop):
            return None if trial else growth
        times.append(trial.run.cpu_seconds)
        work = _clear_work(times)
        if trial.run.stop:  # its time is only a lower bound
            if not growth and last_right and len(work) > 1:
                growth = Growth(work[-1] / work[-2], True, last_right)
            break
        last_right, growth = trial, None
        if len(work) > 1:
            growth = Growth((work[-1] / work[0]) ** (1 / (len(work) - 1)), False, trial)
            if work[-1] > ENOUGH * work[0]:
                break
    return growth if growth and growth.factor > MIN_FACTOR else None


def _clear_work(times: list[float]) -> list[float]:
    """The last of the times, less start-up, as far back as they stand out from the noise."""
    start = sorted(times[:3])[len(times[:3]) // 2]
    noise = max(NOISE_SECONDS, NOISE_SHARE * start)
    work = takewhile(lambda time: time > noise, (time - start for time in reversed(times)))
    return list(work)[::-1]
