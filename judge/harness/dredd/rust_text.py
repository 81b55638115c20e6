"""Edits Rust source as text, without changing what its comments and literals mean."""

import re
from collections.abc import Iterator
from pathlib import Path

from harness.errors import JudgeError
from harness.text import escape

INDENT = "    "
# Everything in which a brace or the word `mod` means nothing.
NOT_CODE = r"""(?xs) //[^\n]*
    | /\*
    | \b[bc]?r(?P<hashes>\#*)".*?"(?P=hashes)
    | "(?:\\.|[^"\\])*"
    | '(?:\\.[^']*|[^'\\])'
    """


def masked(text: str) -> str:
    """The text with each character of its comments and literals replaced by a NUL."""
    return "".join(piece if is_code else "\0" * len(piece) for piece, is_code in _pieces(text))


def indented(text: str) -> str:
    """The text with its lines indented. A line inside a string stays as it is."""
    code = masked(text)
    return re.sub(r"(?m)^(?=.)", lambda at: "" if code[at.start() - 1] == "\0" else INDENT, text)


def as_ascii(text: str, path: Path) -> str:
    """The text in ASCII, since the course's client reads a source in the system's encoding."""
    pieces = []
    for piece, is_code in _pieces(text):
        if (is_code or piece[0] in "bcr") and (found := re.search(r"[^\0-\x7f]", piece)):
            raise JudgeError(f"{path}: `{escape(found[0])}` in a name or raw string is not ASCII")
        pieces.append(re.sub(r"[^\0-\x7f]", lambda each: f"\\u{{{ord(each[0]):x}}}", piece))
    return "".join(pieces)


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    position = 0
    while found := re.compile(NOT_CODE).search(text, position):
        end = _comment_end(text, found.start()) if found[0] == "/*" else found.end()
        yield text[position : found.start()], True
        yield text[found.start() : end], False
        position = end
    yield text[position:], True


def _comment_end(text: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(text)
