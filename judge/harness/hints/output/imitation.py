"""Finds the one or two mistakes with which a right solution prints just what the program did.

A mistake is a row: a hint, and a change to some stage of a right solution. The first rows that give
the lines of every output seen are taken. Order and blank lines are compared after that.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from harness.evidence.evidence import Evidence
from harness.hints.output.common_rows import READ_LOOP_ROWS
from harness.hints.output.observed import Observed, observed_outputs
from harness.model.hint import Hint
from harness.model.imitation import Imitated, Mistakes, Row
from harness.model.problem import Problem
from harness.model.verdict import WRONG_ANSWER
from harness.text import quoted, quoted_input

FEW_LINES = 5_000


def imitations(evidence: Evidence) -> list[Hint]:
    failure, problem = evidence.failure, evidence.problem
    has_printed = any(each.printed.strip() for each in evidence.seen)
    if not failure or failure.smallest.outcome.verdict != WRONG_ANSWER or not has_printed:
        return []
    observed = observed_outputs(failure.smallest, evidence.seen, problem)
    for candidates in _simplest_first(_rows(observed, problem), len(observed)):
        fits = (each for each in candidates if _reproduces(each, observed))
        descriptions = (_described(fit, observed, problem) for fit in fits)
        if evidence.experiments.has_run_telling_inputs:
            hints = _best(descriptions)
        else:
            hints = _shared(list(descriptions))
        if hints is not None:
            return hints
    return []


def _rows(observed: list[Observed], problem: Problem) -> list[Row]:
    few = [each.output for each in observed if len(each.output.lines) <= FEW_LINES]
    return [*READ_LOOP_ROWS, *problem.rows(few)]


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
