"""What is known about each problem's inputs: their parts, and smaller ones to try."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeVar

from explain.budget import SMALL_SHARE, Budget
from explain.records.reference import ReferenceKnowledge
from explain.rerunner import Knowledge
from harness.model.results import OUTPUT_FORMAT_ERROR, RecordedRun
from harness.problems import dialer
from harness.problems.count import MAX_N, Count, lines_of, parse_lengths
from harness.problems.dialer import MOVES, Dialer, Pair, input_of, parse_pairs
from harness.problems.problem import Agreement, OtherChallenge, Problem, agreement

SWEPT = 64  # Up to here a failure can come and go with N, so every N is tried.
Item = TypeVar("Item")


class DialerKnowledge(Dialer, Knowledge):
    answers_are_lists = True

    def queries(self, data: bytes) -> list[bytes]:
        pairs = parse_pairs(data)
        lines = {pair: input_of([pair]) for pair in set(pairs)}
        return [lines[pair] for pair in pairs]

    def smaller(self, data: bytes) -> Iterable[bytes]:
        pairs = parse_pairs(data)
        return map(input_of, smaller_pairs(pairs)) if pairs else []

    def likeliest(self, data: bytes, line: int) -> Iterable[bytes]:
        pairs = parse_pairs(data)
        if len(pairs) < 2:
            return []
        start, most = pairs[_pair_at(pairs, line)[0]]
        return (input_of([Pair(start, hops)]) for hops in range(1, most + 1))

    def place(self, data: bytes, line: int) -> str:
        return place_of(parse_pairs(data), line)


class CountKnowledge(Count, Knowledge):
    def queries(self, data: bytes) -> list[bytes]:
        return [lines_of([length]) for length in parse_lengths(data)]

    def smaller(self, data: bytes) -> Iterable[bytes]:
        return map(lines_of, _smaller_lengths(parse_lengths(data)))

    def place(self, data: bytes, line: int) -> str:
        lengths = parse_lengths(data)
        return f"for N = {lengths[line - 1]}" if line <= len(lengths) else ""


KNOWN: dict[str, Knowledge] = {each.name: each for each in (DialerKnowledge(), CountKnowledge())}


def knowledge_for(problem: Problem, case: RecordedRun, budget: Budget) -> Knowledge:
    """What is known about the problem, or nothing if the case expects something else."""
    knowledge = KNOWN.get(problem.name, Knowledge())
    if isinstance(problem, OtherChallenge) and problem.reference and case.is_whole:
        with budget.at_most(SMALL_SHARE):
            knowledge = ReferenceKnowledge(problem.reference, case, budget)
    agreed = agreement(knowledge, case.graded.case)
    if agreed is Agreement.FULL:
        return knowledge
    # Here the expected file's own white space may be what fails the program.
    if agreed is Agreement.NONE or case.graded.verdict == OUTPUT_FORMAT_ERROR:
        return Knowledge()
    return knowledge


def place_of(pairs: list[Pair], line: int) -> str:
    if not pairs:
        return ""
    index, is_past_it = _pair_at(pairs, line)
    if not is_past_it:
        return f"in the numbers of `{pairs[index]}`"
    if index + 1 < len(pairs):
        return f"between `{pairs[index]}` and `{pairs[index + 1]}`"
    return f"after the last pair, `{pairs[index]}`"


def _pair_at(pairs: list[Pair], line: int) -> tuple[int, bool]:
    """The index of the last pair that a line reaches, and whether the line is past its numbers."""
    for index, pair in enumerate(pairs):
        line -= dialer.count(pair)
        if line <= 1:
            return index, line == 1
        line -= 1
    return len(pairs) - 1, True


def smaller_pairs(pairs: list[Pair]) -> Iterator[list[Pair]]:
    """Smaller inputs, the smallest first, since those are the quickest and gain the most."""
    if len(distinct := list(dict.fromkeys(pairs))) < len(pairs):
        yield distinct
    for max_hops in range(1, max(pair.hops for pair in distinct)):
        capped = {pair: Pair(pair.start, min(pair.hops, max_hops)) for pair in distinct}
        yield [capped[pair] for pair in pairs]
    yield from without_a_part(pairs)
    for index, pair in enumerate(pairs):
        for hops in range(1, pair.hops):
            yield [*pairs[:index], Pair(pair.start, hops), *pairs[index + 1 :]]
    # A wrong move further along a number shows sooner from the next key.
    if len(pairs) == 1 and pairs[0].hops > 2:
        yield from ([Pair(key, pairs[0].hops - 1)] for key in MOVES[pairs[0].start])


def _smaller_lengths(lengths: list[int]) -> Iterator[list[int]]:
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


def without_a_part(items: list[Item]) -> Iterator[list[Item]]:
    """Shorter lists: without a half, then without a quarter, and so on.

    Later parts are dropped first, so that the earliest failure stays.
    """
    size = len(items) // 2
    while size:
        for start in reversed(range(0, len(items), size)):
            yield items[:start] + items[start + size :]
        size //= 2
