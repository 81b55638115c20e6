"""Gathers the evidence on a check's result."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from typing import NamedTuple

from explain.copies.checked import CHECKED_SECONDS, Checked
from explain.evidence import reruns
from explain.evidence.checked_runs import examine_pass
from explain.model.diagnosis import Diagnosis
from explain.model.failure import Fault
from harness.check.explaining import Graded
from harness.model.options import Observer, Options
from harness.model.outcome import Outcome, Results

MAX_PASSED_CASES = 30
GENERATED_SECONDS = 15


class Evidence(NamedTuple):
    checked: Checked | None  # A saved output has none.
    diagnosis: Diagnosis | None = None  # It is there after a failure, and the rest after a pass.
    fault_in_a_pass: tuple[str, Fault] | None = None  # It comes with the name of its case.
    failed_rerun: Outcome | None = None  # This case passed, and then failed when run again.


def gather(
    graded: Graded, checked: Checked | None, options: Options, files: ExitStack, observer: Observer
) -> Iterator[Evidence]:
    """The evidence as it grows. The files that it holds stay open as long as `files` does."""
    program, results = graded.program, graded.results
    if results.failed:
        from explain.evidence.diagnosis import diagnose  # A pass need not load all this.

        for diagnosis in diagnose(graded, results.failed, checked, options, files, observer):
            yield Evidence(checked, diagnosis)
        return
    failed_rerun = None
    with observer.waiting_for("looking for memory errors"):
        # A gradebook must not record a pass that was luck, so it is worth the time of more runs.
        if program and (options.is_quick or options.is_a_class):
            failed_rerun = reruns.first_failure(program, results.outcomes)
        fault = _fault_in_a_pass(checked, results)
    yield Evidence(checked, None, fault, failed_rerun)


def _fault_in_a_pass(checked: Checked | None, results: Results) -> tuple[str, Fault] | None:
    if not checked:
        return None
    fault = examine_pass(checked, results.outcomes[:MAX_PASSED_CASES], CHECKED_SECONDS)
    for trial in results.unanswered:
        fault = fault or examine_pass(checked, [trial.outcome], CHECKED_SECONDS)
    if results.generated and not fault:
        # The longest inputs come first, since they are the likeliest to overrun something.
        fault = examine_pass(checked, results.generated.unchecked[::-1], GENERATED_SECONDS)
    return fault
