"""Measures how a slow program's time grows along a series of inputs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from harness.explain.boundary import query, split_query
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.problem import Failure
from harness.text import quoted_input

TRIAL_SECONDS = 1.0
MIN_SIZE = 6
NOISE_SECONDS = 0.015
NOISE_SHARE = 0.25  # of the time to start
ENOUGH = 6  # times the first time that stands out from the noise


class Growth(NamedTuple):
    factor: float  # from one input to the next
    is_lower_bound: bool
    last_right: Trial


def slowness(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    scale, failed = trials.problem.scale, failure.smallest
    queries = trials.problem.queries(failed.input) if failed.run.stop else []
    if not scale or not queries:
        return
    start, largest = max(map(split_query, set(queries)), key=lambda each: each[::-1])
    sizes = [size for size in scale.timed if size <= largest]
    timed = measure((query(start, size) for size in sizes), trials) if largest >= MIN_SIZE else None
    if timed and (factor := timed.factor ** (1 / scale.timed.step)) >= scale.min_growth:
        about = "at least" if timed.is_lower_bound else "about"
        yield scale.slow._replace(
            sentence=f"It is right as far as it was timed, up to "
            f"{quoted_input(timed.last_right.input)}, but each digit makes it take {about} "
            f"{factor:.{int(factor < 5)}f} times as long. {scale.slow.sentence}"
        )


def measure(inputs: Iterable[bytes], trials: TrialRunner) -> Growth | None:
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
    return growth


def _clear_work(times: list[float]) -> list[float]:
    """The last of the times, less start-up, as far back as they stand out from the noise."""
    start = sorted(times[:3])[len(times[:3]) // 2]
    noise = max(NOISE_SECONDS, NOISE_SHARE * start)
    work = takewhile(lambda time: time > noise, (time - start for time in reversed(times)))
    return list(work)[::-1]
