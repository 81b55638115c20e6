"""The counting problem, as a Problem: one N a line, and each count modulo 1,000,000,007."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness.explain import growth
from harness.explain.exits import failure_words
from harness.explain.faults import RECURSION
from harness.explain.shrink import without_a_part
from harness.model.case import Case
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.problem import Failure, Problem, Trials
from harness.model.source import Source
from harness.problems.count import reference
from harness.problems.count.imitations import Counts, imitation_hints
from harness.problems.count.pasted import DRIVER, pasted_function
from harness.problems.count.reference import MAX_N, lines_of, parse_lengths

# The largest N stands alone, since a cache filled by smaller ones would hide a deep recursion.
CASES = {
    "one-digit": [1],
    "small": list(range(2, 11)),
    "any-order": [6, 3, 6, 1, 4],
    "past-the-modulus": list(range(11, 65)),
    "large": [100, 999, 1000, 3131, 4999],
    "largest": [MAX_N],
}
SWEPT = 64  # up to here a failure can come and go with N, so every N is tried
EXPONENTIAL = 1.7  # for each N; any polynomial's growth is far less by the time it can be timed
DEEP = 100
TIMED = range(4, 41, 2)


class Count(Problem):
    name = "count"
    title = "the counting problem"

    def cases(self, scratch: Path) -> list[Case]:
        cases = [Case(name, scratch / f"{name}.in", scratch / f"{name}.out") for name in CASES]
        for case in cases:
            case.input.write_bytes(lines_of(CASES[case.name]))
            case.expected.write_bytes(reference.output(CASES[case.name]))
        return cases

    def reads(self, data: bytes) -> bool:
        return reference.has_count_form(data)

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        lengths = parse_lengths(data)
        return [reference.output(lengths)] if lengths else None

    def queries(self, data: bytes) -> list[bytes]:
        return [lines_of([length]) for length in parse_lengths(data)]

    def smaller(self, data: bytes) -> Iterable[bytes]:
        return map(lines_of, _smaller(parse_lengths(data)))

    def place(self, data: bytes, line: int) -> str:
        lengths = parse_lengths(data)
        return f"for N = {lengths[line - 1]}" if line <= len(lengths) else ""

    def runnable(self, source: Source) -> Source:
        return source._replace(driver=DRIVER) if pasted_function(source) else source

    def causes(self, failure: Failure, trials: Trials) -> list[Hint]:
        if failure.failed.run.stop:
            return _memoisation_hints(trials)
        lengths = parse_lengths(failure.smallest.input)
        if failure.fault_kind == RECURSION and min(lengths, default=0) > DEEP:
            sentence = (
                f"The recursion is too deep from about N = {min(lengths)} on, and N goes up to "
                f"{MAX_N}. Count in a loop instead."
            )
            return [Hint("recursion-too-deep", sentence), *imitation_hints(_counts(trials.seen))]
        for name in ("one-digit", "small"):
            trials.run(lines_of(CASES[name]))
        return imitation_hints(_counts(trials.seen))

    def scope(self, failure: Failure, trials: Trials) -> list[Hint]:
        lengths = parse_lengths(failure.smallest.input)
        if len(lengths) != 1 or lengths[0] > SWEPT:
            return []
        (length,), fails = lengths, failure_words(failure.smallest)
        others = range(1, length) if length > 1 else range(2, 11)
        if not (trial := trials.run(lines_of(others))) or not trial.passed:
            return []
        sentence = f"It is right for every N from {others[0]} to {others[-1]}"
        return [Hint("right-up-to", f"{sentence}, and {fails} for N = {length}.")]


def _smaller(lengths: list[int]) -> Iterator[list[int]]:
    if len(lengths) > 1:
        yield from without_a_part(lengths)
    elif lengths and lengths[0] > 1:
        yield list(range(1, min(lengths[0], SWEPT + 1)))
        # The steps of one fixed bisection, so that those already passed are not run again.
        low, high = SWEPT, MAX_N + 1
        while lengths[0] > SWEPT and high - low > 1:
            middle = (low + high) // 2
            if middle < lengths[0]:
                yield [middle]
            low, high = (middle, high) if middle < lengths[0] else (low, middle)


def _counts(seen: list[Trial]) -> Counts:
    """What it printed for each N. Nothing, if an output is not one whole number for each."""
    counts: Counts = {}
    for trial in (trial for trial in seen if trial.ended_normally and trial.is_whole):
        lengths, words = parse_lengths(trial.input), trial.printed.split()
        if len(words) != len(lengths):
            return {}
        for length, word in zip(lengths, words):
            if not re.fullmatch(rb"-?[0-9]{1,4000}", word):
                continue
            if counts.setdefault(length, int(word)) != int(word):
                return {}
    return dict(sorted(counts.items()))


def _memoisation_hints(trials: Trials) -> list[Hint]:
    timed = growth.measure((lines_of([length]) for length in TIMED), trials)
    factor = timed.factor ** (1 / TIMED.step) if timed else 0
    if not timed or factor < EXPONENTIAL:
        return []
    sentence = (
        f"It is right as far as it was timed, up to N = {int(timed.last_right.input)}, but each "
        f"digit costs {timed.words(factor)} times more, as when every number is walked one by "
        "one. Remember the count for each key and length (memoisation), or count in a loop."
    )
    return [Hint("no-memoisation", sentence)]
