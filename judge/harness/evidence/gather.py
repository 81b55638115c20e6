"""Gathers the evidence on a check's result."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack

from harness.evidence import reruns
from harness.evidence.checked_runs import examine_pass
from harness.evidence.evidence import Evidence, Subject
from harness.evidence.messages.compiler import Compiled, read_build
from harness.evidence.unanswered import run_unanswered
from harness.model.failure import Fault
from harness.model.options import Options
from harness.model.problem import Problem
from harness.model.results import Results
from harness.run.checked import CHECKED_SECONDS, Checked

MAX_PASSED_CASES = 30
GENERATED_SECONDS = 15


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

    unanswered = run_unanswered(subject.checked, results.unanswered)
    if not results.failed:
        failed_rerun = None
        # A gradebook must not record a pass that was luck, so it is worth the time of more runs.
        if subject.program and (options.is_quick or options.is_a_class):
            failed_rerun = reruns.first_failure(subject.program, results.outcomes)
        fault = _fault_in_a_pass(subject.checked, results)
        return Evidence(subject, results, compiled, unanswered, fault, failed_rerun)

    from harness.evidence.diagnosis import diagnose  # A pass need not load all this.

    found = diagnose(subject, problem, results, results.failed, options, files, show_progress)
    return Evidence(
        subject,
        results,
        compiled,
        unanswered,
        failure=found.failure,
        where=found.where,
        problem=found.problem,
        seen=found.seen,
        experiments=found.experiments,
        edit_search=found.edit_search,
        judge_errors=found.judge_errors,
    )


def _fault_in_a_pass(checked: Checked | None, results: Results) -> tuple[str, Fault] | None:
    if not checked:
        return None
    fault = examine_pass(checked, results.outcomes[:MAX_PASSED_CASES], CHECKED_SECONDS)
    if results.generated and not fault:
        # The longest inputs come first, since they are the likeliest to overrun something.
        fault = examine_pass(checked, results.generated.unchecked[::-1], GENERATED_SECONDS)
    return fault
