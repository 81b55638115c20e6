"""Finds the one or two mistakes with which a right solution prints just what the program did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from harness.evidence.trials import Trials
from harness.hints.output.common_rows import READ_LOOP_ROWS
from harness.hints.output.observed import Observed, observed_outputs
from harness.model.failure import Failure
from harness.model.hint import Hint
from harness.model.imitation import Imitated, Mistakes, Row
from harness.model.problem import Problem
from harness.model.verdict import WRONG_ANSWER
from harness.text import quoted, quoted_input

FEW_LINES = 5_000


def imitations(failure: Failure, trials: Trials) -> list[Hint]:
    smallest, problem = failure.smallest, trials.problem
    has_printed = any(each.printed.strip() for each in trials.seen)
    if smallest.outcome.verdict != WRONG_ANSWER or not has_printed:
        return []
    _run_telling_inputs(failure, trials)
    observed = observed_outputs(smallest, trials)
    few = [each.output for each in observed if len(each.output.lines) <= FEW_LINES]
    rows = [*READ_LOOP_ROWS, *problem.rows(few)]
    has_told_fits_apart = trials.program and not trials.is_quick
    for candidates in _simplest_first(rows, len(observed)):
        fits = (each for each in candidates if _reproduces(each, observed))
        descriptions = (_described(fit, observed, problem) for fit in fits)
        hints = _best(descriptions) if has_told_fits_apart else _shared(list(descriptions))
        if hints is not None:
            return hints
    return []


def _run_telling_inputs(failure: Failure, trials: Trials) -> None:
    some = trials.problem.queries(failure.case.input)[:3]
    # This input has a repeat and is out of order, which tells read loops apart.
    there_and_back = b"".join([*reversed(some), *some])
    for data in filter(None, (trials.problem.survey, there_and_back)):
        trials.run(data)


def _simplest_first(rows: list[Row], outputs: int) -> Iterator[Iterator[Mistakes]]:
    """It gives no mistake, then each one alone, and then each two together."""
    if outputs > 0:
        yield iter([Mistakes()])
        yield (Mistakes([row]) for row in rows)
    if outputs > 1:  # Two mistakes together can imitate a single output by chance.
        yield map(Mistakes, combinations(rows, 2))


def _best(descriptions: Iterator[list[Hint]]) -> list[Hint] | None:
    """The first fit that needs no other order, or else the first of all."""
    first = None
    for hints in descriptions:
        if all(hint.kind != "order" for hint in hints):
            return hints
        first = first or hints
    return first


def _shared(descriptions: list[list[Hint]]) -> list[Hint] | None:
    """Without more runs, several mistakes can fit, and only what they share is certain."""
    if not descriptions:
        return None
    return [hint for hint in descriptions[0] if all(hint in other for other in descriptions)]


def _reproduces(mistakes: Mistakes, observed: list[Observed]) -> bool:
    return all(each.blocks(mistakes) is not None for each in observed)


def _described(fit: Mistakes, observed: list[Observed], problem: Problem) -> list[Hint]:
    hints = []
    queries = list(dict.fromkeys(query for each in observed for query in each.output.queries))
    elsewhere = []  # These mistakes do not show in the smallest failure, so they come last.
    for mistake in fit.rows:
        first, *rest = mistake.hints
        example = _first_example(queries, fit, mistake, problem)
        told = [first._replace(sentence=first.sentence + example), *rest]
        if _reproduces(fit.without(mistake), observed[:1]):
            elsewhere += told
        else:
            hints += told
    imitated = [Imitated(each.output, each.blocks(fit) or []) for each in observed]
    arrangement = problem.arrangement(fit, imitated)
    kinds_shown = {hint.kind for hint in problem.arrangement(fit, imitated[:1])}
    arrangement.sort(key=lambda hint: hint.kind not in kinds_shown)
    return hints + arrangement + elsewhere


def _first_example(queries: list[bytes], fit: Mistakes, mistake: Row, problem: Problem) -> str:
    if "queries" in mistake.changes:
        return ""  # It changes no single answer.
    examples = (_example(query, fit, fit.without(mistake), problem) for query in queries)
    return next(filter(None, examples), "")


def _example(query: bytes, fit: Mistakes, without: Mistakes, problem: Problem) -> str:
    """What one mistake changes in the answer to a query."""
    printed, before = Counter(problem.imitate(query, fit)), Counter(problem.imitate(query, without))
    right = Counter(problem.imitate(query, Mistakes()))
    extra = next(iter((printed - before) & (printed - right)), None)
    lost = next((line for line in before if line in right and line not in printed), None)
    if extra is None:
        return f" For {quoted_input(query)} it leaves out {quoted(lost)}." if lost else ""
    times = f" {printed[extra]} times" if printed[extra] > 1 else ""
    instead = f", and not {quoted(lost)}" if lost else ""
    return f" For {quoted_input(query)} it prints {quoted(extra)}{times}{instead}."
