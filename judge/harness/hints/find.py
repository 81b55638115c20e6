"""Finds every hint that the evidence holds. choose.py then decides which are shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from harness.evidence.evidence import Evidence
from harness.hints.build import compile_errors, uploads
from harness.hints.crash import inputs_alone, passes
from harness.model.hint import Hint, Strength

# These hints need no failed run. finders.py has the ones that do.
WARNINGS: tuple[tuple[Strength, Callable[[Evidence], Iterable[Hint]]], ...] = (
    (Strength.VARIES, passes.relapse),
    (Strength.NOTE, passes.fluke),
    (Strength.RUNTIME, compile_errors.wrong_problem),
    (Strength.RUNTIME, uploads.why_it_cannot_start),
    (Strength.RUNTIME, compile_errors.failed_build),
    (Strength.RUNTIME, passes.fault_in_a_pass),
    (Strength.NOTE, inputs_alone.faults_on_inputs_alone),
    (Strength.NOTE, uploads.what_dredd_would_lack),
    (Strength.NOTE, passes.missing_checks),
)


def find_hints(evidence: Evidence) -> list[Hint]:
    hints = [hint.at_most(strength) for strength, find in WARNINGS for hint in find(evidence)]
    if evidence.study:
        from harness.hints.finders import explain  # A pass need not load all this.

        hints += explain(evidence.study)
    return hints
