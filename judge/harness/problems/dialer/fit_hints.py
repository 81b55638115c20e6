"""Words a fitted solver's faults as hints, each with an example from the program's own output."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from harness.problems.dialer import fitting, reference
from harness.problems.dialer.fitting import Fit
from harness.problems.dialer.mistakes import Mistake, Solver
from harness.problems.dialer.outputs import Answer
from harness.problems.dialer.reference import Pair
from harness.problems.dialer.separators import separator_hints
from harness.text import quoted

MOST_MOVES_NAMED = 4


def hints_of(fits: list[Fit], answers: list[Answer], *, blanks: bool) -> list[str]:
    """Where equally simple solvers fit, only what holds for all of them is said."""
    first, *others = (list(_hints(fit, answers, blanks)) for fit in fits)
    return [hint for hint in first if all(hint in other for other in others)]


def wrong_move_hint(number: str, move: str) -> str:
    allowed = " or ".join(reference.MOVES[move[0]])
    return f"{quoted(number)} uses {move[0]} to {move[1]}, which is no knight's move: " + (
        f"{move[0]} goes to {allowed}." if allowed else f"{move[0]} has no moves."
    )


def order_hint(pair: Pair, block: list[str]) -> str | None:
    for earlier, later in zip(block, block[1:]):
        if earlier > later and len(earlier) == len(later):
            return (
                f"Your numbers are out of order: for `{pair}`, {quoted(earlier)} comes before "
                f"{quoted(later)}. Try each key's moves in ascending order, or sort."
            )
    return None


def _hints(fit: Fit, answers: list[Answer], blanks: bool) -> Iterator[str]:
    solver = fit.solver
    for mistake in solver.mistakes:
        if hint := _mistake_hint(mistake, solver, answers):
            yield hint
    for move in fit.wrong_moves[:MOST_MOVES_NAMED]:
        users = (number for answer in answers for number in answer.numbers if move in number)
        yield wrong_move_hint(min(users, key=len), move)
    for move in fit.missing_moves[:MOST_MOVES_NAMED]:
        yield _missing_move_hint(move, answers)
    blocks = [fitting.printed_blocks(solver, answer) or [] for answer in answers]
    pairs = [solver.answered(answer.pairs) for answer in answers]
    if not any(mistake.keeps_earlier for mistake in solver.mistakes):
        disorder = (order_hint(*each) for both in zip(pairs, blocks) for each in zip(*both))
        if hint := next(filter(None, disorder), None):
            yield hint
    if blanks:
        yield from separator_hints([answer.lines for answer in answers], pairs, blocks)


def _mistake_hint(mistake: Mistake, solver: Solver, answers: list[Answer]) -> str | None:
    """The example is a pair whose block would change if this one mistake were mended."""
    mended = solver._replace(mistakes=tuple(each for each in solver.mistakes if each != mistake))
    for answer in answers:
        blocks = fitting.printed_blocks(solver, answer) or []
        due_blocks = mended.blocks(answer.pairs, len(answer.lines)) or []
        pairs = [*answer.pairs, answer.pairs[-1]]
        none: list[str] = []
        for pair, (block, due) in zip(pairs, zip_longest(blocks, due_blocks, fillvalue=none)):
            got = next(iter(Counter(block) - Counter(due)), "")
            lost = next(iter(Counter(due) - Counter(block)), "")
            needs_got = "{got}" in mistake.hint or "{digits}" in mistake.hint
            if got or (lost and not needs_got):
                return mistake.hint.format(pair=pair, got=got, digits=len(got), lost=lost)
    return None


def _missing_move_hint(move: str, answers: list[Answer]) -> str:
    hint = f"You never move from {move[0]} to {move[1]}"
    pairs = sorted({pair for answer in answers for pair in answer.pairs}, key=lambda p: (p.hops, p))
    for pair in pairs:
        if lost := next((number for number in reference.numbers(*pair) if move in number), None):
            return f"{hint}, so `{pair}` lacks `{lost}`."
    return f"{hint}."
