"""The counting problem, and its plain solution: one N a line, and each count modulo 10^9 + 7."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from harness.model.case import Case
from harness.model.source import Source
from harness.problems.dialer import MOVES
from harness.problems.pasted import pasted_function
from harness.problems.problem import Problem
from harness.problems.wrappers import as_program

MODULUS = 1_000_000_007
MAX_N = 5000

# For each length so far, this has the count of numbers that start on each key.
_known = [dict.fromkeys(MOVES, 1)]
# The largest N stands alone, since a cache filled by smaller ones would hide a deep recursion.
CASES = {
    "one-digit": [1],
    "small": list(range(2, 11)),
    "any-order": [6, 3, 6, 1, 4],
    "past-the-modulus": list(range(11, 65)),
    "large": [100, 999, 1000, 3131, 4999],
    "largest": [MAX_N],
}


def counts_by_key(length: int) -> Iterable[int]:
    while len(_known) < length:
        shorter = _known[-1]
        _known.append({key: sum(shorter[to] for to in MOVES[key]) for key in MOVES})
    return _known[length - 1].values()


def exact(length: int) -> int:
    return sum(counts_by_key(length))


def output(lengths: Iterable[int]) -> bytes:
    return lines_of(exact(length) % MODULUS for length in lengths)


def lines_of(numbers: Iterable[int]) -> bytes:
    return b"".join(b"%d\n" % number for number in numbers)


def has_count_form(data: bytes) -> bool:
    lines = [line.strip() for line in data.splitlines() if line.strip()]
    return bool(lines) and all(re.fullmatch(rb"[0-9]{1,30}", line) for line in lines)


def parse_lengths(data: bytes) -> list[int]:
    """Each N, or none unless every line that is not blank holds one."""
    lengths = list(map(int, data.split())) if has_count_form(data) else []
    return lengths if all(1 <= length <= MAX_N for length in lengths) else []


class Count(Problem):
    name = "count"
    title = "the counting problem"

    def cases(self, scratch: Path) -> list[Case]:
        cases = [Case(name, scratch / f"{name}.in", scratch / f"{name}.out") for name in CASES]
        for case in cases:
            case.input.write_bytes(lines_of(CASES[case.name]))
            case.expected.write_bytes(output(CASES[case.name]))
        return cases

    def reads(self, data: bytes) -> bool:
        return has_count_form(data)

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        lengths = parse_lengths(data)
        return [output(lengths)] if lengths else None

    def runnable(self, source: Source) -> Source:
        return as_program(source) if pasted_function(source) else source
