"""Prepares the failing input and the lines around the difference, for a report to show."""

from __future__ import annotations

import re
from typing import BinaryIO

from explain.evidence.excerpt import excerpt_of
from explain.evidence.trials import Trials
from explain.evidence.wording import has_wrong_form
from explain.model.failure import Failure
from explain.model.outputs import differs_only_in_blank_lines
from explain.model.printing import Printing
from harness.model.case import MAX_HELD_INPUT
from harness.model.findings import Excerpt, Record, Shown, Where
from harness.model.hint import Quote
from harness.model.outcome import Trial
from harness.problems.problem import Problem
from harness.run.system import scratch
from harness.text import decode

SHOWN_BYTES = 8 << 10


def where_of(failure: Failure, case_output: BinaryIO, problem: Problem, trials: Trials) -> Where:
    printing = failure.printing or Printing([])
    # Where results vary, a smaller input may have failed only by chance.
    is_shrunk = failure.is_shrunk and not failure.variation
    case = _shown(failure.case, case_output, None if is_shrunk else printing, trials)
    smallest = _shown(failure.smallest, failure.output, printing, trials) if is_shrunk else None
    return Where(
        case=case,
        smallest=smallest,
        # A user's reference shows only which lines can go.
        is_minimal=is_shrunk and failure.is_minimal and not trials.problem.has_users_reference,
        is_too_large=not is_shrunk and _is_too_large(failure.case, problem),
        needs_no_input=bool(failure.crash and failure.crash.kind == "syntax"),
        record=_record(failure),
        printed_at=printing.first_wrong,
        is_cut_short=printing.is_cut_short,
        has_several_statements=printing.has_several_statements,
        statement=_statement(failure),
        has_wrong_form=_has_wrong_form((smallest or case).excerpt),
    )


def _record(failure: Failure) -> Record | None:
    """The record within the user's case. A missing blank line between two belongs to neither."""
    if not failure.record or failure.is_shrunk or differs_only_in_blank_lines(failure.smallest):
        return None
    return failure.record.lines


def _has_wrong_form(excerpt: Excerpt | None) -> bool:
    return excerpt is not None and has_wrong_form(excerpt.wrong.expected, excerpt.wrong.actual)


def _statement(failure: Failure) -> Quote | None:
    if not failure.source or not failure.printing:
        return None
    return next(iter(failure.source.quotes(failure.printing.first_wrong)), None)


def _is_too_large(case: Trial, problem: Problem) -> bool:
    if case.run.is_runaway or not problem.reads(case.input[: case.input.rfind(b"\n") + 1]):
        return False
    return len(case.input) > MAX_HELD_INPUT or (problem.has_users_reference and not case.is_whole)


def _may_have_lost_output(trial: Trial, trials: Trials) -> bool:
    """Whether a signal ended C or C++, which then do not write their buffer."""
    program = trials.program
    if not program or program.language.name not in ("C", "C++"):
        return False
    is_killed = trial.run.exit_code < 0 and not trial.run.stop
    return is_killed and bool(re.search(r"printf|put|\\n", program.source.text))


def _shown(trial: Trial, output: BinaryIO, printing: Printing | None, trials: Trials) -> Shown:
    errors, difference = decode(trial.run.errors), trial.outcome.difference
    crash = trials.crash_of(trial)
    if crash and crash.line:  # A hint tells the traceback.
        errors = errors[: crash.start]
    return Shown(
        trial,
        excerpt_of(trial, difference, output, trials.problem, printing) if difference else None,
        "" if trial.ended_normally else decode(scratch.tail_of(output, SHOWN_BYTES)),
        _may_have_lost_output(trial, trials),
        errors[-SHOWN_BYTES:],
    )
