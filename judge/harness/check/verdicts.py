"""Gives a whole check its verdict."""

from __future__ import annotations

from typing import NamedTuple

from harness.dredd.status import FAILED, status
from harness.evidence.evidence import Subject
from harness.model.results import Results
from harness.model.verdict import COMPILATION_ERROR, NO_VERDICT, Verdict, unknown_language
from harness.problems.which import NEEDS_AN_ANSWER
from harness.run.system.watch import stop_reason


class Decision(NamedTuple):
    verdict: Verdict
    status: int = FAILED
    error: str = ""  # It says why there is no verdict.


def decide(subject: Subject, results: Results) -> Decision:
    source, program = subject.source, subject.program
    if source and not program and source.extension:
        return Decision(unknown_language(source.name))
    if not results.outcomes:
        return _without_cases(results)
    deciding = results.failed.deciding.outcome if results.failed else results.outcomes[0]
    if deciding.verdict == NO_VERDICT and deciding.run.stop and program:
        reason = stop_reason(deciding.run.stop, program.limits)
        error = f"the program {reason}; dredd has no such limit, so there is no verdict"
        return Decision(NO_VERDICT, error=error)
    return Decision(deciding.verdict, status(deciding))


def _without_cases(results: Results) -> Decision:
    if results.generated:
        error = "no case has an answer, so there is no verdict. Pass --reference to get one"
        return Decision(NO_VERDICT, error=error)
    if results.unanswered:
        error = f"{results.unanswered[0].name} has no expected output, so there is no verdict"
        return Decision(NO_VERDICT, error=f"{error}. {NEEDS_AN_ANSWER}")
    # Its build failed, or it has no extension. dredd takes such a file for C#, and fails on it.
    return Decision(COMPILATION_ERROR)
