"""The plain solution, from which every expected output comes. It shares nothing with the Rust."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

MOVES = {
    "0": "46",
    "1": "68",
    "2": "79",
    "3": "48",
    "4": "039",
    "5": "",
    "6": "017",
    "7": "26",
    "8": "13",
    "9": "24",
}


class Pair(NamedTuple):
    start: str
    hops: int

    def __str__(self) -> str:
        return f"{self.start} {self.hops}"


def numbers(prefix: str, digits: int) -> Iterator[str]:
    if len(prefix) == digits:
        yield prefix
        return
    for key in MOVES[prefix[-1]]:
        yield from numbers(prefix + key, digits)


def lines(pairs: Sequence[Pair]) -> Iterator[str]:
    for index, pair in enumerate(pairs):
        if index > 0:
            yield ""
        yield from numbers(*pair)


def output_text(pairs: Sequence[Pair]) -> str:
    return "".join(f"{line}\n" for line in lines(pairs))


def input_text(pairs: Sequence[Pair]) -> str:
    return "".join(f"{pair}\n" for pair in pairs)


@functools.cache
def count(pair: Pair) -> int:
    ways = dict.fromkeys(MOVES, 1)
    for _ in range(pair.hops - 1):
        ways = {key: sum(ways[to] for to in MOVES[key]) for key in MOVES}
    return ways[pair.start]
