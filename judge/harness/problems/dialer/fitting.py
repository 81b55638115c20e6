"""Searches for the simplest mistaken solvers that print exactly the numbers that a program did.

That match is the check on a hint: a mistake is named only if it accounts for every answer seen.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from harness.problems.dialer.mistakes import MISTAKES, Solver
from harness.problems.dialer.outputs import Answer
from harness.problems.keypad import KNIGHT_MOVES, moves_of, table_of

MAX_MISTAKES = 3
# Beside other mistakes, or on few outputs, a table further from the true one could imitate all
# sorts of bugs. Alone, any table is read by read_keypad.
MAX_WRONG_MOVES = 8
MAX_MISSING_MOVES = 4
NUMBERS_PER_FAULT = 3  # enough faults can imitate any short output


class Fit(NamedTuple):
    solver: Solver
    missing_moves: list[str]  # each as two digits, from and to

    @property
    def wrong_moves(self) -> list[str]:
        return sorted(moves_of(self.solver.moves) - KNIGHT_MOVES)

    @property
    def faults(self) -> int:
        return len(self.solver.mistakes) + len(self.missing_moves) + len(self.wrong_moves)


def simplest_fits(answers: list[Answer]) -> list[Fit]:
    answers = sorted(answers, key=lambda answer: len(answer.lines))  # a misfit then shows early
    used = {move for answer in answers for move in moves_in(answer.numbers)}
    printed = sum(len(answer.numbers) for answer in answers)
    if not printed or len(used - KNIGHT_MOVES) > MAX_WRONG_MOVES:
        return []
    if not all(map(_starts_rightly, answers)):
        return []
    tables = [table_of(used | KNIGHT_MOVES)] + ([] if used >= KNIGHT_MOVES else [table_of(used)])
    fits: list[Fit] = []
    for size in range(MAX_MISTAKES + 1):
        if any(fit.faults < size + len(fit.wrong_moves) for fit in fits):
            break
        for mistakes in combinations(MISTAKES, size):
            solvers = (Solver(mistakes, moves) for moves in tables)
            if solver := next((each for each in solvers if _reproduces(each, answers)), None):
                missing = _needed_omissions(solver, answers)
                fits += [Fit(solver, missing)] if len(missing) <= MAX_MISSING_MOVES else []
    fewest = min([max(1, printed // NUMBERS_PER_FAULT), *(fit.faults for fit in fits)])
    return [fit for fit in fits if fit.faults == fewest]


def printed_blocks(solver: Solver, answer: Answer) -> list[list[str]] | None:
    """The answer's numbers, cut into the solver's blocks, if each holds the same in any order."""
    numbers = answer.numbers
    predicted = solver.blocks(answer.pairs, len(numbers))
    if predicted is None or sum(map(len, predicted)) != len(numbers):
        return None
    blocks, start = [], 0
    for block in predicted:
        blocks.append(numbers[start : start + len(block)])
        start += len(block)
        if sorted(blocks[-1]) != sorted(block):
            return None
    return blocks


def moves_in(numbers: Iterable[str]) -> set[str]:
    return {number[place : place + 2] for number in numbers for place in range(len(number) - 1)}


def _starts_rightly(answer: Answer) -> bool:
    """Only a lost zero or a misread long HOPS changes a first digit. This can save the search."""
    if any(pair.start == "0" or len(str(pair.hops)) > 1 for pair in answer.pairs):
        return True
    return {number[0] for number in answer.numbers} <= {pair.start for pair in answer.pairs}


def _reproduces(solver: Solver, answers: list[Answer]) -> bool:
    return all(printed_blocks(solver, answer) is not None for answer in answers)


def _needed_omissions(solver: Solver, answers: list[Answer]) -> list[str]:
    """A move that was never used may simply never have been called for."""
    known = moves_of(solver.moves)
    return [
        move
        for move in sorted(KNIGHT_MOVES - known)
        if not _reproduces(solver._replace(moves=table_of(known | {move})), answers)
    ]
