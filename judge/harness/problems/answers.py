"""A problem's own answer to an input, as a file and beside a case's."""

import enum
from pathlib import Path

from harness.model.case import MAX_HELD_INPUT, Case, read_start
from harness.model.problem import Problem

COMPARED_BYTES = 2 << 20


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
