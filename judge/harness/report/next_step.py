"""Says how little a pass on a few cases proves, and what to try next."""

from __future__ import annotations

from harness.model.findings import Findings, Heading
from harness.model.verdict import SUCCESS
from harness.text import counted

FEW_CASES = 10
LARGER_INPUT = (
    "To look for a crash or a hang, save a larger input beside the program as NAME.in, or pass "
    "--generator. Neither needs an answer."
)
AFTER_A_SUBMISSION = (
    "dredd's input is larger than the sample. Check the program on this machine first. "
    f"{LARGER_INPUT}"
)


def next_step(heading: Heading, findings: Findings) -> str:
    """It is empty where more than a few of the user's own cases were tried."""
    has_tried_more = findings.search or findings.inputs_alone or len(findings.outcomes) > FEW_CASES
    if findings.verdict != SUCCESS or not heading.has_only_users_cases or has_tried_more:
        return ""
    cases = counted(len(findings.outcomes), "case")
    return f"This tried only {cases}, and dredd's input is larger. {LARGER_INPUT}"
