"""Inputs as pairs: reading them, finding a place among them, and making them smaller."""

from __future__ import annotations

import functools
import io
import re
from collections.abc import Iterator

from harness.problems.dialer import reference
from harness.problems.dialer.reference import Pair
from harness.problems.keypad import MOVES
from harness.problems.parts import without_a_part

PAIR = rb"\s*([0-9])[ \t]+([0-9]+)\s*"
MAX_HOPS = 99


def has_pair_form(data: bytes) -> bool:
    """Even with a HOPS that has no answer, such as 0."""
    return bool(data.strip()) and all(re.fullmatch(PAIR, line) for line in _lines(data))


def parse_pairs(data: bytes) -> list[Pair]:
    """No pairs, unless every line that is not blank is one."""
    pairs = []
    for line in _lines(data):
        if not (pair := _pair_on(line)):
            return []
        pairs.append(pair)
    return pairs


def place_of(pairs: list[Pair], line: int) -> str:
    for index, pair in enumerate(pairs):
        line -= reference.count(pair)
        if line <= 0:
            return f"in the numbers of `{pair}`"
        if line == 1 and index + 1 < len(pairs):
            return f"between `{pair}` and `{pairs[index + 1]}`"
        line -= 1
    return f"after the last pair, `{pairs[-1]}`" if pairs else ""


def smaller_pairs(pairs: list[Pair]) -> Iterator[list[Pair]]:
    """The smallest first, since they are the quickest to run and gain the most."""
    if len(distinct := list(dict.fromkeys(pairs))) < len(pairs):
        yield distinct
    for max_hops in range(1, max(pair.hops for pair in distinct)):
        capped = {pair: Pair(pair.start, min(pair.hops, max_hops)) for pair in distinct}
        yield [capped[pair] for pair in pairs]
    yield from without_a_part(pairs)
    for index, pair in enumerate(pairs):
        for hops in range(1, pair.hops):
            yield [*pairs[:index], Pair(pair.start, hops), *pairs[index + 1 :]]
    # A fault further along a number shows sooner from the next key.
    if len(pairs) == 1 and pairs[0].hops > 2:
        yield from ([Pair(key, pairs[0].hops - 1)] for key in MOVES[pairs[0].start])


def _lines(data: bytes) -> Iterator[bytes]:
    return filter(bytes.strip, io.BytesIO(data.replace(b"\r", b"\n")))


@functools.lru_cache(1024)  # A long input then shares its pairs.
def _pair_on(line: bytes) -> Pair | None:
    match = re.fullmatch(PAIR, line)
    if not match or len(match[2]) > len(str(MAX_HOPS)) or not int(match[2]):
        return None
    return Pair(match[1].decode(), int(match[2]))
