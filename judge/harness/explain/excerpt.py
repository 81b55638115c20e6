"""The lines around a difference, expected beside actual, with nothing left invisible."""

from __future__ import annotations

from typing import NamedTuple, TextIO

from harness.dredd.compare import common_length
from harness.text import escape

PIECE = 4096  # a line can be endless, so it is read in pieces
COLUMN = 32
LEAD_IN = 8  # characters shown before the difference in a long line
END = "(end of output)"
SPACE = "\N{MIDDLE DOT}"


class Row(NamedTuple):
    """Each side has its line end, if it has one, and is empty past the end of its output."""

    expected: str
    actual: str
    starts_midway: bool = False


def read_rows(expected: TextIO, actual: TextIO, skip: int, most: int) -> list[Row]:
    """After `skip` lines, up to `most` rows; the last may be the one where both sides end."""
    for stream in (expected, actual):
        for _ in range(skip):
            _skip_rest(stream, stream.readline(PIECE))
    rows: list[Row] = []
    while len(rows) < most:
        row = _read_row(expected, actual)
        if not row.expected and not row.actual:
            break
        rows.append(row)
    return rows


def shown(row: Row) -> tuple[str, str]:
    """The two cells, which look different whenever the lines are."""
    differs = row.expected != row.actual
    same = common_length(row.expected, row.actual) if differs else 0
    # Letters of different alphabets can look alike.
    ascii_only = (
        differs and not (row.expected[same : same + 1] + row.actual[same : same + 1]).isascii()
    )

    def visible(character: str) -> str:
        if character == " " and differs:
            return SPACE
        if character == "\\" and differs:
            return "\\\\"
        plain = character.isascii() or not (ascii_only or character == SPACE)
        return character if plain and character.isprintable() else escape(character)

    shared = "".join(map(visible, row.expected[:same]))
    if row.starts_midway or len(shared) > COLUMN // 2 + LEAD_IN // 2:
        shared = "..." + shared[-LEAD_IN:]

    def cell(line: str) -> str:
        if not row.starts_midway and line in ("", "\n"):
            return "(blank line)" if line else END
        text = shared + "".join(map(visible, line[same : same + COLUMN + 1].removesuffix("\n")))
        if len(text) > COLUMN:
            return text[: COLUMN - 3] + "..."
        return text if line.endswith("\n") or not differs else f"{text} (no newline)"

    return cell(row.expected), cell(row.actual)


def _read_row(expected: TextIO, actual: TextIO) -> Row:
    row = Row(expected.readline(PIECE), actual.readline(PIECE))
    while row.expected == row.actual and _goes_on(row.expected):
        row = Row(expected.readline(PIECE), actual.readline(PIECE), starts_midway=True)
    more = (_skip_rest(expected, row.expected), _skip_rest(actual, row.actual))
    return Row(row.expected + more[0], row.actual + more[1], row.starts_midway)


def _goes_on(piece: str) -> bool:
    return len(piece) == PIECE and not piece.endswith("\n")


def _skip_rest(stream: TextIO, piece: str) -> str:
    """Moves to the next line, and returns the piece that follows `piece` in this one."""
    following = piece = stream.readline(PIECE) if _goes_on(piece) else ""
    while _goes_on(piece):
        piece = stream.readline(PIECE)
    return following
