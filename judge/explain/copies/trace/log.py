"""Reads what a traced copy leaves: the marks in its output, and its log of steps.

A mark is the byte 0x1e, a line's number, perhaps a comma and the number of entries in the log so
far, and the byte 0x1f. The output after it comes from that line, or for line 0 from an unknown one.

An entry of the log is about one value. It has these fields, with tabs between them: the kind of
step, its line, the value's place on that line, the depth of calls, how much input has been read,
the value's name, its old text and its new text.

The kinds of step are `set`, `loop`, `call`, `return` and `yield`. A `crash` has the values that a
line uses, and counts only if the run ends there. A `gap` says that logging pauses until the first
read, and an `end` that it has stopped for good.
"""

import re

from explain.model.printing import Piece
from explain.model.steps import Change, Event
from harness.text import decode

MARK = rb"\x1e(\d+)(?:,(\d+))?\x1f"
ENTRY = r"(?m)^(\w+)\t(\d+)\t(\d+)\t(\d+)\t(-?\d+)\t(.*)\t(.*)\t(.*)\n"


def pieces_of(output: bytes) -> list[Piece]:
    """The output without its marks."""
    first, *rest = re.split(MARK, output)
    pieces = [Piece(None, first)] if first else []
    entries = 0
    for mark, count, text in zip(rest[::3], rest[1::3], rest[2::3]):
        line, entries = int(mark) or None, int(count or entries)
        if text:
            pieces.append(Piece(line, text, entries))
    return pieces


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
