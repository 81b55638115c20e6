"""Words a fitted solver's faults as hints, each with an example from the program's own output."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from harness.model.hint import Hint
from harness.problems.dialer import extra_text, fitting
from harness.problems.dialer.fitting import Fit
from harness.problems.dialer.keypad_hints import move_hints
from harness.problems.dialer.mistakes import Mistake, Solver
from harness.problems.dialer.outputs import Answer, is_number
from harness.problems.dialer.reference import Pair
from harness.problems.dialer.separators import separator_hints
from harness.text import quoted

SHORT_HOPS = 9


def fitted_hints(answers: list[Answer]) -> list[Hint]:
    """Long numbers bring faults of their own, such as overflow, which must not hide the first."""
    short = [each for each in answers if max(pair.hops for pair in each.pairs) <= SHORT_HOPS]
    return _hints_for(answers) or (_hints_for(short) if len(short) < len(answers) else [])


def order_hint(pair: Pair, block: list[str]) -> Hint | None:
    for earlier, later in zip(block, block[1:]):
        if earlier > later and len(earlier) == len(later):
            return Hint(
                "order",
                f"Its numbers are not in ascending order: for `{pair}`, {quoted(earlier)} comes "
                f"before {quoted(later)}.",
            )
    return None


def _hints_for(answers: list[Answer]) -> list[Hint]:
    if not any(answer.numbers for answer in answers):
        return []
    answers, hints = extra_text.remove_extras(answers)
    fits = _fits(answers)
    if not fits and (found := extra_text.remove_doubtful(answers)):
        answers, hint = found
        fits = _fits(answers)
        hints += [hint] if hint and (fits or not answers) else []
    if not fits:
        return hints
    # What was removed may have brought blank lines of its own.
    first, *others = (list(_fit_hints(fit, answers, blanks=not hints)) for fit in fits)
    # Where equally simple solvers fit, only what holds for all of them is said.
    return hints + [hint for hint in first if all(hint in other for other in others)]


def _fits(answers: list[Answer]) -> list[Fit]:
    are_numbers = all(is_number(line) for answer in answers for line in answer.numbers)
    return fitting.simplest_fits(answers) if are_numbers else []


def _fit_hints(fit: Fit, answers: list[Answer], *, blanks: bool) -> Iterator[Hint]:
    solver = fit.solver
    yield from filter(None, (_mistake_hint(each, solver, answers) for each in solver.mistakes))
    blocks = [fitting.printed_blocks(solver, answer) or [] for answer in answers]
    pairs = [solver.answered(answer.pairs) for answer in answers]
    printed = [row for both in zip(pairs, blocks) for row in zip(*both)]
    yield from move_hints(fit.wrong_moves, fit.missing_moves, printed)
    if hint := next(filter(None, (order_hint(*row) for row in printed)), None):
        yield hint
    if blanks:
        yield from separator_hints([answer.lines for answer in answers], pairs, blocks)


def _mistake_hint(mistake: Mistake, solver: Solver, answers: list[Answer]) -> Hint | None:
    """The example is a pair whose block would change if this one mistake were mended."""
    mended = solver._replace(mistakes=tuple(each for each in solver.mistakes if each != mistake))
    none: list[str] = []
    for answer in answers:
        blocks = fitting.printed_blocks(solver, answer) or []
        right = mended.blocks(answer.pairs, len(answer.lines)) or []
        for pair, (block, expected) in zip(
            answer.pairs, zip_longest(blocks, right, fillvalue=none)
        ):
            actual = next(iter(Counter(block) - Counter(expected)), "")
            lost = next(iter(Counter(expected) - Counter(block)), "")
            if len(lost) == pair.hops if mistake.only_loses else actual:
                words = {"pair": pair, "actual": actual, "digits": len(actual), "lost": lost}
                return Hint(mistake.kind, mistake.sentence.format(**words))
    return None
