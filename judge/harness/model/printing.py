"""Which statement of a program printed each part of its output."""

from __future__ import annotations

from typing import NamedTuple


class Piece(NamedTuple):
    line: int | None  # This is the statement's line in the source, if it is known.
    text: bytes


class Printing(NamedTuple):
    """It is about the failure that a report shows. Its line ends are all plain newlines."""

    pieces: list[Piece]
    has_several_statements: bool
    first_wrong: int | None  # This statement wrote the first wrong byte.
    is_cut_short: bool  # No byte is wrong but some are missing, so `first_wrong` wrote last.
    needless: tuple[int, ...] = ()  # Every case passes without what these statements print.

    def writer_of(self, offset: int) -> int | None:
        """Past the end of the output, it is the statement that wrote last."""
        line = None
        for line, text in self.pieces:
            offset -= len(text)
            if offset < 0:
                return line
        return line

    def writers_of_lines(self, first: int, count: int) -> list[list[int]]:
        """For some lines of the output, counted from 1, the statements that wrote each."""
        writers: list[list[int]] = [[] for _ in range(count)]
        number = 1
        for line, text in self.pieces:
            last = number + text.removesuffix(b"\n").count(b"\n")
            for each in range(max(first, number), min(last + 1, first + count)):
                if line and line not in writers[each - first]:
                    writers[each - first].append(line)
            number += text.count(b"\n")
        return writers
