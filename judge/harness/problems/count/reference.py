"""The plain solution of the counting problem."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from harness.problems.keypad import MOVES, Moves

MODULUS = 1_000_000_007
MAX_N = 5000


def exact_counts(moves: Moves = MOVES) -> Iterator[int]:
    """For N = 1, 2, 3 and so on."""
    ways = dict.fromkeys(moves, 1)
    while True:
        yield sum(ways.values())
        ways = {key: sum(ways[to] for to in moves[key]) for key in moves}


_source = exact_counts()
_known: list[int] = []


def exact(length: int) -> int:
    while len(_known) < length:
        _known.append(next(_source))
    return _known[length - 1]


def output(lengths: Iterable[int]) -> bytes:
    return lines_of(exact(length) % MODULUS for length in lengths)


def lines_of(numbers: Iterable[int]) -> bytes:
    return b"".join(b"%d\n" % number for number in numbers)


def has_count_form(data: bytes) -> bool:
    lines = [line.strip() for line in data.splitlines() if line.strip()]
    return bool(lines) and all(re.fullmatch(rb"[0-9]{1,30}", line) for line in lines)


def parse_lengths(data: bytes) -> list[int]:
    """None of them, unless every line that is not blank holds an N."""
    lengths = list(map(int, data.split())) if has_count_form(data) else []
    return lengths if all(1 <= length <= MAX_N for length in lengths) else []
