"""Makes a failing input smaller, by lowering HOPS and dropping pairs."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from harness.problems.dialer.reference import Pair


def shrink(
    pairs: list[Pair], fails: Callable[[list[Pair]], bool], has_time: Callable[[], bool]
) -> list[Pair]:
    """Ends when no one pair can be dropped or lowered, or when time is up."""
    while True:
        for smaller in _smaller_inputs(pairs):
            if not has_time():
                return pairs
            if fails(smaller):
                pairs = smaller
                break
        else:
            return pairs


def _smaller_inputs(pairs: list[Pair]) -> Iterator[list[Pair]]:
    """The boldest first, since they are the quickest to run and gain the most."""
    for most in range(1, max(pair.hops for pair in pairs)):
        yield [Pair(pair.start, min(pair.hops, most)) for pair in pairs]
    size = len(pairs) // 2
    while size:
        for start in reversed(range(0, len(pairs), size)):
            yield pairs[:start] + pairs[start + size :]
        size //= 2
    for index, pair in enumerate(pairs):
        for hops in range(1, pair.hops):
            yield [*pairs[:index], Pair(pair.start, hops), *pairs[index + 1 :]]
