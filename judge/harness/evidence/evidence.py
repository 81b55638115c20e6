"""Gathers all that the hints and the report need to know about a check's result."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import NamedTuple

from harness.evidence.checked_runs import examine_pass
from harness.evidence.inputs_alone import InputAlone, run_inputs_alone
from harness.evidence.messages.compiler import Compiled, read_build
from harness.evidence.reruns import relapse
from harness.evidence.trials import Trials
from harness.model.failure import Failure, Fault
from harness.model.findings import Where
from harness.model.hint import Hint
from harness.model.options import Options
from harness.model.outcome import Outcome
from harness.model.problem import Problem
from harness.model.results import Results
from harness.model.source import Source
from harness.run.checked import CHECKED_SECONDS, Checked
from harness.run.program import Program

MAX_PASSED_CASES = 30
GENERATED_SECONDS = 15


class Subject(NamedTuple):
    """What is checked. A saved output has none of these."""

    source: Source | None = None
    program: Program | None = None  # A source in an unknown language has none.
    checked: Checked | None = None  # There is none if only the verdict is wanted.
    misfit: Hint | None = None  # It says that the source is meant for another problem.


class Study(NamedTuple):
    failure: Failure
    trials: Trials
    where: Where
    troubles: list[str]  # These are errors of the judge's own.


class Evidence(NamedTuple):
    subject: Subject
    results: Results
    compiled: Compiled
    study: Study | None = None  # This is the evidence on a failure.
    fault_in_a_pass: tuple[str, Fault] | None = None  # It comes with the name of its case.
    relapse: Outcome | None = None  # This case passed, and then failed when it was run again.
    inputs_alone: tuple[InputAlone, ...] = ()


def gather(
    subject: Subject,
    problem: Problem,
    results: Results,
    options: Options,
    files: ExitStack,
    show_progress: Callable[[str], None],
) -> Evidence:
    """The files that the evidence holds stay open as long as `files` does."""
    compiled = read_build(subject.program) if subject.program else Compiled()
    is_wanted = bool(subject.checked) if subject.program else options.explains
    if not is_wanted or compiled.has_failed:
        return Evidence(subject, results, compiled)
    alone = run_inputs_alone(subject.checked, results.inputs_alone) if subject.checked else []
    evidence = Evidence(subject, results, compiled, inputs_alone=tuple(alone))
    if results.failed:
        from harness.evidence.study import study  # A pass need not load all this.

        found = study(subject, problem, results, results.failed, files, options)
        found.trials.show_progress = show_progress
        return evidence._replace(study=found)
    # A gradebook must not record a pass that was luck, so it is worth the time of more runs.
    if subject.program and (options.is_quick or options.is_a_class):
        evidence = evidence._replace(relapse=relapse(subject.program, results.outcomes))
    return evidence._replace(fault_in_a_pass=_fault_in_a_pass(subject.checked, results))


def _fault_in_a_pass(checked: Checked | None, results: Results) -> tuple[str, Fault] | None:
    if not checked:
        return None
    fault = examine_pass(checked, results.outcomes[:MAX_PASSED_CASES], CHECKED_SECONDS)
    if results.search and not fault:
        # The longest inputs come first, since they are the likeliest to overrun something.
        fault = examine_pass(checked, results.search.unchecked[::-1], GENERATED_SECONDS)
    return fault
