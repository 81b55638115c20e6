"""Gathers the evidence on a check's result."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from explain.copies.checked import CHECKED_SECONDS, Checked
from explain.evidence import reruns
from explain.evidence.checked_runs import examine_failure, examine_pass
from explain.evidence.messages import tracebacks
from explain.model.diagnosis import Diagnosis
from explain.model.failure import Fault
from harness.check.explaining import Graded
from harness.model.case import Case
from harness.model.options import Options
from harness.model.outcome import Outcome, Trial
from harness.model.results import Results
from harness.run import grader

MAX_PASSED_CASES = 30
GENERATED_SECONDS = 15


class UnansweredRun(NamedTuple):
    trial: Trial
    fault: Fault | None
    line_when_stopped: int | None


class Evidence(NamedTuple):
    checked: Checked | None  # A saved output has none.
    unanswered: tuple[UnansweredRun, ...]
    diagnosis: Diagnosis | None = None  # It is there after a failure, and the rest after a pass.
    fault_in_a_pass: tuple[str, Fault] | None = None  # It comes with the name of its case.
    failed_rerun: Outcome | None = None  # This case passed, and then failed when run again.


def gather(
    graded: Graded,
    checked: Checked | None,
    options: Options,
    files: ExitStack,
    show_progress: Callable[[str], None],
) -> Evidence:
    """The evidence. The files that it holds stay open as long as `files` does."""
    program, results = graded.program, graded.results
    unanswered = _run_unanswered(checked, results.unanswered)
    if results.failed:
        from explain.evidence.diagnosis import diagnose  # A pass need not load all this.

        diagnosis = diagnose(graded, results.failed, checked, options, files, show_progress)
        return Evidence(checked, unanswered, diagnosis)

    failed_rerun = None
    # A gradebook must not record a pass that was luck, so it is worth the time of more runs.
    if program and (options.is_quick or options.is_a_class):
        failed_rerun = reruns.first_failure(program, results.outcomes)
    return Evidence(checked, unanswered, None, _fault_in_a_pass(checked, results), failed_rerun)


def _run_unanswered(checked: Checked | None, cases: tuple[Case, ...]) -> tuple[UnansweredRun, ...]:
    """Runs the inputs that have no answer, and stops after the first hang."""
    if not checked:
        return ()
    program, results = checked.plain, []
    for case in cases:
        trial = grader.try_case(program, case, program.limits)
        if not trial:
            break
        crash = tracebacks.read(program, trial.run)
        second = examine_failure(checked, trial, crash)
        results.append(UnansweredRun(trial, second.fault or crash, second.line_when_stopped))
        if trial.run.is_runaway:
            break
    return tuple(results)


def _fault_in_a_pass(checked: Checked | None, results: Results) -> tuple[str, Fault] | None:
    if not checked:
        return None
    fault = examine_pass(checked, results.outcomes[:MAX_PASSED_CASES], CHECKED_SECONDS)
    if results.generated and not fault:
        # The longest inputs come first, since they are the likeliest to overrun something.
        fault = examine_pass(checked, results.generated.unchecked[::-1], GENERATED_SECONDS)
    return fault
