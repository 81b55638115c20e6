"""Finds where an input splits into records, by running a program on its halves.

An input splits at a line if the program, given each half by itself, prints the two halves of its
output, and reads past the end of neither. The judge knows no input's format, so it only proposes a
cut, and this test confirms it.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import takewhile, zip_longest
from typing import NamedTuple

from explain.outputs import not_blank

NO_RESULT = "no result"  # It stands for the crash of a run that was stopped, or not made.
NUMBERED = rb"(\D*)(\d{1,9})"


class Behaviour(NamedTuple):
    printed: bytes
    crash: object = None  # Two runs that are equal in this have crashed in the same way.


class Part(NamedTuple):
    """An input, and what the program did with it."""

    data: bytes
    lines: list[bytes]  # It has no blank lines, and no running numbers.
    crash: object


class Framing(NamedTuple):
    """The lines that hold the records, and what each half needs around its share of them."""

    records: int  # The first line gives this count. It is 0 if there is no such line.
    body: list[bytes]
    closing: bytes  # This is a line such as `0 0`, or nothing.

    def input_of(self, start: int, end: int, records: int) -> bytes:
        opening = b"%d\n" % records if self.records else b""
        return opening + b"".join(self.body[start:end]) + self.closing


class Cut(NamedTuple):
    line: int  # This many lines of the body come before it.
    records: int  # If the input has a count, this many records come before it.
    first: Part
    second: Part


class Splitter:
    def __init__(
        self,
        data: bytes,
        whole: Behaviour,
        expected: bytes,
        run: Callable[[bytes], Behaviour | None],
    ) -> None:
        # `run` gives None for a run that shows nothing, and once no more may be made.
        self._run, self._label = run, _running_label(expected, whole.printed)
        self.expected = self._lines(expected)
        self.whole = Part(data, self._lines(whole.printed), whole.crash)
        self._parts = {data: self.whole}
        # A crash may have lost what was printed, so the expected lines stand in for the rest.
        self._known = self.whole.lines
        if whole.crash:
            self._known = self.whole.lines + self.expected[len(self.whole.lines) :]

    def part(self, data: bytes) -> Part:
        if data not in self._parts:
            behaviour = self._run(data) or Behaviour(b"", NO_RESULT)
            self._parts[data] = Part(data, self._lines(behaviour.printed), behaviour.crash)
        return self._parts[data]

    def framings(self) -> list[Framing]:
        """The ways in which the input may be built, the likeliest first."""
        lines = self.whole.data.splitlines(keepends=True)
        if len(lines) < 2 or len(self._known) < 2:
            return []
        if not re.fullmatch(rb"\s*\d{1,9}\s*", lines[0]) or not 1 < int(lines[0]) < len(lines):
            return [self._without_a_count(lines)]
        counted = Framing(int(lines[0]), lines[1:], b"")
        only_one = self.part(counted.input_of(0, len(lines), 1))
        if self._is_a_good_start(only_one):
            return [counted]
        return [self._without_a_count(lines), counted]

    def cut_at(self, framing: Framing, line: int, count: int = 0) -> Cut | None:
        """The cut at a line, if the input splits there. `count` records may be known to precede."""
        for records in [count] if count else self._records_before(framing, line):
            first = self.part(framing.input_of(0, line, records))
            if not self._is_a_good_start(first) and not self.has_the_same_crash(first):
                continue
            second = self.part(framing.input_of(line, len(framing.body), framing.records - records))
            is_the_rest = self._is_the_rest(second, first)
            if is_the_rest and self.ends(framing, first) and self.ends(framing, second):
                return Cut(line, records, first, second)
        return None

    def ends(self, framing: Framing, part: Part) -> bool:
        """Whether the program is done with a part at its end, and does not read on.

        Buffering hides how far it reads, but what it has printed must stay if more input follows.
        """
        if part.crash:
            return True
        paddings = [b"".join(framing.body) + framing.closing]
        if framing.records:  # It ignores all that follows, so a second try costs no record.
            paddings.append(b"".join(reversed(framing.body)))
        for padding in paddings:
            padded = self.part(part.data.removesuffix(b"\n") + b"\n" + padding)
            shown = part.lines[: len(padded.lines)] if padded.crash else part.lines
            if padded.crash == NO_RESULT or padded.lines[: len(shown)] != shown:
                return False
        return True

    def holds_in_another_order(self, framing: Framing, cut: Cut) -> bool:
        """Whether the halves print the same with the first between two copies of the second.

        Half a record can give a short answer by chance, but seldom when more input follows it.
        """
        first = b"".join(framing.body[: cut.line])
        second = b"".join(framing.body[cut.line :]).removesuffix(b"\n") + b"\n"
        mixed = framing._replace(body=[second, first, second])
        behaviour = self.part(mixed.input_of(0, 3, 2 * framing.records - cut.records))
        return (
            not behaviour.crash
            and behaviour.lines == cut.second.lines + cut.first.lines + cut.second.lines
        )

    def makes_the_rest_right(self, cut: Cut) -> bool:
        return cut.second.lines == self.expected[len(cut.first.lines) :]

    def remembers(self, framing: Framing, cut: Cut, last_line: int) -> bool:
        """Whether the first half changes what the program prints for some lines after it.

        The expected answer may then need that half too, as `has 1` needs `add 1`.
        """
        if framing.records not in (0, len(framing.body)):  # A record then has several lines.
            return False
        lines = [line.removesuffix(b"\n") + b"\n" for line in framing.body]
        first, record = lines[: cut.line], lines[cut.line : last_line]
        answer = self._run_on(framing, record).lines
        # Backwards, a question comes before the lines that it needs. The record follows, so that
        # no value is left over from a read that fails.
        for probe in (record, record[-1:] + record, first[::-1] + record):
            alone, after = (self._run_on(framing, x) for x in (probe, first + probe))
            apart = cut.first.lines + alone.lines
            if alone.crash or after.crash or len(after.lines) != len(apart):
                continue  # Two records that only merge into one give fewer lines.
            if alone.lines[-len(answer) :] != answer:
                continue  # It has lost its place among the lines, so they were no input.
            if after.lines != apart:
                return True
        return False

    def _run_on(self, framing: Framing, lines: list[bytes]) -> Part:
        return self.part(framing._replace(body=lines).input_of(0, len(lines), len(lines)))

    def starts(self, framing: Framing, line: int) -> list[Part]:
        """Runs on the input up to a line, which may lie inside a record."""
        counts = {framing.records, _records_if_equal(framing, line) or framing.records}
        return [self.part(framing.input_of(0, line, count)) for count in counts]

    def lines_reached(self, framing: Framing, line: int) -> int:
        """How many lines of the whole output the input up to a line gives."""
        return max(_shared_lines(part.lines, self._known) for part in self.starts(framing, line))

    def has_the_same_crash(self, part: Part) -> bool:
        return bool(part.crash) and (part.crash, part.lines) == (self.whole.crash, self.whole.lines)

    def _is_a_good_start(self, part: Part) -> bool:
        size = len(part.lines)
        return not part.crash and 0 < size < len(self._known) and part.lines == self._known[:size]

    def _is_the_rest(self, second: Part, first: Part) -> bool:
        """Whether the second half, run by itself, does what is left after the first."""
        done = len(first.lines)
        if first.crash:  # The program never came to the second half, so only the answer can tell.
            return bool(second.lines) and second.lines[0] in self.expected[done + 1 :]
        if second.crash:
            return second.crash == self.whole.crash
        return _prints_the_rest(second.lines, self._known[done:], self.expected[done:])

    def _records_before(self, framing: Framing, line: int) -> list[int]:
        """The counts to try: that for records of equal size, and that for answers of equal size.

        The latter is one too many if a record past the end has printed its answer by chance.
        """
        if not framing.records:
            return [0]
        by_output = round(framing.records * self.lines_reached(framing, line) / len(self._known))
        counts = dict.fromkeys((_records_if_equal(framing, line), by_output, by_output - 1))
        return [count for count in counts if 0 < count < framing.records]

    def _without_a_count(self, lines: list[bytes]) -> Framing:
        """The lines, apart from a closing one, after which the program ignores everything."""
        blank = len(list(takewhile(bytes.isspace, reversed(lines))))
        body, closing = lines[: -1 - blank], b"".join(lines[-1 - blank :])
        if self.part(closing) == Part(closing, [], None):
            twice = self.part(self.whole.data.rstrip(b"\n") + b"\n" + self.whole.data)
            if (twice.lines, twice.crash) == (self.whole.lines, self.whole.crash):
                return Framing(0, body, closing)
        return Framing(0, lines, b"")

    def _lines(self, output: bytes) -> list[bytes]:
        if self._label is not None:
            output = re.sub(rb"(?m)^(%s)\d+" % re.escape(self._label), rb"\1#", output)
        return not_blank(output)


def _prints_the_rest(alone: list[bytes], in_place: list[bytes], expected: list[bytes]) -> bool:
    if not alone or len(alone) not in (len(in_place), len(expected)):
        return False
    if alone[0] != in_place[0]:
        # It must then be right by itself. In its place, something was left over from before.
        return alone[:1] == expected[:1]
    # It starts as it did in its place. Each later line must be as it was there, or be right.
    for line, line_in_place, right_line in zip_longest(alone, in_place, expected):
        if line is not None and line not in (line_in_place, right_line):
            return False
    return True


def _running_label(expected: bytes, printed: bytes) -> bytes | None:
    """The text before a number that counts the answers in both outputs, as `Case ` in `Case 3:`."""
    first_line = expected.lstrip(b"\r\n").partition(b"\n")[0]
    found = re.match(NUMBERED, first_line)
    if not found or first_line.strip().isdigit():
        return None
    label, start = found[1], int(found[2])
    for output, at_least in ((expected, 2), (printed, 0)):
        numbers = list(map(int, re.findall(rb"(?m)^%s(\d{1,9})" % re.escape(label), output)))
        if numbers != list(range(start, start + max(at_least, len(numbers)))):
            return None
    return label


def _records_if_equal(framing: Framing, line: int) -> int:
    """How many records come before a line, if all can have the same size. Otherwise it is 0."""
    if not framing.records or len(framing.body) % framing.records:
        return 0
    records, rest = divmod(line, len(framing.body) // framing.records)
    return 0 if rest else records


def _shared_lines(left: list[bytes], right: list[bytes]) -> int:
    unequal = (index for index, (one, other) in enumerate(zip(left, right)) if one != other)
    return next(unequal, min(len(left), len(right)))
