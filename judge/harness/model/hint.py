"""One thing that a report says about a program."""

from __future__ import annotations

import enum
from typing import NamedTuple


class Strength(enum.IntEnum):
    """The kinds of evidence, in the order in which they are shown."""

    VARIES = enum.auto()  # the same input gives different results
    TRAP = enum.auto()  # as dredd runs it, it cannot even start
    EXPERIMENT = enum.auto()  # it is right once one thing about the run changes
    RUNTIME = enum.auto()  # it crashed, and the runtime says where
    EDIT = enum.auto()  # it is right once one place in its source changes
    IMITATION = enum.auto()  # a rule describes everything that it printed
    ALARM = enum.auto()  # the checked build objects to a run that did not crash
    PARTIAL_EDIT = enum.auto()  # it is right on more cases once one place in its source changes
    BOUNDARY = enum.auto()  # which inputs pass and which fail
    SEEN = enum.auto()  # a fact about the output
    EXIT = enum.auto()  # the exit code or the signal
    NOTE = enum.auto()  # worth knowing whatever the cause is


class Hint(NamedTuple):
    kind: str  # a stable name, listed in docs/hints.md
    sentence: str
    detail: tuple[str, ...] = ()  # lines to show under it as they are
    line: int | None = None  # of the source
    strength: Strength = Strength.VARIES  # it is never stronger than its finder
    edited_source: str = ""
    is_thin: bool = False  # It may be luck, so it hides no other hint.

    @property
    def is_for_people(self) -> bool:
        """That a search found nothing helps no student, but a script may want to know."""
        return self.kind != "edits-tried"
