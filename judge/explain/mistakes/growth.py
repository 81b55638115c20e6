"""Measures how a slow dialer's time grows with each digit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from explain.budget import GROWTH_SECONDS
from explain.facts import Facts
from explain.rerunner import Rerunner
from harness.model.hint import Hint
from harness.model.results import RecordedRun
from harness.problems.dialer import Dialer, Pair, input_of, parse_pairs
from harness.text import quoted_input

MIN_TIMED_HOPS = 6
MIN_GROWTH = 3  # The answer itself grows 2.3 times.
NOISE_SECONDS = 0.015
NOISE_SHARE = 0.25  # This share of the time to start also counts as noise.
ENOUGH = 6  # Measuring ends once the time has grown this many times.


class Growth(NamedTuple):
    """How a slow program's time grows along a series of inputs."""

    factor: float  # Each input takes this many times as long as the one before.
    is_lower_bound: bool
    last_right: RecordedRun


def _growing_pairs(data: bytes) -> list[bytes]:
    largest = max(parse_pairs(data), key=lambda pair: (pair.hops, pair.start), default=None)
    if not largest or largest.hops < MIN_TIMED_HOPS:
        return []
    return [input_of([Pair(largest.start, hops)]) for hops in range(1, largest.hops + 1)]


def slowness(facts: Facts, rerunner: Rerunner) -> Iterator[Hint]:
    if not isinstance(facts.problem, Dialer) or not facts.smallest.run.stop:
        return
    growth = measure_growth(_growing_pairs(facts.smallest.input), rerunner)
    if not growth or growth.factor < MIN_GROWTH:
        return
    about = "at least" if growth.is_lower_bound else "about"
    times = f"{growth.factor:.1f}" if growth.factor < 5 else f"{growth.factor:.0f}"
    yield Hint(
        "too-slow",
        f"It is right as far as it was timed, up to {quoted_input(growth.last_right.input)}, but "
        f"each digit makes it take {about} {times} times as long. The answer grows 2.3 times with "
        "each digit.",
    )


def measure_growth(inputs: Iterable[bytes], rerunner: Rerunner) -> Growth | None:
    """How its processor time grows. None if an answer is wrong, or no rate shows."""
    timed: list[RecordedRun] = []
    for data in inputs:
        recorded = rerunner.run(data, GROWTH_SECONDS if timed else 0)
        if not recorded:
            break
        if recorded.run.stop:
            return _average(timed) or _lower_bound(timed, recorded)
        if not recorded.passed:
            return None
        timed.append(recorded)
        work = _clear_work(timed)
        if work and work[-1] > ENOUGH * work[0]:
            break
    return _average(timed)


def _average(timed: list[RecordedRun]) -> Growth | None:
    work = _clear_work(timed)
    if len(work) < 2:
        return None
    return Growth((work[-1] / work[0]) ** (1 / (len(work) - 1)), False, timed[-1])


def _lower_bound(timed: list[RecordedRun], stopped: RecordedRun) -> Growth | None:
    work = _clear_work([*timed, stopped])
    return Growth(work[-1] / work[-2], True, timed[-1]) if len(work) > 1 else None


def _clear_work(timed: list[RecordedRun]) -> list[float]:
    """The last of the times, less start-up, as far back as they stand out from the noise."""
    times = [recorded.run.cpu_seconds for recorded in timed]
    if not times:
        return []
    first_few = sorted(times[:3])
    start = first_few[len(first_few) // 2]
    noise = max(NOISE_SECONDS, NOISE_SHARE * start)
    work = takewhile(lambda time: time > noise, (time - start for time in reversed(times)))
    return list(work)[::-1]
