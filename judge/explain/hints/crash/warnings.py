"""Warnings for any verdict, from the runs that passed."""

from __future__ import annotations

from collections.abc import Iterator

from explain.evidence.gather import Evidence
from explain.hints.quoting import fault_hint
from harness.model.hint import Hint
from harness.text import quoted


def fault_in_a_pass(evidence: Evidence) -> Iterator[Hint]:
    if evidence.fault_in_a_pass and evidence.checked:
        case, fault = evidence.fault_in_a_pass
        opening = f"It may fail on dredd, though it did not here. On case {quoted(case)}, "
        yield fault_hint(fault, evidence.checked.plain.source, opening)


def failed_rerun(evidence: Evidence) -> Iterator[Hint]:
    if rerun := evidence.failed_rerun:
        yield Hint(
            "varies",
            f"Its result varies: case {quoted(rerun.case.name)} passed, and then gave "
            f"{rerun.verdict.result} when it was run again.",
        )


def missing_checks(evidence: Evidence) -> Iterator[Hint]:
    checked = evidence.checked
    if checked and checked.is_broken:
        sentence = "The checked build does not work here, so memory errors were not looked for."
        yield Hint("no-checked-build", sentence)
    elif checked and checked.has_started and checked.lacks_address_checks:
        sentence = (
            "AddressSanitizer does not start here, so only some memory errors were looked for."
        )
        yield Hint("no-address-checks", sentence)
