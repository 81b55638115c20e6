"""Text from outside, made safe and short enough to show."""

from collections.abc import Sequence
from typing import AnyStr

NAMED_ESCAPES = {"\t": "\\t", "\n": "\\n", "\r": "\\r"}
BAD_BYTES = range(0xDC80, 0xDD00)  # "surrogateescape" puts bytes that are not UTF-8 here.
QUOTED_WIDTH = 44


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def split_lines(data: bytes) -> list[str]:
    """The lines, split at LF, CRLF and CR as dredd does, without their ends."""
    return [decode(line) for line in data.splitlines()]


def escape(character: str) -> str:
    code = ord(character)
    if code in BAD_BYTES or code < 0x80:
        return NAMED_ESCAPES.get(character, f"\\x{code & 0xFF:02x}")
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def printable(text: str) -> str:
    """One line, in which all that a terminal would hide or obey is spelt out."""
    return "".join(each if each.isprintable() else escape(each) for each in text)


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."


def one_line(text: str) -> str:
    """Another program's words, to stand inside a message of one line."""
    return shortened(printable(" ".join(text[:1000].split())), 160)


def quoted(text: str) -> str:
    return f"`{shortened(printable(text[: QUOTED_WIDTH + 1]), QUOTED_WIDTH)}`"


def quoted_input(data: bytes) -> str:
    return quoted(decode(data[: 4 * QUOTED_WIDTH]).removesuffix("\n")) if data else "empty input"


def printable_lines(text: str) -> list[str]:
    lines = text.replace("\r\n", "\n").rstrip("\n").split("\n") if text else []
    return [printable(line.expandtabs()) for line in lines]


def first_few(lines: list[str], count: int) -> list[str]:
    return [*lines[:count], "..."] if len(lines) > count else lines


def last_few(lines: list[str], count: int) -> list[str]:
    return ["...", *lines[-count:]] if len(lines) > count else lines


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def a_few(items: Sequence[str], max_items: int = 3) -> str:
    return ", ".join(map(quoted, items[:max_items])) + (
        " and more" if len(items) > max_items else ""
    )


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def common_length(left: AnyStr, right: AnyStr) -> int:
    """The length of the longest shared start, by bisection so that the work is done in C."""
    low, high = 0, min(len(left), len(right))
    while low < high:
        middle = (low + high + 1) // 2
        if left[low:middle] == right[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low


def line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
