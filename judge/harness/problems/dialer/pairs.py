"""Tells whether a case is Knight's Dialer, and which pair a place in its output belongs to."""

from __future__ import annotations

import re
from itertools import islice
from typing import NamedTuple

from harness.cli.cases import Case
from harness.problems.dialer import reference
from harness.problems.dialer.reference import Pair

LARGEST_INPUT = 4 << 20
LINES_VERIFIED = 500
PAIR = re.compile(r"\s*([0-9])\s+([1-9][0-9]?)\s*")


class Layout(NamedTuple):
    pairs: list[Pair]
    line_end_bytes: int

    def lines_before(self, offset: int) -> int:
        """By arithmetic, which is quicker than reading a huge output again."""
        lines = 0
        for pair in self.pairs:
            count, width = reference.count(pair), pair.hops + self.line_end_bytes
            if offset <= count * width:
                return lines + offset // width
            offset -= count * width + self.line_end_bytes
            lines += count + 1
        return lines

    def place_of(self, line: int) -> str:
        """Where the expected output's line `line`, counted from 1, stands among the pairs."""
        for index, pair in enumerate(self.pairs):
            line -= reference.count(pair)
            if line <= 0:
                return f"in the numbers of `{pair}`"
            if line == 1 and index + 1 < len(self.pairs):
                return f"between `{pair}` and `{self.pairs[index + 1]}`"
            line -= 1
        return f"after the last pair, `{self.pairs[-1]}`"

    def output_bytes(self) -> int:
        blocks = (reference.count(pair) * (pair.hops + self.line_end_bytes) for pair in self.pairs)
        return sum(blocks) + (len(self.pairs) - 1) * self.line_end_bytes


def parse_pairs(text: str) -> list[Pair]:
    """No pairs, unless every line that is not blank is one."""
    matches = [PAIR.fullmatch(line) for line in text.splitlines() if line.strip()]
    pairs = [Pair(match[1], int(match[2])) for match in matches if match]
    return pairs if len(pairs) == len(matches) else []


def layout_of(case: Case) -> Layout | None:
    """None unless the expected output has the reference's size and first lines."""
    if case.input.stat().st_size > LARGEST_INPUT:
        return None
    pairs = parse_pairs(case.input.read_text(encoding="latin-1"))
    if not pairs:
        return None
    with case.expected.open(encoding="latin-1") as expected:
        wanted = islice(reference.lines(pairs), LINES_VERIFIED)
        if any(expected.readline(len(line) + 1).removesuffix("\n") != line for line in wanted):
            return None
    size = case.expected.stat().st_size
    for layout in (Layout(pairs, 1), Layout(pairs, 2)):
        # An editor may have dropped the last line end.
        if layout.output_bytes() - size in (0, layout.line_end_bytes):
            return layout
    return None
