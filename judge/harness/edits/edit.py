"""One small change to a source."""

from __future__ import annotations

from typing import NamedTuple


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Edit(NamedTuple):
    cost: float  # the likeliest edits have the lowest, and are tried first
    sort: str  # all that the student is told of it, as in "a different comparison"
    place: int  # the offset that is marked
    splices: tuple[Splice, ...]

    def applied(self, text: str) -> str:
        for start, end, new in sorted(self.splices, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def offset_before(self, offset: int) -> int:
        """Where a place in the edited text was in the original."""
        for start, end, new in sorted(self.splices):
            if start <= offset < start + len(new):
                return start
            offset -= len(new) - (end - start) if offset >= start else 0
        return offset


def replacing(cost: float, sort: str, start: int, end: int, text: str) -> Edit:
    return Edit(cost, sort, start, (Splice(start, end, text),))
