"""Finds all the steps that lead to a line of output, from the start of its record."""

from __future__ import annotations

import re
from collections import defaultdict

from harness.evidence.steps.values import added_text
from harness.model.printing import Piece, Printing
from harness.model.steps import Change, Event
from harness.text import decode

Lines = list[list[Piece]]


def leading_to(printing: Printing, wrong: int, lines_before: int) -> list[Event]:
    """`wrong` counts the lines of output from 0. What was printed is among the steps."""
    lines = printing.pieces_by_line()
    events = [event for event in printing.events if event.kind != "input"]
    if not events:
        return []
    start = lines[lines_before - 1][-1].rows if lines_before else 0
    end = lines[wrong][-1].rows if wrong < len(lines) else events[-1].row + 1
    if events[-1].kind == "end" and events[-1].row < end:  # The copy had given up logging.
        return []
    if made := _steps_that_collected_it(lines, wrong, events, start):
        return made + _prints(lines[wrong : wrong + 1])
    steps = [event for event in events if start <= event.row < end]
    if lines_before:
        steps = _without_the_rest_of(lines[lines_before - 1][-1], steps)
    # What was printed at some row comes before the step that starts there.
    return sorted(_prints(lines[lines_before : wrong + 1]) + steps, key=lambda event: event.row)


def _without_the_rest_of(earlier: Piece, steps: list[Event]) -> list[Event]:
    """The statement that printed the earlier answer may log a change afterwards, as of `t++`."""
    return steps[1:] if steps and steps[0].line == earlier.line else steps


def _prints(lines: Lines) -> list[Event]:
    prints: list[Event] = []
    for piece in (piece for line in lines for piece in line):
        text = decode(piece.text)
        if prints and (prints[-1].line, prints[-1].row) == (piece.line, piece.rows):
            text = prints.pop().changes[0].new + text
        if piece.line and text.strip():
            prints.append(Event("print", piece.line, 0, (Change("", "", text),), piece.rows, 0))
    return prints


def _steps_that_collected_it(
    lines: Lines, wrong: int, events: list[Event], start: int
) -> list[Event]:
    """It is for a program that collects several answers first, and prints them later."""
    burst = _printed_together(lines, wrong, events)
    if len(burst) < 2:
        return []
    first_row = lines[burst[0]][0].rows
    additions = _additions([event for event in events if event.row < first_row], len(burst))
    if not additions:
        return []
    index = _addition_for(lines, burst, wrong, additions)
    steps = [event for event in events if start <= event.row <= additions[index].row]
    # A loop starts afresh with each answer. A recursion goes on from what came before.
    among = [event for event in events if additions[0].row <= event.row <= additions[-1].row]
    if index and min(event.depth for event in among) == additions[index].depth:
        return [event for event in steps if event.row > additions[index - 1].row]
    return steps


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
