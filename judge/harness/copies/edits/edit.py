"""One small change to a source."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

MAX_PLACES = 6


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


def line_of(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def replacing(cost: float, sort: str, start: int, end: int, text: str) -> Edit:
    return Edit(cost, sort, start, (Splice(start, end, text),))


def in_several_places(cost: float, sort: str, splices: list[Splice]) -> Edit:
    sort = f"{sort} in {len(splices)} places, starting"
    return Edit(cost, sort, min(splices).start, tuple(splices))


def repeated(edits: list[Edit], text: str) -> Iterator[Edit]:
    """A slip is often made more than once, so equal changes are also tried together: all of
    those in the source, and all on one line."""
    groups: dict[tuple[str, str, str, int], list[Edit]] = {}
    for edit in edits:
        start, end, new = edit.splices[0]
        for line in (-1, text.rfind("\n", 0, start)) if len(edit.splices) == 1 else ():
            groups.setdefault((edit.sort, text[start:end], new, line), []).append(edit)
    for group in groups.values():
        splices = sorted({edit.splices[0] for edit in group})
        if 1 < len(splices) <= MAX_PLACES:
            cost = min(edit.cost for edit in group) + 2.5
            yield in_several_places(cost, group[0].sort, splices)
