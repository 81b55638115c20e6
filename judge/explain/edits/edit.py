"""One small change to a source."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from explain.edits import costs
from explain.edits.costs import Sort
from harness.source.tokens import line_of
from harness.text import counted

MAX_PLACES = 6
WHOLE_SOURCE = 0  # It stands in for a line's number, and no line has it.


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(text: str, splices: tuple[Splice, ...]) -> str:
    for start, end, new in sorted(splices, reverse=True):
        text = text[:start] + new + text[end:]
    return text


class Edit(NamedTuple):
    sort: Sort
    place: int  # The report puts its mark at this offset.
    splices: tuple[Splice, ...]

    @property
    def cost(self) -> float:
        return self.sort.cost

    def applied(self, text: str) -> str:
        return spliced(text, self.splices)

    def offset_before(self, offset: int) -> int:
        """Where a place in the edited text was in the original."""
        for start, end, new in sorted(self.splices):
            if start <= offset < start + len(new):
                return start
            if offset >= start:
                offset -= len(new) - (end - start)
        return offset


def replacing(sort: Sort, start: int, end: int, text: str) -> Edit:
    return Edit(sort, start, (Splice(start, end, text),))


def in_several_places(sort: Sort, splices: list[Splice]) -> Edit:
    words = f"{sort.words}, and does the same in {counted(len(splices) - 1, 'more place')}"
    return Edit(Sort(sort.cost, words), min(splices).start, tuple(splices))


def repeated(edits: list[Edit], text: str) -> Iterator[Edit]:
    """Edits that make the same change in several places, since a slip is often repeated.

    The places are all those in the source, or all those on one line.
    """
    groups: dict[tuple[str, str, str, int], list[Edit]] = defaultdict(list)
    for edit in edits:
        if len(edit.splices) == 1:
            start, end, new = edit.splices[0]
            for reach in (WHOLE_SOURCE, line_of(text, start)):
                groups[edit.sort.words, text[start:end], new, reach].append(edit)
    for group in groups.values():
        splices = sorted({edit.splices[0] for edit in group})
        if 1 < len(splices) <= MAX_PLACES:
            cheapest = min(edit.sort for edit in group)
            yield in_several_places(cheapest.costlier(costs.FOR_SEVERAL_PLACES), splices)
