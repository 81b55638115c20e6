"""Hints about bytes, white space and case, which apply to any challenge."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterator
from typing import BinaryIO

from harness.dredd.compare import common_length, lines_before, squeezed
from harness.encoding import first_bad_byte
from harness.explain.excerpt import PIECE, Row
from harness.text import escape

HEAD_BYTES = 64 << 10
SPACE_NAMES = {" ": "a space", "\t": "a tab", "\N{NO-BREAK SPACE}": "a no-break space"}


def byte_hints(expected: BinaryIO, actual: BinaryIO, start: int) -> Iterator[str]:
    """The two outputs are equal up to the offset `start`."""
    if (offset := first_bad_byte(actual, start)) is not None:
        byte = os.pread(actual.fileno(), 1, offset)[0]
        yield (
            f"Line {lines_before(actual, offset) + 1:,} holds the byte `\\x{byte:02x}`, which is "
            "not UTF-8. On such output dredd itself crashes, and its reply is empty."
        )
    due, head = (os.pread(file.fileno(), HEAD_BYTES, start) for file in (expected, actual))
    if not head and not start:
        yield "Nothing was printed on standard output."
    if not start and head.startswith(codecs.BOM_UTF8) and not due.startswith(codecs.BOM_UTF8):
        yield (
            "The output starts with a byte order mark, `\\ufeff`, which dredd takes for part of "
            "the first line. Write UTF-8 without one."
        )
    if b"\r\r\n" in head and b"\r\r\n" not in due:
        yield "Lines end in CR CR LF, which dredd reads as two line ends. Print only `\\n`."
    if b"\x1b" in head and b"\x1b" not in due:
        yield "The output holds terminal escapes, `\\x1b`, which dredd compares as text."


def format_hints(row: Row, line: int) -> Iterator[str]:
    """Nothing, unless the row's sides differ only in white space or case."""
    due, got = row.expected.removesuffix("\n"), row.actual.removesuffix("\n")
    if not row.expected or not row.actual or squeezed(due) != squeezed(got):
        return
    if max(len(due), len(got)) >= PIECE or row.starts_midway:
        yield f"Line {line:,} is long, and differs in white space or case."
        return
    if due.lower() != got.lower():
        yield f"Line {line:,} {_spacing(due.lower(), got.lower())}."
    if "".join(due.split()) != "".join(got.split()):
        yield f"Line {line:,} differs in upper and lower case."
    if row.expected.endswith("\n") and not row.actual.endswith("\n"):
        yield "The final newline is missing: the last line needs one too."
    if row.actual.endswith("\n") and not row.expected.endswith("\n"):
        yield "The expected output has no final newline, and yours has one."


def _spacing(due: str, got: str) -> str:
    same = common_length(due, got)
    if not got[same : same + 1].isspace():
        return f"lacks {_name(due[same])} at column {same + 1}"
    if due[same : same + 1].isspace():
        return f"has {_name(got[same])} for {_name(due[same])} at column {same + 1}"
    if not due:
        return f"should be empty, but holds {_name(got[0])}"
    if got[same:].isspace():
        return f"ends with {_name(got[same])}"
    if same == 0:
        return f"starts with {_name(got[0])}"
    return f"has {_name(got[same])} too many at column {same + 1}"


def _name(white_space: str) -> str:
    return SPACE_NAMES.get(white_space, f"the white space `{escape(white_space)}`")
