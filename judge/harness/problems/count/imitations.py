"""Mistaken counters. One is named only if it gives every count that the program printed."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from harness.model.hint import Hint
from harness.problems.count.reference import MODULUS, exact, exact_counts
from harness.problems.keypad import KEYS, KNIGHT_MOVES, MOVES, spoken, table_of
from harness.text import listed, shortened

Counts = dict[int, int]  # what was printed for each N, in ascending order of N
MIN_COUNTS = 5
MAX_MOVES_NAMED = 8


class Adding(NamedTuple):
    """How a program adds counts up."""

    type: str  # "whole", "float", or the bits of a signed or unsigned integer, as in "i32"
    reduces: str  # after "each" addition, at the "end", or "never"

    def total(self, terms: Iterable[int]) -> int:
        total = 0
        for term in terms:
            total = self._held(total + term)
            total = _remainder(total) if self.reduces == "each" else total
        return _remainder(total) if self.reduces == "end" else total

    def _held(self, value: int) -> int:
        if self.type in ("whole", "float"):
            return value if self.type == "whole" or abs(value) > 1e300 else int(float(value))
        size = 1 << int(self.type[1:])
        half = size // 2 if self.type[0] == "i" else 0
        return (value + half) % size - half


TYPES = {
    "whole": "",
    "i32": "32-bit",
    "i64": "64-bit",
    "u32": "32-bit",
    "u64": "64-bit",
    "float": "",
}
ADDINGS = [Adding(type, reduces) for reduces in ("each", "end", "never") for type in TYPES]


def imitation_hints(counts: Counts) -> list[Hint]:
    wrong = [length for length in counts if counts[length] != exact(length) % MODULUS]
    if not wrong or len(counts) < MIN_COUNTS:
        return []
    printed = shortened(str(counts[wrong[0]]), 30)
    example = f"N = {wrong[0]} gives {printed} instead of {exact(wrong[0]) % MODULUS}"
    for find in (_key_five, _shifted, _modulo, _overflow, _other_moves):
        if found := find(counts):
            return [Hint(found[0], f"{found[1]}: {example}.")]
    return []


def _is_like(counts: Counts, sequence: Iterable[int], *, up_to_modulo: bool = False) -> bool:
    for length, value in zip(range(1, max(counts) + 1), sequence):
        gap = counts.get(length, value) - value
        if gap % MODULUS if up_to_modulo else gap:
            return False
    return True


def _key_five(counts: Counts) -> tuple[str, str] | None:
    gaps = {length: (counts[length] - exact(length)) % MODULUS for length in counts}
    if gaps.get(1) == MODULUS - 1 and not any(gaps[length] for length in gaps if length > 1):
        return "key-5-left-out", "Key 5 is left out, but one digit needs no move, so it counts"
    if all(gap == (length > 1) for length, gap in gaps.items()):
        return "key-5-counted", "One too many is counted from N = 2 on, as if key 5 could stay put"
    return None


def _shifted(counts: Counts) -> tuple[str, str] | None:
    if all((counts[length] - exact(length + 1)) % MODULUS == 0 for length in counts if length > 1):
        return "n-as-moves", "It takes N for the number of moves, but N counts digits"
    if all((counts[length] - exact(length - 1)) % MODULUS == 0 for length in counts if length > 2):
        return "digit-short", "It counts numbers of N - 1 digits"
    return None


def _modulo(counts: Counts) -> tuple[str, str] | None:
    if all(count == exact(length) for length, count in counts.items()):
        return "no-modulo", "It prints the whole count, not the remainder modulo 1,000,000,007"
    gaps = [exact(length) - count for length, count in counts.items()]
    if all(gap % MODULUS == 0 for gap in gaps) and all(
        0 <= count < 30 * MODULUS for count in counts.values()
    ):
        return "no-final-modulo", "It takes remainders on the way, but not of the final sum"
    modulus = math.gcd(*gaps)
    if (
        sum(map(bool, gaps)) >= MIN_COUNTS
        and 0 <= min(counts.values()) <= max(counts.values()) < modulus
    ):
        for likely in (modulus // 2**power for power in range(3, -1, -1)):
            if modulus % likely == 0 and max(counts.values()) < likely and likely != 2**32:
                return "wrong-modulus", f"It takes remainders modulo {likely:,}, not 1,000,000,007"
    return None


def _overflow(counts: Counts) -> tuple[str, str] | None:
    for step, final in product(ADDINGS, repeat=2):
        if _is_like(
            counts, (final.total(_ways(step, length)) for length in range(1, max(counts) + 1))
        ):
            kinds = [adding for adding in (step, final) if adding.type != "whole"]
            if not kinds:
                continue
            if step.reduces == "never":
                held = f"a {TYPES[kinds[0].type]} integer" if TYPES[kinds[0].type] else "a float"
                return "overflow", f"It takes no remainder on the way, and a count outgrows {held}"
            if TYPES[kinds[0].type]:
                bits = TYPES[kinds[0].type]
                return "overflow", f"A sum overflows a {bits} integer before its remainder is taken"
    return None


@functools.lru_cache(4096)
def _ways(step: Adding, length: int) -> list[int]:
    """Asked for each length in turn, so the one before is still cached."""
    if length == 1:
        return [1] * len(KEYS)
    before = _ways(step, length - 1)
    return [step.total(before[int(to)] for to in MOVES[key]) for key in KEYS]


def _remainder(value: int) -> int:
    """With the sign of the value, as in C, Java and Rust."""
    return value % MODULUS if value >= 0 else -(-value % MODULUS)


def _other_moves(counts: Counts) -> tuple[str, str] | None:
    """The keypad is symmetric, so several tables give the same counts."""
    small = {length: count for length, count in counts.items() if 1 < length <= 60}
    if len(small) < MIN_COUNTS:
        return None
    fits = [
        words
        for words, moves in _edited_tables()
        if _is_like(small, exact_counts(table_of(moves)), up_to_modulo=True)
    ]
    if fits:
        shown = fits if len(fits) <= MAX_MOVES_NAMED else [*fits[:MAX_MOVES_NAMED], "the like"]
        sentence = f"Its counts are those of a keypad with a wrong move ({listed(shown, 'or')})"
        return "wrong-move", sentence
    return None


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
        if move[0] < move[1]:
            yield f"{spoken(move)} added both ways", KNIGHT_MOVES | {move, move[::-1]}
    yield "key 0 left out", frozenset(move for move in KNIGHT_MOVES if "0" not in move)
