"""Explains a failed check: shrinks its smallest failing case, and runs the finders on that."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import BinaryIO

from harness.explain import tracebacks
from harness.explain.choose import source_line
from harness.explain.excerpt import excerpt_of
from harness.explain.expected import Agreement, agreement
from harness.explain.finders import failure_hint, find_hints
from harness.explain.shrink import shrink
from harness.explain.trials import TrialRunner
from harness.model.findings import Explanation, Shown
from harness.model.hint import Strength
from harness.model.outcome import Trial
from harness.model.problem import Failure, Problem
from harness.model.verdict import OUTPUT_FORMAT_ERROR
from harness.run import scratch
from harness.run.checked import Checked
from harness.run.program import Program
from harness.text import decode

SHOWN_BYTES = 8 << 10


class UnknownProblem(Problem):
    name = title = ""


def explain(
    failure: Failure,
    kept: list[Trial],
    problem: Problem,
    checked: Checked | None,
    show_progress: Callable[[str], None],
) -> Explanation:
    """`failure` has the smallest case that fails, not yet shrunk. A saved output has no builds."""
    case, output = failure.case, failure.output
    agreed = agreement(problem, case.outcome.case)
    is_the_files_fault = case.outcome.verdict == OUTPUT_FORMAT_ERROR
    if agreed is Agreement.NONE or (agreed is not Agreement.FULL and is_the_files_fault):
        problem = UnknownProblem()  # its knowledge says nothing of a case that expects otherwise
    others = [
        each
        for each in kept
        if each.outcome.case != case.outcome.case
        and (
            not problem.queries(each.input)
            or agreement(problem, each.outcome.case) is Agreement.FULL
        )
    ]
    trials = TrialRunner(checked, problem, [case, *others])
    trials.show_progress = show_progress
    program, errors = trials.program, []
    try:
        smallest, is_minimal = shrink(case, trials)
    except Exception as error:  # as with a finder, the verdict stands
        smallest, is_minimal, errors = case, False, [failure_hint("shrink", error)]
    with contextlib.ExitStack() as stack:
        printed = output
        if smallest is not case:
            printed = stack.enter_context(scratch.capture_file())
            printed.write(smallest.printed)
        hints = find_hints(failure._replace(smallest=smallest, output=printed), trials) + errors
        varies = any(hint.strength is Strength.VARIES for hint in hints)
        is_shrunk = (is_minimal or smallest is not case) and not varies
        return Explanation(
            hints,
            source_line(hints),
            case=_shown(case, output, problem, program),
            smallest=_shown(smallest, printed, problem, program) if is_shrunk else None,
            is_minimal=is_minimal,
            compiler_message=program.build().message[:SHOWN_BYTES] if program else "",
        )


def _shown(trial: Trial, output: BinaryIO, problem: Problem, program: Program | None) -> Shown:
    errors, difference = decode(trial.run.errors), trial.outcome.difference
    traceback = program and tracebacks.read(program, trial.run)
    return Shown(
        trial,
        difference and excerpt_of(trial, difference, output, problem),
        "" if trial.ended_normally else decode(scratch.tail_of(output, SHOWN_BYTES)),
        (errors[: traceback.start] if traceback and traceback.line else errors)[-SHOWN_BYTES:],
    )
