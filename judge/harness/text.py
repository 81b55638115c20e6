"""Text from outside, made safe and short enough to show."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence

NAMED_ESCAPES = {"\t": "\\t", "\n": "\\n", "\r": "\\r"}
BAD_BYTES = range(0xDC80, 0xDD00)  # where "surrogateescape" puts bytes that are not UTF-8
QUOTED_WIDTH = 44
BOLD, RED, GREEN = "1", "31", "32"


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def escape(character: str) -> str:
    code = ord(character)
    if code in BAD_BYTES or code < 0x80:
        return NAMED_ESCAPES.get(character, f"\\x{code & 0xFF:02x}")
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def printable(text: str) -> str:
    """One line, in which all that a terminal would hide or obey is spelt out."""
    return "".join(each if each.isprintable() else escape(each) for each in text)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def one_line(text: str) -> str:
    """Another program's words, to stand inside a message of one line."""
    return shortened(" ".join(text.split()), 160)


def quoted(text: str) -> str:
    return f"`{shortened(printable(text[: QUOTED_WIDTH + 1]), QUOTED_WIDTH)}`"


def printable_lines(text: str) -> list[str]:
    lines = text.replace("\r\n", "\n").rstrip("\n").split("\n") if text else []
    return [printable(line.expandtabs()) for line in lines]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def a_few(items: Sequence[str], most: int = 3) -> str:
    return ", ".join(map(quoted, items[:most])) + (", ..." if len(items) > most else "")


def painted(text: str, colour: str) -> str:
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return f"\x1b[{colour}m{text}\x1b[0m" if wanted and os.environ.get("TERM") != "dumb" else text
