"""An output, cut into the pieces that each statement printed."""

from __future__ import annotations

from typing import NamedTuple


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
