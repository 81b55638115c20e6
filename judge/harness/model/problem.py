"""The protocol through which a problem plugs in."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Protocol

from harness.model.case import Case
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.source import Source


class Failure(NamedTuple):
    failed: Trial  # the case that decides the verdict
    smallest: Trial  # the least input that fails likewise, which may be the same
    source: Source | None  # None for a saved output
    fault_kind: str = ""  # of what a traceback or a sanitizer reported


class Trials(Protocol):
    """Runs the program on inputs of the judge's own making, within a budget."""

    @property
    def seen(self) -> list[Trial]:
        """Cases and trials so far, the failed case first."""

    def run(self, data: bytes, seconds: float = 0) -> Trial | None:
        """None if it cannot be run. `seconds` asks for a longer limit than the usual one."""


class Problem(Protocol):
    """What only a problem knows. Each default is right for one that knows nothing."""

    name: str
    title: str
    has_users_reference: bool = False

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
        """Inputs to try in place of a failing one, the boldest first."""
        return []

    def place(self, data: bytes, line: int) -> str:
        """Where a line of the expected output, counted from 1, stands among the queries."""
        return ""

    def runnable(self, source: Source) -> Source:
        return source

    def causes(self, failure: Failure, trials: Trials) -> list[Hint]:
        """Mistakes that reproduce what the program printed."""
        return []

    def scope(self, failure: Failure, trials: Trials) -> list[Hint]:
        """Which inputs fail and which do not. Asked if no experiment or imitation fits."""
        return []

    def facts(self, failure: Failure, trials: Trials) -> list[Hint]:
        """What is true of the output, with no cause. Asked if nothing else explains it."""
        return []
