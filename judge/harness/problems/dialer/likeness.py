"""Whether an output or a source looks like a Knight's Dialer's, right or wrong."""

from __future__ import annotations

import re

from harness.problems.keypad import KNIGHT_MOVES

STUDIED_BYTES = 16 << 10
# Other challenges share any one of these, so a source needs two.
SIGNS = (
    *(rb"knight", rb"dial", rb"hops", rb"(key|num)pad"),
    rb"\b(0\W*3\W*9|3\W*9\W*0|9\W*3\W*0)\b",  # the moves from key 4
    rb"\b(0\W*1\W*7|1\W*7\W*0|7\W*1\W*0)\b",  # the moves from key 6
    rb"\b2\W*7\W*9\W+3\W*4\W*8\b|\b7\W*9\W+4\W*8\b",  # those from keys 2 and 3
    rb"\b7\W*8\W*9\W+(none\W+|1\W+)?0\b",  # the bottom of the keypad
    rb"-2, ?-1\b",  # a knight's step
)


def looks_dialled(output: bytes, min_digits: int = 3) -> bool:
    """A third of its numbers follow a knight's moves. By chance, one in twenty would."""
    lines = output[:STUDIED_BYTES].decode("latin-1").splitlines()
    pattern = f"[0-9]{{{min_digits},}}"
    # `6 0 4` and `[6, 0, 4]` are each one number.
    found = (
        re.findall(pattern, line) or re.findall(pattern, re.sub("[^0-9]", "", line))
        for line in lines
    )
    numbers = [number for on_line in found for number in on_line]
    dialled = sum(all(a + b in KNIGHT_MOVES for a, b in zip(n, n[1:])) for n in numbers)
    return dialled > 0 and 3 * dialled >= len(numbers)


def looks_like_a_dialer(source: bytes) -> bool:
    return sum(bool(re.search(sign, source, re.IGNORECASE)) for sign in SIGNS) >= 2
