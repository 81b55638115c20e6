"""Runs the inputs that have no expected output. They can still show a crash or a hang."""

from __future__ import annotations

from typing import NamedTuple

from harness.errors import JudgeError
from harness.evidence import checked_runs
from harness.evidence.messages import tracebacks
from harness.model.case import Case
from harness.model.failure import Fault
from harness.model.outcome import Trial
from harness.run import grader
from harness.run.checked import Checked
from harness.run.system import scratch


class UnansweredRun(NamedTuple):
    trial: Trial
    fault: Fault | None
    line_when_stopped: int | None


def run_unanswered(checked: Checked | None, cases: tuple[Case, ...]) -> tuple[UnansweredRun, ...]:
    """It ends after a hang, since the student has waited long enough."""
    if not checked:
        return ()
    program, results = checked.plain, []
    for case in cases:
        with scratch.capture_file() as output:
            try:
                outcome = grader.run_case(program, case, output, program.limits)
            except JudgeError:  # Such an input must not cost the verdict.
                break
            trial = grader.as_trial(outcome, output)
        crash = tracebacks.read(program, trial.run)
        second = checked_runs.examine_failure(checked, trial, crash)
        results.append(UnansweredRun(trial, second.fault or crash, second.line_when_stopped))
        if trial.run.is_runaway:
            break
    return tuple(results)
