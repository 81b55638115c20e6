"""dredd's comparison of two outputs.

`plain_verdict` is the rule. `compare` gives the same verdict on outputs of any size, and is tested
against it. It works on large blocks, in three passes that each start where the bytes first differ:
as bytes, as text with any line end, and as text without white space or case.
"""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple, TextIO

from harness.errors import JudgeError
from harness.model.results import OUTPUT_FORMAT_ERROR, SUCCESS, WRONG_ANSWER, Difference, Verdict
from harness.text import common_length


def plain_verdict(expected: str, actual: str) -> Verdict:
    # LF, CRLF and CR all end a line, and a line keeps its end.
    wanted = io.StringIO(expected, newline=None).readlines()
    printed = io.StringIO(actual, newline=None).readlines()
    if wanted == printed:
        return SUCCESS
    if len(wanted) != len(printed):
        return WRONG_ANSWER
    for left, right in zip(wanted, printed):
        if "".join(left.split()).lower() != "".join(right.split()).lower():
            return WRONG_ANSWER
    return OUTPUT_FORMAT_ERROR  # The lines differ, but only in white space or case.


BLOCK = 128 << 10  # Two of them stay in the processor's cache.
CONTEXT_LINES = 2
WIDE_SPACES = "\u1680\u2028\u2029\u202f\u205f\u3000"
# All that str.isspace() accepts but LF, as a table for str.translate() to delete.
WHITE_SPACE = dict.fromkeys(
    [*b"\t\v\f\r\x1c\x1d\x1e\x1f \x85\xa0", *range(0x2000, 0x200B), *map(ord, WIDE_SPACES)]
)


def compare(expected: BinaryIO, actual: BinaryIO, *, cut: bool = False) -> Difference | None:
    """How the outputs differ, or None. `cut` says that `actual` is only the start of one."""
    offset = first_unequal_byte(expected, actual)
    if offset is None:
        return None
    start = _line_start_before(expected, offset)
    first = _first_unequal_line(_blocks(expected, start), _blocks(actual, start))
    if first is None:
        return None
    beyond_format = _first_unequal_line(
        map(squeezed, _with_last_line_ended(_blocks(expected, start))),
        map(
            squeezed,
            _blocks(actual, start) if cut else _with_last_line_ended(_blocks(actual, start)),
        ),
    )
    if cut and (beyond_format is None or beyond_format.actual_ran_out):
        raise JudgeError("the output is nearly all white space, and too long to keep and judge")
    if beyond_format is None:
        return Difference(OUTPUT_FORMAT_ERROR, start, first.line, first.line)
    return Difference(WRONG_ANSWER, start, first.line, beyond_format.line)


def squeezed(text: str) -> str:
    """The text without case, and without white space other than line ends."""
    return text.translate(WHITE_SPACE).lower()


def text_from(file: BinaryIO, offset: int) -> TextIO:
    """The file as dredd reads it, except that bad bytes are kept. Closing this leaves it open."""
    os.lseek(file.fileno(), offset, os.SEEK_SET)
    return open(file.fileno(), encoding="utf-8", errors="surrogateescape", closefd=False)


def lines_before(file: BinaryIO, offset: int, first: int = 0) -> int:
    """The line ends from the offset `first` up to `offset`."""
    lines = 0
    for start in range(first, offset, BLOCK):
        size = min(BLOCK, offset - start)
        # The extra byte shows a CRLF that is cut in two.
        block = os.pread(file.fileno(), size + 1, start)
        lines += block.count(b"\n", 0, size)
        if b"\r" in block:
            lines += block.count(b"\r", 0, size) - block.count(b"\r\n")
    return lines


class _Mismatch(NamedTuple):
    line: int
    actual_ran_out: bool


def first_unequal_byte(expected: BinaryIO, actual: BinaryIO) -> int | None:
    offset = 0
    while True:
        left = os.pread(expected.fileno(), BLOCK, offset)
        right = os.pread(actual.fileno(), BLOCK, offset)
        if left != right:
            return offset + common_length(left, right)
        if not left:
            return None
        offset += len(left)


def _line_start_before(file: BinaryIO, offset: int) -> int:
    """The offset of a line's start, far enough back to leave some lines of context."""
    wanted = CONTEXT_LINES + 1
    while offset > 0:
        start = max(0, offset - BLOCK)
        before, *lines = os.pread(file.fileno(), offset - start, start).rsplit(b"\n", wanted)
        if len(lines) == wanted:
            return start + len(before) + 1
        offset, wanted = start, wanted - len(lines)
    return 0


def _blocks(file: BinaryIO, offset: int) -> Iterator[str]:
    with text_from(file, offset) as text:
        # Ending at a line's end keeps a word whole, which lower() needs for a Greek sigma.
        while block := text.read(BLOCK) + text.readline(BLOCK):
            yield block


def _with_last_line_ended(blocks: Iterator[str]) -> Iterator[str]:
    block = "\n"
    for block in blocks:
        yield block
    if not block.endswith("\n"):
        yield "\n"


def _first_unequal_line(expected: Iterator[str], actual: Iterator[str]) -> _Mismatch | None:
    expected, actual = filter(None, expected), filter(None, actual)
    left = right = ""
    line = 0
    while True:
        left, right = left or next(expected, ""), right or next(actual, "")
        if not left and not right:
            return None
        shared = common_length(left, right)
        if not shared:
            return _Mismatch(line, actual_ran_out=not right)
        line += left.count("\n", 0, shared)
        left, right = left[shared:], right[shared:]
