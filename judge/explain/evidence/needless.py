"""Finds the statements without whose output every case would pass."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from explain.model.outputs import plain_line_ends
from explain.model.printing import Needless, Piece
from harness.model.case import Case, read_start
from harness.run.grader import KEPT_BYTES
from harness.run.system import pause

MAX_CHOICES = 64
MAX_SECONDS = 15


class Choice(NamedTuple):
    """For each statement that has printed so far, whether its output is kept."""

    kept: frozenset[int] = frozenset()
    left_out: frozenset[int] = frozenset()
    matched: int = 0  # What is kept makes up this much of the answer.


def needless_statements(
    pieces: list[Piece],
    expected: bytes,
    cases: list[Case],
    generated: tuple[Case, ...],
    pieces_for: Callable[[Case], list[Piece] | None],
) -> Needless | None:
    """The fewest statements without which all cases pass, and generated ones as time allows."""
    choices, passed = _fitting([Choice()], pieces, expected), list[Case]()
    deadline = pause.now() + MAX_SECONDS
    for case in (*cases, *generated):
        if not choices or pause.now() > deadline:
            break
        printed = pieces_for(case) if case.expected.stat().st_size < KEPT_BYTES else None
        if printed is None:
            return None
        choices = _fitting(choices, printed, plain_line_ends(read_start(case.expected)))
        passed.append(case)
    # To silence the whole program is no repair.
    useful = [choice.left_out for choice in choices if choice.kept and choice.left_out]
    if not useful or len(passed) < len(cases):
        return None
    fewest = min(useful, key=len)
    return Needless(sorted(fewest), passed)


def _fitting(choices: list[Choice], pieces: list[Piece], expected: bytes) -> list[Choice]:
    """Every way to go on from these choices with which the kept pieces make up the answer."""
    choices = [choice._replace(matched=0) for choice in choices]
    for piece in pieces:
        extended = []
        for choice in choices:
            extended += _extended(choice, piece, expected)
        choices = extended[:MAX_CHOICES]
    return [choice for choice in choices if choice.matched == len(expected)]


def _extended(choice: Choice, piece: Piece, expected: bytes) -> list[Choice]:
    """The choices after a piece: kept if the answer goes on with it, or left out."""
    line = {piece.line} if piece.line else set()
    choices = []
    if piece.line not in choice.left_out and expected.startswith(piece.text, choice.matched):
        choices.append(
            Choice(choice.kept | line, choice.left_out, choice.matched + len(piece.text))
        )
    if piece.line and piece.line not in choice.kept:
        choices.append(choice._replace(left_out=choice.left_out | line))
    return choices
