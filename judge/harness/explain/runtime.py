"""What the runtime says about a run: in its own traceback, or in a checked run."""

from __future__ import annotations

from collections.abc import Iterator

from harness.explain import tracebacks, traps
from harness.explain.checked_runs import checked_hint
from harness.explain.faults import Fault, fault_hint, frames_in
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.problem import Failure
from harness.text import decode, quoted


def cannot_start(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    if trials.program and failure.smallest.has_crashed:
        fault = tracebacks.read(trials.program, failure.smallest.run)
        if not fault or not fault.line or fault.kind == "syntax":
            yield from traps.build_hints(trials.program, None)
        if fault and fault.kind == "syntax":
            yield fault_hint(fault, trials.program.source)


def crash(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    if not trials.program:
        return
    trial = failure.smallest
    traceback = tracebacks.read(trials.program, trial.run)
    found = None if trial.ended_normally else _checked_hint(trial, trials)
    if found:
        yield found
    # The checked build shows the fault, and dredd's build perhaps only what it led to.
    if traceback and (not found or traceback.kind == "stack-overflow"):
        yield fault_hint(traceback, trials.program.source)


def alarm(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    if failure.smallest.ended_normally:
        opening = "In a build with extra checks, "
        if hint := _checked_hint(failure.smallest, trials, opening):
            yield hint


def right_when_checked(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    trial = failure.smallest
    # A second run has other limits, so its pass proves nothing about a run that was stopped.
    if not trial.run.stop and _needs_checked_build(trial, trials):
        second = trials.checked_run(trial)
        if second and second.passed:
            sentence = "Built with checks and without optimisation, it is right on this input."
            yield Hint("right-when-checked", f"{sentence} The usual cause is undefined behaviour.")


def still_running(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    second = trials.checked_run(failure.smallest) if failure.smallest.run.stop else None
    if second and second.run.stop and trials.program:
        for line in frames_in(decode(second.run.errors), trials.program.file_name)[:1]:
            words = "this is where it was when a second run was stopped early"
            yield fault_hint(Fault("still-running", words, "", line), trials.program.source)


def deciding_case(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    """The verdict may come from a larger case, which fails in another way."""
    outcome = failure.deciding.outcome
    if outcome.verdict != failure.smallest.outcome.verdict and trials.program:
        name = quoted(outcome.case.name)
        opening = f"The verdict comes from case {name}, which fails in another way."
        if traceback := tracebacks.read(trials.program, outcome.run):
            yield fault_hint(traceback, trials.program.source, f"{opening} There, ")
        else:
            yield Hint("other-verdict", f"{opening} Start with the smaller failure shown above.")


def _needs_checked_build(trial: Trial, trials: TrialRunner) -> bool:
    """A crash that names its own line does not."""
    if not trials.checked or not trials.checked.recipe.compile:
        return False
    traceback = tracebacks.read(trials.checked.plain, trial.run)
    return trial.ended_normally or not (traceback and traceback.line)


def _checked_hint(trial: Trial, trials: TrialRunner, opening: str = "") -> Hint | None:
    checked = trials.checked
    second = trials.checked_run(trial) if _needs_checked_build(trial, trials) else None
    return checked_hint(checked, trial, second, opening) if checked and second else None
