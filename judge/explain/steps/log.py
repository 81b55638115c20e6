"""Reads the log that a traced run leaves, and takes the steps of one record out of it.

An entry of the log is about one value. It has these fields, with tabs between them: the kind of
step, its line, the value's place on that line, the depth of calls, how much input has been read,
the value's name, its old text and its new text.

The kinds of step are `set`, `loop`, `call`, `return` and `yield`. A `crash` has the values that a
line uses, and counts only if the run ends there. A `gap` says that logging pauses until the first
read, and an `end` that it has stopped for good. A `fail` is a read that has failed. It has a name
and a new text if it read from a string, and an old text if it came to the end.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from explain.outputs import Piece, pieces_by_line
from harness.text import decode

LOG = "steps.log"

# Logging stops after so many steps or so much text. Before the first read it only pauses.
MAX_STEPS = 20_000

LOG_LIMITS = {
    "KNIGHT_MAX_STEPS": str(MAX_STEPS),
    "KNIGHT_MAX_BYTES": "1500000",
    "KNIGHT_MAX_EARLY_STEPS": "200",
}

ENTRY = r"(?m)^(\w+)\t(\d+)\t(\d+)\t(\d+)\t(-?\d+)\t(.*)\t(.*)\t(.*)\n"
STEP_KINDS = ("set", "loop", "call", "return", "yield", "fail")


class NoStepsError(Exception):
    """There are no steps. The text says why, and can follow the word "since"."""


class Change(NamedTuple):
    """A text is empty where the value was not set, or cannot be shown."""

    name: str
    old: str
    new: str


class FailedRead(NamedTuple):
    words: str  # They complete "This read ...".
    has_ended: bool
    is_in_the_input: bool = True  # Or else it read from a string.

    @property
    def is_past_the_input(self) -> bool:
        return self.has_ended and self.is_in_the_input


class Event(NamedTuple):
    """One step, as the traced run logged it."""

    kind: str  # The kinds are listed above.
    line: int
    depth: int  # This many calls of the program's own functions are under way.
    changes: tuple[Change, ...]
    entry: int  # This many entries of the log come before it.
    input_offset: int  # The program had read this far.
    failed_read: FailedRead | None = None


class Trace(NamedTuple):
    pieces: list[Piece]
    events: list[Event]


def events_of(log: bytes) -> list[Event]:
    """The steps. The entries that one run of a line wrote make one step."""
    events: list[Event] = []
    changes: dict[int, Change] = {}
    places: set[int] = set()
    for entry, found in enumerate(re.finditer(ENTRY, decode(log))):
        line, place, depth, offset = map(int, found.group(2, 3, 4, 5))
        event = Event(found[1], line, depth, (), entry, offset)
        if events and events[-1][:3] == event[:3] and place not in places:
            event = event._replace(entry=events.pop().entry)
        else:
            changes, places = {}, set()
        places.add(place)
        change = Change(*found.group(6, 7, 8))
        # One line may change a variable several times, and then only its last value holds.
        changes = {at: each for at, each in changes.items() if each.name != change.name}
        changes[place] = change
        events.append(event._replace(changes=tuple(changes[each] for each in sorted(changes))))
    return events


class RecordSteps(NamedTuple):
    earlier: list[Event]  # These belong to the records before it.
    leading: list[Event]  # These end with the wrong line, or with the crash.
    following: list[Event]  # These lead on to the record's last line of output.


def all_steps(trace: Trace) -> list[Event]:
    return _steps(_with_prints(trace.events, trace.pieces))


def record_steps(trace: Trace, lines_before: int, wrong: int | None) -> RecordSteps:
    """Splits a trace. Both numbers count lines that are not blank, and a crash has no `wrong`."""
    events = _with_prints(trace.events, trace.pieces)
    line_ends = _line_ends(events)
    if wrong is not None and wrong < len(line_ends):
        end, last = line_ends[wrong], line_ends[-1]
    else:
        end = last = len(events)
    if any(event.kind == "end" for event in events[:end]):
        raise NoStepsError(f"it takes over {MAX_STEPS:,} of them, or its values are too large")
    crash = [] if wrong is not None else [_crash(trace.events)]

    start = line_ends[lines_before - 1] if 0 < lines_before <= len(line_ends) else 0
    if not crash and _only_prints(events[start:end], input_read(events[:start])):
        start = 0  # It works out all its answers before it prints any.
    # The statement that printed the earlier answer may log a change afterwards, as of `t++`.
    if 0 < start < end and events[start].line == events[start - 1].line:
        start += 1
    earlier, leading, following = events[:start], events[start:end], events[end:last]
    return RecordSteps(_steps(earlier), _steps(leading) + crash, _steps(following))


def input_read(events: list[Event]) -> int:
    return max((event.input_offset for event in events), default=0)


def _only_prints(events: list[Event], read_before: int) -> bool:
    return input_read(events) <= read_before and all(event.kind != "set" for event in events)


def _steps(events: list[Event]) -> list[Event]:
    return [event for event in events if event.line and event.kind in (*STEP_KINDS, "print")]


def _crash(events: list[Event]) -> Event:
    if not events or events[-1].kind != "crash":
        raise NoStepsError("a copy that logs them does not crash at the same place")
    return events[-1]


def _line_ends(events: list[Event]) -> list[int]:
    """For each line of output that is not blank, the number of events up to its end."""
    ends, line = [], ""
    for count, event in enumerate(events, 1):
        if event.kind == "print":
            line += event.changes[0].new
            if line.endswith("\n"):
                ends += [count] if line.strip() else []
                line = ""
    return ends


def _with_prints(events: list[Event], pieces: list[Piece]) -> list[Event]:
    prints: list[Event] = []
    for line in pieces_by_line(pieces):
        for index, piece in enumerate(line):
            text = decode(piece.text)
            goes_on = index and (prints[-1].line, prints[-1].entry) == (piece.line, piece.entries)
            if goes_on:
                text = prints.pop().changes[0].new + text
            # A space or a line end after other text is no step, and line 0 marks that.
            is_a_step = text.strip() or len(line) == 1
            place = piece.line if piece.line and is_a_step else 0
            prints.append(Event("print", place, 0, (Change("", "", text),), piece.entries, 0))
    # What was printed at some entry comes before the step that starts there.
    return sorted(prints + events, key=lambda event: event.entry)
