"""Whether an output or a source looks like a Knight's Dialer's, right or wrong."""

from __future__ import annotations

import re

from harness.model.outcome import Results, Trial
from harness.model.source import Source
from harness.problems.dialer import KNIGHT_MOVES, Pair

READ_BYTES = 16 << 10
LONG_NUMBER = "[0-9]{3,}"
# Other challenges share any one of these, so a source needs two.
SIGNS = (
    *(rb"knight", rb"dial", rb"hops", rb"(key|num)pad"),
    rb"\b(0\W*3\W*9|3\W*9\W*0|9\W*3\W*0)\b",  # These are the moves from key 4.
    rb"\b(0\W*1\W*7|1\W*7\W*0|7\W*1\W*0)\b",  # These are the moves from key 6.
    rb"\b2\W*7\W*9\W+3\W*4\W*8\b|\b7\W*9\W+4\W*8\b",  # These are from keys 2 and 3.
    rb"\b7\W*8\W*9\W+(none\W+|1\W+)?0\b",  # This is the bottom of the keypad.
    rb"-2, ?-1\b",  # This is a knight's step.
)


def may_be_a_dialer(source: Source | None, results: Results) -> bool:
    """Whether it has passed, or its source or its output suggests a dialer."""
    if not results.failed or (source and looks_like_a_dialer(source.content)):
        return True
    failed = results.failed.case
    right = {word for word in failed.expected[:READ_BYTES].split() if len(word) > 2}
    if right.intersection(re.findall(rb"[0-9]+", failed.printed[:READ_BYTES])):
        return True
    return any(map(_shows_dialled_numbers, (failed, *results.kept)))


def _shows_dialled_numbers(trial: Trial) -> bool:
    """Whether it prints them, even on standard error, but not in a traceback."""
    if looks_dialled(trial.printed):
        return True
    return trial.ended_normally and looks_dialled(trial.run.errors)


def looks_dialled(output: bytes) -> bool:
    """Whether a third of its longer numbers, and at least two, follow a knight's moves."""
    lines = output[:READ_BYTES].decode("latin-1").splitlines()
    # `6 0 4` and `[6, 0, 4]` are each one number.
    found = (
        re.findall(LONG_NUMBER, line) or re.findall(LONG_NUMBER, re.sub("[^0-9]", "", line))
        for line in lines
    )
    numbers = {number for on_line in found for number in on_line}
    return sum(map(_is_dialled, numbers)) >= max(2, len(numbers) / 3)


def looks_like_an_answer(output: bytes, pairs: list[Pair]) -> bool:
    """Whether two of its numbers are right for one of the pairs."""
    words = set(output.decode("latin-1").split())
    right = (word for word in words if len(word) > 1 and Pair(word[0], len(word)) in pairs)
    return sum(map(_is_dialled, right)) >= 2


def _is_dialled(number: str) -> bool:
    return all(a + b in KNIGHT_MOVES for a, b in zip(number, number[1:]))


def looks_like_a_dialer(source: bytes) -> bool:
    return sum(bool(re.search(sign, source, re.IGNORECASE)) for sign in SIGNS) >= 2
