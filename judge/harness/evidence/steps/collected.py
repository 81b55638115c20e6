"""Finds where an answer was made, in a program that collects answers and prints them later."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import NamedTuple

from harness.evidence.steps.values import added_text
from harness.model.printing import Piece, Printing
from harness.model.steps import Event
from harness.text import decode

Lines = list[list[Piece]]


class Collected(NamedTuple):
    addition: Event  # This step put the wrong answer into a container.
    previous: Event | None  # This one added the answer before it, in an earlier turn of one loop.


def collected(printing: Printing, wrong: int) -> Collected | None:
    """`wrong` counts the lines of output from 0."""
    lines, events = printing.pieces_by_line(), printing.events
    burst = _printed_together(lines, wrong, events)
    if len(burst) < 2:
        return None
    first_row = lines[burst[0]][0].rows
    additions = _additions([event for event in events if event.row < first_row], len(burst))
    if not additions:
        return None
    index = _addition_for(lines, burst, wrong, additions)
    # A loop starts afresh with each answer. A recursion goes on from what came before.
    depths = [event.depth for event in events if additions[0].row <= event.row <= additions[-1].row]
    is_a_loop = min(depths) == additions[index].depth
    return Collected(additions[index], additions[index - 1] if index and is_a_loop else None)


def _printed_together(lines: Lines, wrong: int, events: list[Event]) -> list[int]:
    """The lines that one statement printed with the wrong one, with nothing changed in between."""
    if wrong >= len(lines):
        return []
    row = lines[wrong][0].rows
    changes = [event.row for event in events if event.kind == "set"]
    after = max((each for each in changes if each < row), default=-1)
    until = min((each for each in changes if each >= row), default=row + len(events))
    together = []
    for index, line in enumerate(lines):
        if after < line[0].rows <= until and line[0].line == lines[wrong][0].line:
            together.append(index)
    return together


def _additions(events: list[Event], count: int) -> list[Event]:
    """The steps of the last line that added to one container just `count` times."""
    by_place: dict[tuple[int, str], list[Event]] = defaultdict(list)
    for event in events:
        name, old, new = event.changes[0]
        has_grown = old.startswith(("[", "'", '"')) and len(new) > len(old)
        if event.kind == "set" and has_grown:
            if len(old) <= len("[]"):
                by_place[event.line, name].clear()
            by_place[event.line, name].append(event)
    fitting = [additions for additions in by_place.values() if len(additions) == count]
    return max(fitting, key=lambda additions: additions[-1].row, default=[])


def _addition_for(lines: Lines, burst: list[int], wrong: int, additions: list[Event]) -> int:
    """The answers may have been sorted since, so an equal value counts for more than its place."""
    printed = [_words(decode(b"".join(piece.text for piece in lines[each]))) for each in burst]
    added = [_words(added_text(event.changes[0])) for event in additions]
    index = burst.index(wrong)
    if added[index] != printed[index] and sorted(added) == sorted(printed):
        return added.index(printed[index])
    return index


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.replace("\\n", " "))
