"""Ways to read what a program printed, and what its runtime reported."""

from __future__ import annotations

import re
from typing import NamedTuple

from harness.model.results import WRONG_ANSWER, RecordedRun
from harness.text import decode

ADDRESS = rb"(?:0x|@)[0-9a-f]{6,16}\b"


class Diagnostic(NamedTuple):
    """What a runtime or a compiler reported."""

    kind: str
    words: str  # These are a beginner's words for it.
    message: str  # These are the runtime's own words.
    line: int | None
    start: int = 0  # The runtime's report begins at this offset of standard error.


class Piece(NamedTuple):
    line: int | None  # This is the statement's line in the source, if it is known.
    text: bytes
    entries: int = 0  # This many entries of the log of steps come before it.


class Printing(NamedTuple):
    """Who printed the failure that a report shows. Its line ends are all plain newlines."""

    pieces: list[Piece]
    has_several_statements: bool = False
    first_wrong: int | None = None  # This statement wrote the first wrong byte.
    is_cut_short: bool = False  # No byte is wrong but some are missing, so that one wrote last.


def pieces_by_line(pieces: list[Piece]) -> list[list[Piece]]:
    """For each line of the output, the pieces that make it up."""
    lines: list[list[Piece]] = [[]]
    for piece in pieces:
        for text in piece.text.splitlines(keepends=True):
            lines[-1].append(piece._replace(text=text))
            if text.endswith(b"\n"):
                lines.append([])
    return lines if lines[-1] else lines[:-1]


def plain_line_ends(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def stripped_lines(text: str) -> list[str]:
    """The lines without the spaces around each, which have hints of their own."""
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []
    return [line.strip(" ") for line in lines]


def filled_lines(data: bytes) -> list[str]:
    return list(filter(None, stripped_lines(decode(data))))


def not_blank(data: bytes) -> list[bytes]:
    """The lines as they are, without those that hold only white space."""
    return list(filter(bytes.strip, data.splitlines()))


def without_addresses(printed: bytes) -> bytes:
    """The output without the addresses of objects, which change with each run."""
    return re.sub(ADDRESS, b"", printed)


def differs_only_in_blank_lines(recorded: RecordedRun) -> bool:
    if recorded.graded.verdict != WRONG_ANSWER or not recorded.is_whole:
        return False
    lines = not_blank(recorded.printed)
    return bool(lines) and lines == not_blank(recorded.expected)
