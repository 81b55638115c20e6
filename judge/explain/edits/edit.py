"""One small change to a source."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from explain.edits import costs
from harness.text import line_of

MAX_PLACES = 6
NEARBY_LINES = 5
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
    cost: float
    place: int  # The report points to the line of this offset.
    splices: tuple[Splice, ...]

    def applied(self, text: str) -> str:
        return spliced(text, self.splices)

    def cost_given_an_error_at(self, line: int, text: str) -> float:
        is_near = abs(line_of(text, self.place) - line) <= NEARBY_LINES
        return self.cost + (0 if is_near else costs.FOR_A_LINE_FAR_FROM_AN_ERROR)


def replacing(cost: float, start: int, end: int, text: str) -> Edit:
    return Edit(cost, start, (Splice(start, end, text),))


def in_several_places(cost: float, splices: list[Splice]) -> Edit:
    return Edit(cost, min(splices).start, tuple(splices))


def repeated(edits: list[Edit], text: str) -> Iterator[Edit]:
    """Edits that make the same change in several places, since a mistake is often repeated.

    The places are all those in the source, or all those on one line.
    """
    groups: dict[tuple[str, str, int], list[Edit]] = defaultdict(list)
    for edit in edits:
        if len(edit.splices) == 1:
            start, end, new = edit.splices[0]
            old = re.sub(r"\A\s*[-+]\s*1\Z", "+1", text[start:end])  # Either is an off-by-one.
            for reach in (WHOLE_SOURCE, line_of(text, start)):
                groups[old, new, reach].append(edit)
    for group in groups.values():
        splices = sorted({edit.splices[0] for edit in group})
        if 1 < len(splices) <= MAX_PLACES:
            cheapest = min(edit.cost for edit in group)
            yield in_several_places(cheapest + costs.FOR_SEVERAL_PLACES, splices)
