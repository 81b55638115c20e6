"""Counts the lines that are missing or extra, in bounded time and memory."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import TextIO

from harness.text import a_few, counted

MOST_LINES = 1_000_000
MOST_UNMATCHED = 220_000
LONGEST_LINE = 4096
MOST_CHARACTERS = 8 << 20


def tally_hint(expected: TextIO, actual: TextIO, *, of_numbers: bool) -> str:
    """The streams start at the same line, and all before it is equal."""
    balance: dict[str, int] = {}  # above 0: missing; below 0: extra
    rows = zip_longest(_lines(expected), _lines(actual))
    read = unequal = held = 0
    for due, got in islice(rows, MOST_LINES):
        read += 1
        if due == got:
            continue
        unequal += 1
        for line, change in ((due, 1), (got, -1)):
            if line is not None:
                held += _add(balance, line, change)
        if len(balance) > MOST_UNMATCHED or held > MOST_CHARACTERS:
            break
    if any(len(line) >= LONGEST_LINE for line in balance):
        return "A line that differs is thousands of characters long."
    if next(rows, None):
        return f"Of the next {read:,} lines, {unequal:,} differ; the rest were not examined."
    of_numbers = of_numbers and all(line.isdigit() for line in balance if line)
    return _summary(balance, "number" if of_numbers else "line")


def _lines(stream: TextIO) -> Iterator[str]:
    while line := stream.readline(LONGEST_LINE):
        yield line if len(line) == LONGEST_LINE else line.strip()


def _add(balance: dict[str, int], line: str, change: int) -> int:
    """Returns how many more characters the balance now holds."""
    before = balance.pop(line, 0)
    if before + change:
        balance[line] = before + change
    return len(line) * (bool(before + change) - bool(before))


def _summary(balance: dict[str, int], noun: str) -> str:
    blanks = balance.pop("", 0)
    parts = []
    for word, sign in (("missing", 1), ("extra", -1)):
        if total := sum(abs(count) for count in balance.values() if count * sign > 0):
            examples = list(islice((line for line in balance if balance[line] * sign > 0), 4))
            verb = "is" if total == 1 else "are"
            parts.append(f"{counted(total, noun)} {verb} {word} ({a_few(examples)})")
    if blanks:
        verb = "is" if abs(blanks) == 1 else "are"
        parts.append(
            f"{counted(abs(blanks), 'blank line')} {verb} {'missing' if blanks > 0 else 'extra'}"
        )
    if not parts:
        return f"The right {noun}s are all there, but not each on its right line."
    return "In this case " + ", and ".join(parts) + "."
