"""Finds all the steps that lead to a line of output, from the start of its record."""

from __future__ import annotations

from harness.evidence.steps.collected import collected
from harness.model.printing import Piece, Printing
from harness.model.steps import Change, Event
from harness.text import decode


def leading_to(printing: Printing, wrong: int, lines_before: int) -> list[Event]:
    """`wrong` counts the lines of output from 0. What was printed is among the steps."""
    lines, events = printing.pieces_by_line(), printing.events
    if not events:
        return []
    end = lines[wrong][-1].rows if wrong < len(lines) else events[-1].row + 1
    if events[-1].kind == "end" and events[-1].row < end:  # The copy had given up logging.
        return []

    def after(count: int) -> int:
        """The row at which it had printed so many lines."""
        return lines[count - 1][-1].rows if count else 0

    if not (found := collected(printing, wrong)):
        steps = _between(events, after(lines_before), end)
        if lines_before:
            steps = _without_the_rest_of(lines[lines_before - 1][-1], steps, printing)
        return _with_prints(steps, lines[lines_before : wrong + 1])
    made = found.addition.row + 1
    start = after(lines_before) if after(lines_before) < made else 0
    steps = _between(events, found.previous.row + 1 if found.previous else start, made)
    # The loop that prints it may show that it has changed since.
    steps += _between(events, max(made, end - 1), end, kinds=("loop",))
    return _with_prints(steps, lines[wrong : wrong + 1])


def _between(
    events: list[Event],
    start: int,
    end: int,
    kinds: tuple[str, ...] = ("set", "loop", "call", "return", "yield"),
) -> list[Event]:
    return [event for event in events if start <= event.row < end and event.kind in kinds]


def _without_the_rest_of(earlier: Piece, steps: list[Event], printing: Printing) -> list[Event]:
    """The statement that printed the earlier answer may log a change afterwards, as of `t++`."""
    place = earlier.line, printing.input_offset_at(earlier.rows)
    return steps[1:] if steps and (steps[0].line, steps[0].input_offset) == place else steps


def _with_prints(steps: list[Event], lines: list[list[Piece]]) -> list[Event]:
    prints: list[Event] = []
    for line in lines:
        for piece in line:
            text = decode(piece.text)
            if prints and (prints[-1].line, prints[-1].row) == (piece.line, piece.rows):
                text = prints.pop().changes[0].new + text
            if piece.line and (text.strip() or len(line) == 1):
                prints.append(Event("print", piece.line, 0, (Change("", "", text),), piece.rows, 0))
    # What was printed at some row comes before the step that starts there.
    return sorted(prints + steps, key=lambda event: event.row)
