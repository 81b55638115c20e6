"""What is worth knowing about cases that passed, and about the checks themselves."""

from __future__ import annotations

from collections.abc import Iterator

from harness.evidence.evidence import Evidence
from harness.hints.quoting import fault_hint
from harness.model.hint import Hint
from harness.text import quoted


def fault_in_a_pass(evidence: Evidence) -> Iterator[Hint]:
    if evidence.fault_in_a_pass and evidence.subject.program:
        case, fault = evidence.fault_in_a_pass
        opening = f"It may fail on dredd, though it did not here. On case {quoted(case)}, "
        yield fault_hint(fault, evidence.subject.program.source, opening)


def missing_checks(evidence: Evidence) -> Iterator[Hint]:
    checked = evidence.subject.checked
    if checked and checked.is_broken:
        sentence = "The checked build does not work here, so memory errors were not looked for."
        yield Hint("no-checked-build", sentence)
    elif checked and checked.has_started and checked.lacks_address_checks:
        sentence = (
            "AddressSanitizer does not start here, so only some memory errors were looked for."
        )
        yield Hint("no-address-checks", sentence)
