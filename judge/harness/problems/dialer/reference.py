"""The plain solution, from which every expected output comes. It shares nothing with the Rust."""

import functools
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from harness.problems.keypad import MOVES

TAIL_DIGITS = 9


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


def output(pairs: Iterable[Pair]) -> Iterator[bytes]:
    """The answer in pieces. Each has one start of a number, with all the ways to end it."""
    for index, (start, hops) in enumerate(pairs):
        if index > 0:
            yield b"\n"
        tail_digits = min(hops, TAIL_DIGITS)
        for head in numbers(start, hops - tail_digits + 1):
            prefix, tails = head[:-1].encode(), _lines(head[-1], tail_digits)
            if tails:
                yield (
                    prefix + tails[:-1].replace(b"\n", b"\n" + prefix) + b"\n" if prefix else tails
                )


def input_of(pairs: Iterable[Pair]) -> bytes:
    return "".join(map(_input_line, pairs)).encode()


@functools.cache
def count(pair: Pair) -> int:
    ways = dict.fromkeys(MOVES, 1)
    for _ in range(pair.hops - 1):
        ways = {key: sum(ways[to] for to in MOVES[key]) for key in MOVES}
    return ways[pair.start]


@functools.cache
def _lines(start: str, digits: int) -> bytes:
    return "".join(f"{number}\n" for number in numbers(start, digits)).encode()


@functools.cache
def _input_line(pair: Pair) -> str:
    return f"{pair}\n"
