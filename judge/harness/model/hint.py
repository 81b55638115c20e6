"""One thing that a report says about a program."""

from __future__ import annotations

import enum
from typing import NamedTuple


class Strength(enum.IntEnum):
    """The kinds of evidence, strongest first. docs/hints.md has the same list."""

    VARIES = enum.auto()  # The same input gives different results.
    EXPERIMENT = enum.auto()  # It is right once one thing about the run changes.
    READ = enum.auto()  # A read fails, and the program uses what it did not read.
    RUNTIME = enum.auto()  # A compiler, a traceback or a sanitizer says what is wrong.
    EDIT = enum.auto()  # Several cases are fixed by one change to its source.
    KNOWN_MISTAKE = enum.auto()  # The right answer, changed by a rule, gives what it printed.
    ALARM = enum.auto()  # A sanitizer objects to a run that did not crash. It may be harmless.
    BOUNDARY = enum.auto()  # Some inputs pass, and others fail.
    # Those above are causes, and those below are not.
    WARNING = enum.auto()  # The compiler warns of something that tends to be the bug.
    GUESS = enum.auto()  # What points to this line may be chance.
    WEAK_WARNING = enum.auto()  # It warns of something that is often harmless.
    SEEN = enum.auto()  # The output differs from the answer in this way.
    NOTE = enum.auto()  # It is worth knowing, whatever the cause is.


class Quote(NamedTuple):
    """A line of the source, as a report shows it."""

    line: int
    text: str


class Hint(NamedTuple):
    kind: str  # This is a stable name, listed in docs/hints.md.
    sentence: str
    detail: tuple[str, ...] = ()  # These lines are shown under it as they are.
    line: int | None = None  # This is a line of the source.
    quotes: tuple[Quote, ...] = ()
    edited_source: str = ""
    strength: Strength = Strength.VARIES

    @property
    def is_guess(self) -> bool:
        return self.strength is Strength.GUESS

    @property
    def is_cause(self) -> bool:
        return self.strength < Strength.WARNING

    def at_most(self, strength: Strength) -> Hint:
        """The hint with this strength, unless it has a lower one."""
        return self._replace(strength=max(strength, self.strength))
