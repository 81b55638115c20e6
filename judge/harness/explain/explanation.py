"""Explains a failed check: shrinks its smallest failing case, and runs the finders on that."""

from __future__ import annotations

import contextlib
from typing import BinaryIO

from harness.explain import tracebacks
from harness.explain.choose import source_line
from harness.explain.excerpt import excerpt_of
from harness.explain.finders import failure_hint, find_hints
from harness.explain.shrink import shrink
from harness.explain.trials import TrialRunner
from harness.model.findings import Explanation, Shown
from harness.model.hint import Strength
from harness.model.outcome import Trial
from harness.model.problem import Failure, Problem
from harness.run import scratch
from harness.run.checked import Checked
from harness.run.program import Program
from harness.text import decode

SHOWN_BYTES = 8 << 10


def explain(
    cases: list[Trial], output: BinaryIO, deciding: Trial, problem: Problem, checked: Checked | None
) -> Explanation:
    """The first case is the smallest that fails, and printed `output`. A saved output has no
    checked build."""
    case, trials = cases[0], TrialRunner(checked, problem, cases)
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
        failure = Failure(smallest, printed, case, deciding, program.source if program else None)
        hints = find_hints(failure, trials) + errors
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
