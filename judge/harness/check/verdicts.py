"""Gives a whole check its verdict, or finds the reason why it must have none."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from harness.cases.plan import Plan
from harness.cases.slips import unsettled_by_the_page
from harness.dredd.requirements import fails_only_on_dredd, module_missing_here
from harness.model.case import read_start
from harness.model.findings import Findings
from harness.model.outcome import (
    COMPILATION_ERROR,
    EXECUTION_ERROR,
    NO_VERDICT,
    SUCCESS,
    Failed,
    Outcome,
    Results,
    Run,
    Trial,
    Verdict,
    unknown_language,
)
from harness.model.source import Source
from harness.problems.which import ADD_A_SAMPLE, NEEDS_AN_ANSWER, may_be_a_dialer
from harness.run import grader
from harness.run.confinement import refusal
from harness.run.program import Program
from harness.run.system.watch import stop_reason
from harness.source.comments import code_of

FAILED = 1
SYNTAX_ERROR = rb"(?m)^(?:Syntax|Indentation|Tab)Error\b|: syntax error"
NO_SAMPLE = (
    f"there is no sample beside the program. {ADD_A_SAMPLE}. The program does not look like a "
    "Knight's Dialer. If it is one, pass `--problem dialer` (for make, `PROBLEM=dialer`). For "
    "LeetCode 935, pass `--problem count`"
)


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


def without_a_verdict(error: str) -> Findings:
    return Findings(NO_VERDICT, FAILED, outcomes=[], not_run=[], hints=[], error=error)


def doubt_about(plan: Plan, program: Program | None, results: Results) -> str:
    """The reason why there is no verdict, if there is one. A saved output has no program."""
    if failed := results.failed:
        if plan.is_assumed and _is_for_another_challenge(program, failed, results.kept):
            return NO_SAMPLE
        return unsettled_by_the_page(plan, results) or _fails_only_here(program, failed)
    if plan.why_no_success or not program or not results.outcomes:
        return plan.why_no_success
    return fails_only_on_dredd(program.source) or _input_ignored(program, results)


def _is_for_another_challenge(
    program: Program | None, failed: Failed, kept: tuple[Trial, ...]
) -> bool:
    run = failed.deciding.run
    # Like a compile error, a syntax error is the verdict in any challenge.
    if run.exit_code and not run.has_read and re.search(SYNTAX_ERROR, run.errors):
        return False
    return not may_be_a_dialer(program, failed.case, kept)


def _fails_only_here(program: Program | None, failed: Failed) -> str:
    if not program:
        return ""
    run = failed.deciding.run
    return module_missing_here(program.source, run.errors) or _refused_write(program, run)


def _refused_write(program: Program, run: Run) -> str:
    if not program.confinement:
        return ""
    message = refusal(run)
    for folder in program.confinement.closed_folders:
        # The source counts too, since C and C++ say nothing when they cannot open a file.
        if _names_a_file_in(folder, f"{message}\n{code_of(program.source)}"):
            return (
                f"the program failed, and it uses {folder}. The judge has refused every write "
                "there, since a source or a case lies in it. Move them to another folder"
            )
    if not message:
        return ""
    return (
        f"the program failed after this error: {message}. The judge has refused any write outside "
        "its scratch folder and the temporary folders, so give its files plain names"
    )


def _names_a_file_in(folder: Path, text: str) -> bool:
    """Whether the text names a file right in the folder. One further down is not on dredd."""
    name = str(folder).removeprefix("/private")  # On a Mac, /tmp is a link to there.
    if name == "/tmp" and re.search(r"\btmpfile\s*\(", text):
        return True
    return bool(re.search(rf"""(?<![\w/]){re.escape(name)}/[^/\s"']*["':\s]""", text))


def _input_ignored(program: Program, results: Results) -> str:
    """A reason if it passes without its input, as when it opens the case by its full path."""
    if any(outcome.run.has_read for outcome in results.outcomes):
        return ""
    # A read does not always show, so a run on empty input has the last word.
    case = next((x.case for x in results.outcomes if read_start(x.case.input).strip()), None)
    if not case:
        return ""
    empty = case._replace(input=Path(os.devnull))
    trial = grader.try_case(program, empty, program.limits_for(case))
    if not trial or not trial.passed:
        return ""
    return (
        "the program never reads standard input, and prints the same when that is empty. "
        "dredd gives it another input, and only on standard input, so read it from there"
    )
