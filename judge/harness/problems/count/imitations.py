"""A counter that can make mistakes, and the table of those mistakes.

Its stages: the `length` asked for, the `method` of counting, and the final `count`.
"""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from harness.model.imitation import Mistakes, Output, Row, row
from harness.problems.count.reference import MODULUS, exact, exact_counts
from harness.problems.keypad import KEYS, KNIGHT_MOVES, spoken, table_of
from harness.text import listed

MIN_COUNTS = 5
MAX_MOVES_NAMED = 8
COMPARED_LENGTHS = 12
TYPES = {
    **dict.fromkeys(("i32", "u32"), "a 32-bit integer"),
    **dict.fromkeys(("i64", "u64"), "a 64-bit integer"),
    "float": "a floating-point number",
}


class Adding(NamedTuple):
    type: str = "whole"  # or one of TYPES
    reduces: str = "end"  # after "each" addition, at the "end", or "never"

    def total(self, terms: Iterable[int], modulus: int) -> int:
        total = 0
        for term in terms:
            total = self._held(total + term)
            total = _remainder(total, modulus) if self.reduces == "each" else total
        return _remainder(total, modulus) if self.reduces == "end" else total

    def _held(self, value: int) -> int:
        if self.type in ("whole", "float"):
            return value if self.type == "whole" or abs(value) > 1e300 else int(float(value))
        size = 1 << int(self.type[1:])
        half = size // 2 if self.type[0] == "i" else 0
        return (value + half) % size - half


class Method(NamedTuple):
    moves: frozenset[str] = KNIGHT_MOVES
    modulus: int = MODULUS
    step: Adding = Adding()  # for the count from one key
    final: Adding = Adding()  # for the sum over all keys


def imitate(length: int, mistakes: Mistakes) -> list[str]:
    method, length = mistakes.apply("method", Method()), mistakes.apply("length", length)
    ways = _known_ways(method._replace(final=Adding()))
    table = (
        [list(map(int, to)) for to in table_of(method.moves).values()] if len(ways) < length else []
    )
    while len(ways) < length:
        before = ([ways[-1][to] for to in moves] for moves in table)
        ways.append([method.step.total(terms, method.modulus) for terms in before])
    count = method.final.total(ways[length - 1], method.modulus)
    return [str(mistakes.apply("count", count, length))]


@functools.lru_cache(32)
def _known_ways(_method: Method) -> list[list[int]]:
    """The count from each key, for each length that has been asked for so far."""
    return [[1] * len(KEYS)]


def _remainder(value: int, modulus: int) -> int:
    """With the sign of the value, as in C, Java and Rust."""
    return value % modulus if value >= 0 else -(-value % modulus)


def _with(kind: str, sentence: str, **fields: object) -> Row:
    return row(kind, sentence, method=lambda method: method._replace(**fields))


def rows(outputs: list[Output]) -> Iterator[Row]:
    yield row(
        "n-as-moves",
        "It counts numbers of N + 1 digits. N counts digits, not moves.",
        length=lambda n: n + 1,
    )
    yield row("digit-short", "It counts numbers of N - 1 digits.", length=lambda n: max(1, n - 1))
    sentence = "It counts one too few for N = 1. Key 5 counts there, since it needs no move."
    yield row("key-5-left-out", sentence, count=lambda count, n: count - (n == 1))
    sentence = "It counts one too many from N = 2 on, as if the knight could stay on key 5."
    yield row("key-5-counted", sentence, count=lambda count, n: count + (n > 1))
    never = Adding(reduces="never")
    sentence = "It prints the whole count, not the remainder modulo 1,000,000,007."
    yield _with("no-modulo", sentence, step=never, final=never)
    sentence = "It prints the sum of the keys' remainders, and not the remainder of that sum."
    yield _with("no-final-modulo", sentence, final=never)
    counts = {
        int(query): int(line)
        for output in outputs
        for query, line in zip(output.queries, filter(None, output.lines))
        if re.fullmatch("[0-9]{1,30}", line)
    }
    if len(counts) >= MIN_COUNTS:
        yield from _modulus_rows(counts)
        yield from _move_rows({n: count for n, count in counts.items() if n <= COMPARED_LENGTHS})
    addings = [Adding(*each) for each in product(("whole", *TYPES), ("end", "each", "never"))]
    for step, final in product(addings, repeat=2):
        if held := TYPES.get(step.type) or TYPES.get(final.type):
            sentence = f"Its counts are those of a sum that grows too large for {held}."
            yield _with("overflow", sentence, step=step, final=final)._replace(combines=False)


def _modulus_rows(counts: dict[int, int]) -> Iterator[Row]:
    multiple = math.gcd(*(exact(length) - count for length, count in counts.items()))
    # The counts share factors of 2, so the modulus may be smaller than their common divisor.
    for modulus in (multiple // factor for factor in (8, 4, 2, 1) if multiple % factor == 0):
        if modulus > max(counts.values()) and modulus not in (MODULUS, 2**32, 2**64):
            sentence = f"Its counts are remainders modulo {modulus:,}, not 1,000,000,007."
            yield _with("wrong-modulus", sentence, modulus=modulus)


def _move_rows(counts: dict[int, int]) -> Iterator[Row]:
    """The keypad is symmetric, so several tables give the same counts."""
    fits = {}
    for words, moves in _edited_tables() if len(counts) >= MIN_COUNTS else ():
        sequence = enumerate(islice(exact_counts(table_of(moves)), COMPARED_LENGTHS), 1)
        if all(counts.get(length, count) == count for length, count in sequence):
            fits[words] = moves
    names = [*fits][:MAX_MOVES_NAMED] + ["the like"] * (len(fits) > MAX_MOVES_NAMED)
    for moves in list(fits.values())[:1]:
        sentence = f"Its counts are those of a keypad with a wrong move: {listed(names, 'or')}."
        yield _with("wrong-move", sentence, moves=moves)


def _edited_tables() -> Iterator[tuple[str, frozenset[str]]]:
    strange = sorted({start + end for start in KEYS for end in KEYS} - KNIGHT_MOVES)
    for move in sorted(KNIGHT_MOVES):
        yield f"{spoken(move)} missing", KNIGHT_MOVES - {move}
        if move[0] < move[1]:
            yield f"{spoken(move)} missing both ways", KNIGHT_MOVES - {move, move[::-1]}
        for other in (other for other in strange if other[0] == move[0]):
            yield f"{spoken(other)} for {spoken(move)}", KNIGHT_MOVES - {move} | {other}
    for move in strange:
        yield f"{spoken(move)} added", KNIGHT_MOVES | {move}
    yield "key 0 never reached", frozenset(move for move in KNIGHT_MOVES if "0" not in move)
