"""Prepares the failing input and the lines around the difference, for a report to show."""

from __future__ import annotations

from typing import BinaryIO

from harness.evidence.excerpt import excerpt_of
from harness.evidence.quotes import quote_line
from harness.evidence.shrink import input_needed
from harness.evidence.trials import Trials
from harness.model.case import MAX_STUDIED_INPUT
from harness.model.failure import Failure
from harness.model.findings import Shown, Where
from harness.model.outcome import Trial
from harness.model.problem import Problem
from harness.run.system import scratch
from harness.text import decode

SHOWN_BYTES = 8 << 10


def whole_case(case: Trial, output: BinaryIO, problem: Problem, trials: Trials) -> Where:
    return Where(_shown(case, output, trials), is_too_large=_is_too_large(case, problem))


def _is_too_large(case: Trial, problem: Problem) -> bool:
    if case.run.is_runaway or not problem.reads(case.input[: case.input.rfind(b"\n") + 1]):
        return False
    return len(case.input) > MAX_STUDIED_INPUT or (
        problem.has_users_reference and not case.is_whole
    )


def with_writers(where: Where, failure: Failure) -> Where:
    """The lines of source are left out where there is only one output statement."""
    printing, shown = failure.printing, where.smallest or where.case
    where = where._replace(printing=printing)
    if not printing or not printing.has_several_statements or not shown.excerpt:
        return where
    writers = printing.writers_of_lines(shown.excerpt.first_line, len(shown.excerpt.rows))
    shown = shown._replace(excerpt=shown.excerpt._replace(writers=tuple(writers)))
    quotes = quote_line(failure.source, printing.first_wrong) if failure.source else ()
    where = where._replace(statement=next(iter(quotes), None))
    return where._replace(smallest=shown) if where.smallest else where._replace(case=shown)


def narrowed(where: Where, failure: Failure, is_minimal: bool, trials: Trials) -> Where:
    """Where results vary, a smaller input may have failed only by chance."""
    if failure.variation:
        return where
    if is_minimal or failure.smallest is not failure.case:
        # A user's reference shows only which lines can go.
        is_proved = is_minimal and not trials.problem.has_users_reference
        return Where(where.case, _shown(failure.smallest, failure.output, trials), is_proved)
    excerpt = where.case.excerpt
    needed = input_needed(failure.case, excerpt.line if excerpt else None, trials)
    return where._replace(input_line=needed)


def _shown(trial: Trial, output: BinaryIO, trials: Trials) -> Shown:
    errors, difference = decode(trial.run.errors), trial.outcome.difference
    crash = trials.crash_of(trial)
    if crash and crash.line:  # A hint tells the traceback.
        errors = errors[: crash.start]
    return Shown(
        trial,
        excerpt_of(trial, difference, output, trials.problem) if difference else None,
        "" if trial.ended_normally else decode(scratch.tail_of(output, SHOWN_BYTES)),
        errors[-SHOWN_BYTES:],
    )
