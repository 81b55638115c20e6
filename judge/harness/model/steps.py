"""The steps of a run: each line of source, with the values that it changed."""

from __future__ import annotations

from typing import NamedTuple


class Change(NamedTuple):
    """A text is empty where the value was not set, or cannot be shown."""

    name: str
    old: str
    new: str


class Event(NamedTuple):
    """One step, as the traced copy logged it."""

    kind: str  # This is "set", "loop", "call", "return", "yield", "print", "input" or "end".
    line: int
    depth: int  # This many calls of the program's own functions are under way.
    changes: tuple[Change, ...]
    row: int  # This many rows of the log come before it.
    input_offset: int  # The program had read this far.


class Step(NamedTuple):
    """One step, as a report shows it."""

    number: int
    line: int
    source: str
    values: tuple[str, ...]


class Steps(NamedTuple):
    shown: list[Step]
    total: int  # This many led to the wrong line.


class Record(NamedTuple):
    """The lines of input, counted from 1, that belong to the wrong answer."""

    first: int
    last: int
    lines_before: int  # This many lines of output belong to the earlier records.
