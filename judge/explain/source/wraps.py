"""Puts text around parts of a source. It adds no line, so line numbers stay as they are."""

from typing import NamedTuple


class Wrap(NamedTuple):
    start: int
    end: int
    before: str
    after: str


def wrapped(text: str, wraps: list[Wrap]) -> str:
    """The text with its wraps. Of two around the same text, the earlier one is outside."""
    insertions = []
    for order, wrap in enumerate(wraps):
        # At one offset, wraps close from the inside out, and then others open from the outside in.
        insertions.append(((wrap.end, 0, -wrap.start, -order), wrap.after))
        insertions.append(((wrap.start, 1, -wrap.end, order), wrap.before))
    parts, done = [], 0
    for (offset, *_), inserted in sorted(insertions):
        parts += [text[done:offset], inserted]
        done = offset
    return "".join(parts) + text[done:]
