"""What a problem knows, and its own answer to an input."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from harness.model.case import MAX_HELD_INPUT, Case, read_start
from harness.model.source import Source
from harness.run.helper import Helper
from harness.text import quoted_input

COMPARED_BYTES = 2 << 20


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

    def runnable(self, source: Source) -> Source:
        """The source as a whole program."""
        return source


class OtherChallenge(Problem):
    name = "other"
    title = "another challenge"

    def __init__(self, reference: Helper | None = None) -> None:
        self.reference = reference
        self.has_users_reference = reference is not None

    def reads(self, data: bytes) -> bool:
        return self.has_users_reference

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        return [self.reference.output(data, quoted_input(data))] if self.reference else None


class Agreement(enum.Enum):
    NONE = enum.auto()
    BUT_FOR_FINAL_NEWLINE = enum.auto()
    FULL = enum.auto()


def write_expected(problem: Problem, data: bytes, path: Path, max_bytes: int) -> bool:
    """Writes the answer, and says whether it is known and small enough."""
    pieces = problem.expected(data) if len(data) <= MAX_HELD_INPUT else None
    if pieces is None:
        return False
    with path.open("wb") as file:
        for piece in pieces:
            file.write(piece)
            if file.tell() > max_bytes:
                break
        else:
            return True
    path.unlink()
    return False


def agreement(problem: Problem, case: Case) -> Agreement:
    """Whether the case expects what the problem does. Of a huge output, the start decides."""
    data = read_start(case.input)
    pieces = problem.expected(data) if len(data) <= MAX_HELD_INPUT else None
    if pieces is None:
        return Agreement.NONE
    with case.expected.open(encoding="latin-1") as file:
        compared = 0
        for piece in pieces:
            theirs, ours = file.read(len(piece)), piece.decode("latin-1")
            if theirs != ours:
                is_near = f"{theirs}\n" == ours
                return Agreement.BUT_FOR_FINAL_NEWLINE if is_near else Agreement.NONE
            if (compared := compared + len(piece)) > COMPARED_BYTES:
                return Agreement.FULL
        return Agreement.NONE if file.read(1) else Agreement.FULL
