"""Chooses the steps that a report has room for, and the earlier ones that still matter."""

import enum
import re
from collections import defaultdict

from explain.steps.log import Change, Event
from explain.steps.values import VALUE_WIDTH, added_text, described

MAX_ROWS = 10
MAX_READS = 3
MAX_LEFT_OVER = 4


class Worth(enum.IntEnum):
    """How much a step tells, the most first."""

    NEEDED = enum.auto()  # It shows what went in, or what came out.
    NEW = enum.auto()  # Its line has not given this value before.
    USEFUL = enum.auto()
    LITTLE = enum.auto()  # It changes nothing, or only a loop's counter.


def chosen(events: list[Event], max_rows: int) -> list[int]:
    """The indexes of the steps to show, in order."""
    worths, shown = _worths(events), []
    rows_left = max_rows
    for worth in Worth:
        indexes = [index for index in range(len(events)) if worths[index] is worth]
        if worth is Worth.LITTLE and len(indexes) > rows_left:
            break
        for index in _lines_in_turn(events, indexes):
            if rows_left > 0:
                shown.append(index)
                rows_left -= 1 + len(", ".join(described(events[index]))) // (VALUE_WIDTH + 1)
    return sorted(shown)


def joined(events: list[Event], input_offset: int) -> list[Event]:
    """The steps, with a loop that only reads as one, and likewise a call that only returns."""
    steps: list[Event] = []
    for event in events:
        if event.input_offset > input_offset and event.kind in ("set", "loop", "call"):
            event, input_offset = event._replace(kind="read"), event.input_offset
            if steps and (steps[-1].kind, steps[-1].line) == ("loop", event.line):
                steps.pop()
        if steps and _goes_on(steps[-1], event):
            event = event._replace(changes=steps.pop().changes + event.changes)
        steps.append(event)
    return steps


def _goes_on(first: Event, second: Event) -> bool:
    if first.kind == "read":
        return second.kind == "read" and first.line == second.line
    return (first.kind, second.kind) == ("call", "return") and first.depth == second.depth


def _worths(events: list[Event]) -> list[Worth]:
    worths, seen = [], set()
    for index, event in enumerate(events):
        worth = _worth(event, events[min(index + 1, len(events) - 1)])
        values = event.line, tuple(map(added_text, event.changes))
        if worth is Worth.NEW and values in seen and any(values[1]):
            worth = Worth.USEFUL
        seen.add(values)
        worths.append(worth)
    for index in _needed(events):
        worths[index] = Worth.NEEDED
    return worths


def _worth(event: Event, following: Event) -> Worth:
    """What the step would be worth if its values were new."""
    if event.kind == "set":
        is_unchanged = all(change.new and change.old == change.new for change in event.changes)
        return Worth.LITTLE if is_unchanged else Worth.NEW
    if event.kind == "loop":
        is_a_counter = all(change.new.isdigit() for change in event.changes)
        return Worth.LITTLE if is_a_counter else Worth.USEFUL
    if event.kind == "call":
        return Worth.USEFUL if _has_steps(event, following) else Worth.LITTLE
    is_a_helpers_result = event.kind == "return" and len(event.changes) > 1
    return Worth.USEFUL if is_a_helpers_result else Worth.NEW


def _has_steps(call: Event, following: Event) -> bool:
    if following.kind == "call":
        return following.depth > call.depth
    return following.kind == "print" or following.depth >= call.depth


def _needed(events: list[Event]) -> list[int]:
    """The indexes of the last result, the last print or the crash, and the first reads."""

    def of(*kinds: str) -> list[int]:
        return [index for index, event in enumerate(events) if event.kind in kinds]

    reads = of("read")[:MAX_READS] or [0]
    return [*of("return")[-1:], *of("print", "crash")[-1:], *reads, *of("fail")[:1]]


def _lines_in_turn(events: list[Event], indexes: list[int]) -> list[int]:
    """The indexes with each line's last step first, then each line's first, and so on inwards.

    A busy line then cannot crowd out the others.
    """
    by_line: dict[int, list[int]] = defaultdict(list)
    for index in indexes:
        by_line[events[index].line].append(index)
    turns = {}
    for steps in by_line.values():
        for from_start, index in enumerate(steps):
            from_end = len(steps) - 1 - from_start
            turns[index] = min(2 * from_end, 2 * from_start + 1)
    return sorted(indexes, key=lambda index: (turns[index], -index))


def left_over(earlier: list[Event], in_place: list[Event], fresh: list[Event]) -> list[Event]:
    """The last earlier steps that matter. `fresh` is the run on the record by itself."""
    lines = {event.line for event in in_place}
    variables = _differing(_first_changes(in_place, lines), _first_changes(fresh, lines))
    last: dict[str, Event] = {}
    for event in earlier:
        for change in event.changes:
            if change.new and variable_of(change.name) in variables:
                # A value for the whole replaces those for its items.
                last = {name: x for name, x in last.items() if not _is_part(name, change.name)}
                if not _is_new(change):
                    last[change.name] = event._replace(changes=(change,))
    return list(last.values())[-MAX_LEFT_OVER:]


def _differing(in_place: dict[str, Change], fresh: dict[str, Change]) -> set[str]:
    """The variables that the record neither makes anew, nor first sets as a fresh start does."""
    renewed, differing = set(), set()
    for name, change in fresh.items():
        is_alike = name in in_place and in_place[name].new == change.new
        if is_alike or _is_new(change):
            renewed.add(name)
        else:
            differing.add(variable_of(name))
    return differing - renewed


def _first_changes(events: list[Event], records_lines: set[int]) -> dict[str, Change]:
    """Each name's first change, leaving out the set-up on lines that the record does not run."""
    first: dict[str, Change] = {}
    for event in events:
        for change in event.changes:
            if change.name and (event.line in records_lines or not _is_new(change)):
                first.setdefault(change.name, change)
    return first


def _is_new(change: Change) -> bool:
    return not change.old and change.name == variable_of(change.name)


def variable_of(name: str) -> str:
    return re.split(r"[.\[-]", name)[0]


def _is_part(name: str, whole: str) -> bool:
    return name == whole or name.startswith((f"{whole}[", f"{whole}."))
