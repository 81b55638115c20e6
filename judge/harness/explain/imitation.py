"""Finds the one or two mistakes with which a right solution prints just what the program did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, combinations

from harness.explain.common_rows import (
    BLANK_LINE_ROWS,
    ONE_BETWEEN,
    READ_LOOP_ROWS,
    extra_text_rows,
)
from harness.explain.queries import MAX_QUERIES
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.imitation import Mistakes, Output, Row
from harness.model.outcome import Trial
from harness.model.problem import Failure, Problem
from harness.model.verdict import WRONG_ANSWER
from harness.text import decode, filled_lines, quoted, quoted_input, stripped_lines

MAX_LINES = 100_000  # in all outputs together, which bounds memory
FEW_LINES = 5_000
MAX_BLANK_LINE_ROWS = 3
BLANK_COUNT = Hint("blank-count", f"Some blank lines are missing or extra. {ONE_BETWEEN}")

Blocks = list[list[str]]


def imitations(failure: Failure, trials: TrialRunner) -> list[Hint]:
    smallest, problem = failure.smallest, trials.problem
    if smallest.outcome.verdict != WRONG_ANSWER or not any(
        each.printed.strip() for each in trials.seen
    ):
        return []
    some = problem.queries(failure.case.input)[:3]
    # The second input has a repeat and is out of order, which tells read loops apart.
    for data in filter(None, (problem.survey, b"".join([*some[::-1], *some]))):
        trials.run(data)
    observed = list(_observed(smallest, trials))
    if not observed or observed[0].trial is not smallest:
        return []
    few = [each.output for each in observed if len(each.output.lines) <= FEW_LINES]
    rows = [*READ_LOOP_ROWS, *problem.rows(few), *extra_text_rows(smallest, failure.source)]
    # Two mistakes together can imitate one short output by chance.
    pairs = combinations([each for each in rows if each.combines and len(observed) > 1], 2)
    for candidates in ([()], zip(rows), pairs):
        fits = (fit for fit in map(Mistakes, candidates) if _reproduces(fit, observed))
        told: list[list[Hint]] = []
        for hints in (_described(fit, observed, problem) for fit in fits):
            # A fit that needs no other order is the better one.
            if trials.program and all(hint.kind != "order" for hint in hints):
                return hints
            told.append(hints)
        if told and trials.program:
            return told[0]
        if told:  # one saved output can fit several mistakes, and only what they share is certain
            return [hint for hint in told[0] if all(hint in other for other in told)]
    return []


class _Observed:
    def __init__(self, trial: Trial, problem: Problem) -> None:
        self.trial, self.problem = trial, problem
        self.text = decode(trial.printed)
        self.output = Output(problem.queries(trial.input), stripped_lines(self.text))
        self.filled = list(filter(None, self.output.lines))

    def imitated(self, mistakes: Mistakes) -> Iterable[list[str]]:
        if not self.output.queries:
            return [filled_lines(self.trial.expected)]
        queries = mistakes.apply("queries", self.output.queries)
        return (self.problem.imitate(query, mistakes) for query in queries)

    def blocks(self, mistakes: Mistakes) -> Blocks | None:
        """The printed lines for each query, if they are the imitation's. Blank lines are left
        for later, and so is the order within a list."""
        lines = self.filled
        if "text" in mistakes.changes:
            lines = list(filter(None, stripped_lines(mistakes.apply("text", self.text))))
            if self.filled and not lines and self.trial.expected.strip():
                return None
        blocks, start = [], 0
        for imitated in self.imitated(mistakes):
            block = lines[start : start + len(imitated)]
            if block != imitated and not (
                self.problem.has_blocks and sorted(block) == sorted(imitated)
            ):
                return None
            blocks.append(block)
            start += len(block)
        return blocks if start == len(lines) else None


def _observed(smallest: Trial, trials: TrialRunner) -> Iterator[_Observed]:
    """From small to large, so that a wrong guess is dropped early."""
    room = MAX_LINES
    for trial in sorted(
        trials.seen, key=lambda trial: (trial is not smallest, len(trial.printed) + trial.size)
    ):
        lines = max(trial.printed.count(b"\n"), trial.expected.count(b"\n"))
        is_small = trial.is_whole and lines <= room and trial.input.count(b"\n") <= MAX_QUERIES
        if is_small and trial.ended_normally:
            room -= lines
            yield _Observed(trial, trials.problem)


def _reproduces(mistakes: Mistakes, observed: list[_Observed]) -> bool:
    return all(each.blocks(mistakes) is not None for each in observed)


def _described(fit: Mistakes, observed: list[_Observed], problem: Problem) -> list[Hint]:
    def without(mistake: Row) -> Mistakes:
        return Mistakes(each for each in fit.rows if each is not mistake)

    hints = []
    queries = dict.fromkeys(query for each in observed for query in each.output.queries)
    # A mistake that shows in the smallest failure comes first.
    for mistake in sorted(fit.rows, key=lambda each: _reproduces(without(each), observed[:1])):
        first, *rest = mistake.hints
        example = ""
        if not mistake.changes.keys() & {"queries", "text"}:
            examples = (_example(query, fit, without(mistake), problem) for query in queries)
            example = next(filter(None, examples), "")
        hints += [first._replace(sentence=first.sentence + example), *rest]
    if not problem.has_blocks:
        return hints
    printed = {each: each.blocks(fit) or [] for each in observed}
    hints += _order(fit, printed)
    if "text" not in fit.changes:  # which may bring blank lines of its own
        blanks = _blank_lines([(blocks, each.output.lines) for each, blocks in printed.items()])
        if blanks is None and not fit.rows:
            return [*hints, BLANK_COUNT]
        hints += blanks or []
    return hints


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


def _order(fit: Mistakes, printed: dict[_Observed, Blocks]) -> list[Hint]:
    for each, blocks in printed.items():
        for query, block in zip(fit.apply("queries", each.output.queries), blocks):
            if block != sorted(block) and block != each.problem.imitate(query, fit):
                early, late = next((a, b) for a, b in zip(block, block[1:]) if a > b)
                sentence = (
                    f"Its numbers are not in ascending order: for {quoted_input(query)}, "
                    f"{quoted(early)} comes before {quoted(late)}."
                )
                return [Hint("order", sentence)]
    return []


def _blank_lines(outputs: list[tuple[Blocks, list[str]]]) -> list[Hint] | None:
    def joined(blocks: Blocks) -> list[str]:
        return list(chain.from_iterable([*block, ""] for block in blocks))[:-1]

    for count in range(MAX_BLANK_LINE_ROWS + 1):
        for fit in map(Mistakes, combinations(BLANK_LINE_ROWS, count)):
            if all(joined(fit.apply("blocks", blocks)) == lines for blocks, lines in outputs):
                return [hint for each in fit.rows for hint in each.hints]
    return None
