"""The plain solution of the counting problem."""

import re
from collections.abc import Iterable

from harness.problems.keypad import MOVES

MODULUS = 1_000_000_007
MAX_N = 5000


# For each length so far, this has the count of numbers that start on each key.
_known = [dict.fromkeys(MOVES, 1)]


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
