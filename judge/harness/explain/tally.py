"""Counts the lines that are missing or extra, in bounded time and memory."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import BinaryIO, TextIO

from harness.dredd.compare import BLOCK, lines_before, text_from
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.problem import Failure
from harness.run.scratch import read_at, size_of
from harness.text import a_few, common_length, counted, listed

MAX_LINES = 1_000_000
MAX_UNMATCHED = 220_000
LONGEST_LINE = 4096
MAX_CHARACTERS = 8 << 20


def tally(failure: Failure, _trials: TrialRunner) -> Iterator[Hint]:
    outcome = failure.smallest.outcome
    if outcome.difference:
        with outcome.case.expected.open("rb", buffering=0) as expected:
            yield _tally(expected, failure.output, outcome.difference.start)


def _tally(expected: BinaryIO, actual: BinaryIO, start: int) -> Hint:
    """The outputs are equal up to the offset `start`. What they share at the end is left out too,
    so that one line dropped from millions is told as one."""
    shared = _shared_end(expected, actual, start)
    counts = [_line_count(file, start, size_of(file) - shared) for file in (expected, actual)]
    with text_from(expected, start) as left, text_from(actual, start) as right:
        balance = _balance(islice(_lines(left), counts[0]), islice(_lines(right), counts[1]))
    if balance is not None and all(len(line) < LONGEST_LINE for line in balance):
        return Hint("tally", _summary(balance))
    if counts[0] == counts[1]:
        return Hint("tally", "It has the right number of lines, but too much differs to count.")
    gap = counted(abs(counts[1] - counts[0]), "line")
    return Hint("tally", f"It has {gap} too {'many' if counts[1] > counts[0] else 'few'}.")


def _shared_end(expected: BinaryIO, actual: BinaryIO, start: int) -> int:
    """The bytes in the whole lines with which both end."""
    sizes = size_of(expected), size_of(actual)
    shared = whole_lines = 0
    while (length := min(BLOCK, min(sizes) - start - shared)) > 0:
        left, right = (
            read_at(file, size - shared - length, length)
            for file, size in zip((expected, actual), sizes)
        )
        same = length if left == right else common_length(left[::-1], right[::-1])
        if (line_end := left.find(b"\n", length - same)) >= 0:
            whole_lines = shared + length - line_end - 1
        if same < length:
            break
        shared += length
    return whole_lines


def _line_count(file: BinaryIO, start: int, end: int) -> int:
    is_unended = end > start and read_at(file, end - 1, 1) not in b"\r\n"
    return lines_before(file, end, start) + is_unended


def _lines(stream: TextIO) -> Iterator[str]:
    while line := stream.readline(LONGEST_LINE):
        yield line if len(line) == LONGEST_LINE else line.strip()


def _balance(expected: Iterator[str], actual: Iterator[str]) -> dict[str, int] | None:
    """Above 0 a line is missing, and below 0 extra. None if there is too much to hold."""
    balance: dict[str, int] = {}
    held = 0
    for count, (left, right) in enumerate(zip_longest(expected, actual)):
        if left != right:
            held += _add(balance, left, 1) + _add(balance, right, -1)
        if count == MAX_LINES or len(balance) > MAX_UNMATCHED or held > MAX_CHARACTERS:
            return None
    return balance


def _add(balance: dict[str, int], line: str | None, change: int) -> int:
    """Returns how many more characters the balance now holds."""
    if line is None:
        return 0
    before = balance.pop(line, 0)
    if before + change:
        balance[line] = before + change
    return len(line) * (bool(before + change) - bool(before))


def _summary(balance: dict[str, int]) -> str:
    blanks = balance.pop("", 0)
    parts = []
    for word, sign in (("missing", 1), ("extra", -1)):
        if total := sum(abs(count) for count in balance.values() if count * sign > 0):
            examples = list(islice((line for line in balance if balance[line] * sign > 0), 4))
            parts.append(f"{_are(total, 'line')} {word} ({a_few(examples)})")
    if blanks:
        parts.append(f"{_are(abs(blanks), 'blank line')} {'missing' if blanks > 0 else 'extra'}")
    if not parts:
        return "The right lines are all there, but not each in its right place."
    return f"Here {listed(parts)}."


def _are(number: int, noun: str) -> str:
    return f"{counted(number, noun)} {'is' if number == 1 else 'are'}"
