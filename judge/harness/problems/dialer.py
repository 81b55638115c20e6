"""The Knight's Dialer, and the plain solution from which every expected output comes.

It shares nothing with the Rust.
"""

from __future__ import annotations

import functools
import io
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from harness.model.case import Case
from harness.paths import CASE_FOLDERS, EXAMPLE
from harness.problems.problem import Problem

Moves = dict[str, str]

MOVES: Moves = {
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
KEYS = "".join(MOVES)
KNIGHT_MOVES = frozenset(key + to for key in MOVES for to in MOVES[key])  # Each has two digits.
TAIL_DIGITS = 9
PAIR = rb"\s*([0-9])[ \t]+([0-9]+)\s*"
MAX_HOPS = 99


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
            if tails := _lines(head[-1], tail_digits):
                yield _prefixed(head[:-1], tails)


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
    if digits == 1:
        return f"{start}\n".encode()
    return b"".join(_prefixed(start, _lines(key, digits - 1)) for key in MOVES[start])


def _prefixed(prefix: str, lines: bytes) -> bytes:
    start = prefix.encode()
    return start + lines[:-1].replace(b"\n", b"\n" + start) + b"\n"


@functools.cache
def _input_line(pair: Pair) -> str:
    return f"{pair}\n"


def has_pair_form(data: bytes) -> bool:
    """Whether every line is a pair, even with a HOPS that has no answer, such as 0."""
    return bool(data.strip()) and all(re.fullmatch(PAIR, line) for line in _filled_lines(data))


def parse_pairs(data: bytes) -> list[Pair]:
    """The pairs, or none unless every line that is not blank is one."""
    pairs = []
    for line in _filled_lines(data):
        if not (pair := _pair_on(line)):
            return []
        pairs.append(pair)
    return pairs


def _filled_lines(data: bytes) -> Iterator[bytes]:
    return filter(bytes.strip, io.BytesIO(data.replace(b"\r", b"\n")))


@functools.lru_cache(1024)  # A long input then shares its pairs.
def _pair_on(line: bytes) -> Pair | None:
    match = re.fullmatch(PAIR, line)
    if not match or len(match[2]) > len(str(MAX_HOPS)) or not int(match[2]):
        return None
    return Pair(match[1].decode(), int(match[2]))


class Dialer(Problem):
    name = "dialer"
    title = "the Knight's Dialer"

    def cases(self, scratch: Path) -> list[Case]:
        """The cases: the course's example first, and then from small to large."""
        inputs = [path for folder in CASE_FOLDERS for path in sorted(folder.glob("*/input.txt"))]
        cases = [Case(path.parent.name, path, path.with_name("output.txt")) for path in inputs]
        cases = [case for case in cases if case.expected.is_file()]  # A user may have added one.
        return sorted(cases, key=lambda c: (c.input.parent != EXAMPLE, c.expected.stat().st_size))

    def reads(self, data: bytes) -> bool:
        return has_pair_form(data)

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        pairs = parse_pairs(data)
        return output(pairs) if pairs or not data else None
