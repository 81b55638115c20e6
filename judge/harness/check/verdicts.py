"""Gives a whole check its verdict."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from harness.model.findings import Findings
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Results
from harness.model.source import Source
from harness.model.verdict import (
    COMPILATION_ERROR,
    EXECUTION_ERROR,
    NO_VERDICT,
    SUCCESS,
    Verdict,
    unknown_language,
)
from harness.problems.which import NEEDS_AN_ANSWER
from harness.run.program import Program
from harness.run.system.watch import stop_reason

FAILED = 1


class Decision(NamedTuple):
    verdict: Verdict
    status: int = FAILED
    error: str = ""  # It says why there is no verdict.


def decide(source: Source | None, program: Program | None, results: Results) -> Decision:
    if source and not program and source.extension:
        return Decision(unknown_language(source.name))
    if not results.outcomes:
        return _without_cases(results)
    deciding = results.failed.deciding.outcome if results.failed else results.outcomes[0]
    if deciding.verdict == NO_VERDICT and deciding.run.stop and program:
        reason = stop_reason(deciding.run.stop, program.limits)
        error = f"the program {reason}; dredd has no such limit"
        return Decision(NO_VERDICT, error=error)
    return Decision(deciding.verdict, _status(deciding))


def _without_cases(results: Results) -> Decision:
    if results.generated:
        error = "no case has an answer. Pass --reference to get one"
        return Decision(NO_VERDICT, error=error)
    if results.unanswered:
        name = results.unanswered[0].outcome.case.name
        error = f"there is no sample, since {name} has no expected output. {NEEDS_AN_ANSWER}"
        return Decision(NO_VERDICT, error=error)
    # Its build failed, or it has no extension. dredd takes such a file for C#, and fails on it.
    return Decision(COMPILATION_ERROR)


def _status(outcome: Outcome) -> int:
    """dredd's `status`: a signal's number, or minus the exit code. Code 128 counts as 0."""
    if outcome.verdict == EXECUTION_ERROR and outcome.run.started:
        return 0 if outcome.run.exit_code == 128 else -outcome.run.exit_code
    return 0 if outcome.verdict == SUCCESS else FAILED


def without_a_verdict(error: str, hints: Iterable[Hint] = ()) -> Findings:
    return Findings(NO_VERDICT, FAILED, outcomes=[], not_run=[], hints=list(hints), error=error)
