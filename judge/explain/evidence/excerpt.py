"""Reads the lines around a difference, from the expected output and from the actual one."""

from __future__ import annotations

from typing import BinaryIO, TextIO

from explain.model.knowledge import Knowledge
from explain.model.printing import Printing, pieces_by_line
from harness.dredd.compare import CONTEXT_LINES, lines_before, text_from
from harness.model.findings import ComparedLine, Excerpt
from harness.model.outcome import Difference, Trial

PIECE = 4096  # A line can be endless, so it is read in pieces.


def excerpt_of(
    failed: Trial,
    difference: Difference,
    output: BinaryIO,
    problem: Knowledge,
    printing: Printing | None,
) -> Excerpt:
    before = min(CONTEXT_LINES, difference.line)
    line = wrong_line(difference, output)
    with failed.outcome.case.expected.open("rb", buffering=0) as expected:
        skip, count = difference.line - before, before + 1 + CONTEXT_LINES
        compared = read_compared(expected, output, difference.start, skip, count)
    writers = _writers(printing, line - before, len(compared))
    return Excerpt(line - before, line, problem.place(failed.input, line), compared, writers)


def wrong_line(difference: Difference, output: BinaryIO) -> int:
    """The line that earns the verdict, counted from 1."""
    return 1 + lines_before(output, difference.start) + difference.line


def _writers(printing: Printing | None, first: int, count: int) -> tuple[list[int], ...]:
    """For each line, the statements that printed it, if the source has several."""
    if not printing or not printing.has_several_statements:
        return ()
    writers: list[list[int]] = [[] for _ in range(count)]
    for lines, pieces in zip(writers, pieces_by_line(printing.pieces)[first - 1 :]):
        lines += dict.fromkeys(piece.line for piece in pieces if piece.line)
    return tuple(writers)


def read_compared(
    expected: BinaryIO, actual: BinaryIO, start: int, skip: int, max_lines: int
) -> list[ComparedLine]:
    """The lines of both outputs, from `skip` lines past the offset `start`. One may end sooner."""
    compared: list[ComparedLine] = []
    with text_from(expected, start) as left, text_from(actual, start) as right:
        for stream in (left, right):
            for _ in range(skip):
                _skip_rest(stream, stream.readline(PIECE))
        while len(compared) < max_lines and any((both := _read_both(left, right))[:2]):
            compared.append(both)
    return compared


def _read_both(expected: TextIO, actual: TextIO) -> ComparedLine:
    both = ComparedLine(expected.readline(PIECE), actual.readline(PIECE))
    while both.expected == both.actual and _goes_on(both.expected):
        both = ComparedLine(expected.readline(PIECE), actual.readline(PIECE), starts_midway=True)
    more = (_skip_rest(expected, both.expected), _skip_rest(actual, both.actual))
    return ComparedLine(both.expected + more[0], both.actual + more[1], both.starts_midway)


def _goes_on(piece: str) -> bool:
    return len(piece) == PIECE and not piece.endswith("\n")


def _skip_rest(stream: TextIO, piece: str) -> str:
    """Moves to the next line, and returns the piece that follows `piece` in this one."""
    following = piece = stream.readline(PIECE) if _goes_on(piece) else ""
    while _goes_on(piece):
        piece = stream.readline(PIECE)
    return following
