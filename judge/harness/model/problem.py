"""The protocol through which a problem plugs in, and what its finders are given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol

from harness.model.case import Case
from harness.model.hint import Hint, Strength
from harness.model.imitation import Mistakes, Output, Row
from harness.model.outcome import Trial
from harness.model.source import Source
from harness.text import filled_lines


class Failure(NamedTuple):
    smallest: Trial  # the failure that is shown and explained
    output: BinaryIO  # all that it printed
    case: Trial  # the case that it was shrunk from, which may be the same
    deciding: Trial  # the case that decides the verdict
    source: Source | None  # None for a saved output
    passed: Mapping[Case, bool | None] = {}  # for every case; None if it was not run
    runs_copies_unconfined: bool = False

    @property
    def passes(self) -> int:
        return sum(map(bool, self.passed.values()))


class Trials(Protocol):
    @property
    def seen(self) -> list[Trial]:
        """The cases, and the runs on inputs of the judge's own making."""


# A problem's own finder, with the strength of its hints.
Finder = tuple[Strength, Callable[[Failure, Trials], Iterable[Hint]]]


class Scale(NamedTuple):
    """How a problem's queries grow. The last number of a query is its size."""

    name: str
    starts: tuple[str, ...]  # what can stand before the size
    max_swept: int  # up to this size, one run can hold every query
    timed: range
    min_growth: float  # of the time from one size to the next, below which nothing is said
    slow: Hint  # its sentence ends the one about that growth


class Problem(Protocol):
    """What only a problem knows. Each default is right for one that knows nothing."""

    name: str
    title: str
    has_users_reference: bool = False
    has_blocks: bool = False  # each answer is a sorted list, and a blank line comes between two
    survey: bytes = b""  # an input whose output shows most mistakes
    scale: Scale | None = None
    finders: tuple[Finder, ...] = ()

    def cases(self, scratch: Path) -> list[Case]:
        return []

    def reads(self, data: bytes) -> bool:
        """Whether an input has this problem's form."""
        return False

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        """The right output in pieces, since it can be endless, or None if it is not known."""
        return None

    def queries(self, data: bytes) -> list[bytes]:
        """The parts of an input, each an input itself, whose answers do not depend on the rest."""
        return []

    def smaller(self, data: bytes) -> Iterable[bytes]:
        """Inputs to try in place of a failing one, the smallest first."""
        return []

    def place(self, data: bytes, line: int) -> str:
        """Where a line of the expected output, counted from 1, stands among the queries."""
        return ""

    def runnable(self, source: Source) -> Source:
        return source

    def for_failure(self, case: Trial) -> Problem:
        """The problem as it is used to explain this case."""
        return self

    def rows(self, outputs: list[Output]) -> list[Row]:
        """The mistakes that might have printed these outputs, the likeliest first."""
        return []

    def imitate(self, query: bytes, mistakes: Mistakes) -> list[str]:
        """The lines that a solution with these mistakes prints, without the blank ones."""
        return filled_lines(b"".join(self.expected(query) or []))
