"""Explains a failed check: shrinks its smallest failing case, and runs the finders on that."""

from __future__ import annotations

from collections.abc import Callable
from typing import BinaryIO

from harness.explain import tracebacks
from harness.explain.choose import source_line
from harness.explain.excerpt import excerpt_of
from harness.explain.expected import Agreement, agreement
from harness.explain.finders import failure_hint, find_hints
from harness.explain.shrink import input_needed, shrink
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
    case, errors = failure.case, []
    smallest, is_minimal, input_line = case, False, None
    trials = _trial_runner(case, kept, problem.for_failure(case), checked)
    trials.show_progress, problem, program = show_progress, trials.problem, trials.program
    shown = _shown(case, failure.output, problem, program)
    try:
        smallest, is_minimal = shrink(case, trials)
        if smallest is case and not is_minimal:
            input_line = input_needed(case, shown.excerpt.line if shown.excerpt else None, trials)
    except Exception as error:  # as with a finder, the verdict stands
        errors = [failure_hint("shrink", error)]
    with scratch.capture_file() as printed:
        printed.write(smallest.printed)
        output = failure.output if smallest is case else printed
        hints = find_hints(failure._replace(smallest=smallest, output=output), trials) + errors
        varies = any(hint.strength is Strength.VARIES for hint in hints)
        is_shrunk = (is_minimal or smallest is not case) and not varies
        return Explanation(
            hints,
            source_line(hints),
            case=shown,
            smallest=_shown(smallest, output, problem, program) if is_shrunk else None,
            # A user's reference shows only which lines can go.
            is_minimal=is_minimal and not problem.has_users_reference,
            input_line=None if varies else input_line,
            compiler_message=program.build().message[:SHOWN_BYTES] if program else "",
        )


def _trial_runner(
    case: Trial, kept: list[Trial], problem: Problem, checked: Checked | None
) -> TrialRunner:
    """A problem's knowledge says nothing about a case that expects something else."""
    agreed = agreement(problem, case.outcome.case)
    is_the_files_fault = case.outcome.verdict == OUTPUT_FORMAT_ERROR
    if agreed is Agreement.NONE or (agreed is not Agreement.FULL and is_the_files_fault):
        problem = UnknownProblem()

    def agrees(other: Trial) -> bool:
        is_known = problem.queries(other.input) and not problem.has_users_reference
        return not is_known or agreement(problem, other.outcome.case) is Agreement.FULL

    others = [each for each in kept if each.outcome.case != case.outcome.case and agrees(each)]
    return TrialRunner(checked, problem, [case, *others])


def _shown(trial: Trial, output: BinaryIO, problem: Problem, program: Program | None) -> Shown:
    errors, difference = decode(trial.run.errors), trial.outcome.difference
    traceback = program and tracebacks.read(program, trial.run)
    return Shown(
        trial,
        difference and excerpt_of(trial, difference, output, problem),
        "" if trial.ended_normally else decode(scratch.tail_of(output, SHOWN_BYTES)),
        (errors[: traceback.start] if traceback and traceback.line else errors)[-SHOWN_BYTES:],
    )
