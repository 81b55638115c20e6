"""Finds the earlier steps whose values make a record go otherwise than after a fresh start."""

import re

from explain.model.steps import Change, Event

MAX_STEPS = 4


def left_over(earlier: list[Event], in_place: list[Event], fresh: list[Event]) -> list[Event]:
    """The last earlier steps that matter. `fresh` is the run on the record by itself."""
    lines = {event.line for event in in_place}
    variables = _differing(_first_changes(in_place, lines), _first_changes(fresh, lines))
    last: dict[str, Event] = {}
    for event in earlier:
        for change in event.changes:
            if change.new and _variable(change.name) in variables:
                # A value for the whole replaces those for its items.
                last = {name: x for name, x in last.items() if not _is_part(name, change.name)}
                if not _is_new(change):
                    last[change.name] = event._replace(changes=(change,))
    return list(last.values())[-MAX_STEPS:]


def _differing(in_place: dict[str, Change], fresh: dict[str, Change]) -> set[str]:
    """The variables that the record neither makes anew, nor first sets as a fresh start does."""
    renewed, differing = set(), set()
    for name, change in fresh.items():
        is_alike = name in in_place and in_place[name].new == change.new
        if is_alike or _is_new(change):
            renewed.add(name)
        else:
            differing.add(_variable(name))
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
    return not change.old and change.name == _variable(change.name)


def _variable(name: str) -> str:
    return re.split(r"[.\[-]", name)[0]


def _is_part(name: str, whole: str) -> bool:
    return name == whole or name.startswith((f"{whole}[", f"{whole}."))
