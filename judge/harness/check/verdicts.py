"""Gives a whole check its verdict, or the first reason in RULES why it must have none."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness.cases.plan import Plan
from harness.cases.slips import only_blank_lines_at_the_end
from harness.check.other_tools import MANUAL, may_pass_on_dredd
from harness.dredd import file_names
from harness.dredd.languages import PYTHON_LIBRARY, PYTHON_PACKAGES
from harness.model.case import Case, read_start
from harness.model.findings import Reason
from harness.model.outcome import (
    COMPILATION_ERROR,
    EXECUTION_ERROR,
    NO_VERDICT,
    SUCCESS,
    Results,
    Run,
    Verdict,
    unknown_language,
)
from harness.model.source import Source
from harness.problems.which import ADD_A_SAMPLE, NEEDS_AN_ANSWER, may_be_a_dialer
from harness.run import grader
from harness.run.compiler import Compiled, is_in_the_code, outside_files
from harness.run.confinement import REFUSED
from harness.run.program import Program
from harness.run.system.watch import stop_reason
from harness.text import one_line

FAILED = 1
SYNTAX_ERROR = r"(?:Syntax|Indentation|Tab)Error\b|syntax error"
# In these languages, a file that cannot be opened stops the program with an error that we read.
TELLS_A_REFUSAL = ("Python", "Java", "JavaScript", "TypeScript", "Rust", "Ruby")
USES_TMP = r"""["'\s<>=]/tmp/|\b(?:tmpfile|tmpnam)\s*\("""
STAY_INSIDE = "Use only standard input and output, or files with plain names"


class Evidence(NamedTuple):
    plan: Plan
    results: Results
    source: Source | None = None  # A saved output has none.
    program: Program | None = None  # Nor has a source that dredd cannot build.
    compiled: Compiled = Compiled()

    @property
    def can_be_graded(self) -> bool:
        return not self.source or (self.program is not None and not self.compiled.has_failed)

    @property
    def failed_run(self) -> Run:
        """The run that decides, if one has failed."""
        return self.results.failed.deciding.run if self.results.failed else Run()


def decide(evidence: Evidence) -> tuple[Verdict, int]:
    """The verdict, and dredd's `status`: a signal's number, or minus the exit code."""
    source, results, run = evidence.source, evidence.results, evidence.failed_run
    if source and source.extension and not evidence.program:
        return unknown_language(source.name), FAILED
    if not evidence.can_be_graded:  # dredd takes a file without an extension for C#, and fails.
        return COMPILATION_ERROR, FAILED
    if not results.failed:
        return SUCCESS, 0
    verdict = results.failed.deciding.outcome.verdict
    if verdict == EXECUTION_ERROR and run.started:
        return verdict, 0 if run.exit_code == 128 else -run.exit_code
    return verdict, FAILED


def merit(verdict: Verdict) -> tuple[bool, bool, int]:
    """A program without a verdict may yet pass, so it ranks above one that has failed."""
    return verdict == SUCCESS, verdict == NO_VERDICT, verdict.score


def why_no_verdict(evidence: Evidence) -> Reason | None:
    """It is asked before the cases run, and again after."""
    for kind, rule in RULES:
        if sentence := rule(evidence):
            return Reason(kind, sentence)
    return None


def _outside_file(evidence: Evidence) -> str | None:
    if evidence.program and (paths := outside_files(evidence.program)):
        return f"dredd does not have `{paths[0]}`: copy what you need from it into the source"
    return None


def _other_version(evidence: Evidence) -> str | None:
    if not evidence.program:
        return None
    return may_pass_on_dredd(evidence.program, evidence.compiled, evidence.failed_run.own_error)


def _not_a_dialer(evidence: Evidence) -> str | None:
    results, run = evidence.results, evidence.failed_run
    if not results.failed or not evidence.plan.is_assumed:
        return None
    # Like a compile error, a syntax error is the verdict in any challenge.
    if not run.has_read and re.match(SYNTAX_ERROR, run.own_error):
        return None
    if may_be_a_dialer(evidence.program, results.failed.case, results.kept):
        return None
    return (
        f"there is no sample beside the program. {ADD_A_SAMPLE}. The program does not look like a "
        "Knight's Dialer. If it is one, pass `--problem dialer` (for make, `PROBLEM=dialer`). For "
        "LeetCode 935, pass `--problem count`"
    )


def _limit(evidence: Evidence) -> str | None:
    program, stop = evidence.program, evidence.failed_run.stop
    if program and stop and decide(evidence)[0] == NO_VERDICT:
        return f"the program {stop_reason(stop, program.limits)}; dredd has no such limit"
    return None


def _missing_module(evidence: Evidence) -> str | None:
    error = evidence.failed_run.own_error
    found = re.match(r"ModuleNotFoundError: No module named '(\w+)'", error)
    if not found or not evidence.source or evidence.source.language:
        return None
    opening = f"dredd has the module `{found[1]}`, and the Python that the judge runs does not"
    if found[1] in PYTHON_PACKAGES:
        return f"{opening}. Install it in a virtual environment, since `pip --user` is out of reach"
    return f"{opening}. Get dredd's Python ({MANUAL})" if found[1] in PYTHON_LIBRARY else None


def _refused_file(evidence: Evidence) -> str | None:
    program, error = evidence.program, evidence.failed_run.own_error
    if not program or not program.confinement or not evidence.results.failed:
        return None
    either = f"dredd does not have that file, or the judge refused the write. {STAY_INSIDE}"
    if re.search(REFUSED, error):
        return f"the program stopped at a file outside its folder ({one_line(error)}). {either}"
    if program.language.name in TELLS_A_REFUSAL:
        return None
    if is_in_the_code(program, lambda code: bool(re.search(USES_TMP, code))):
        return f"the program failed, and it uses a file in /tmp. {either}"
    return None


def _unchecked_case(evidence: Evidence) -> str | None:
    results = evidence.results
    has_run = results.outcomes or results.unanswered or results.generated
    return evidence.plan.unchecked if has_run and not results.failed else None


def _no_answer(evidence: Evidence) -> str | None:
    results = evidence.results
    if results.generated and not results.outcomes:
        return "no case has an answer. Pass --reference to get one"
    if results.unanswered and not results.outcomes:
        name = results.unanswered[0].outcome.case.name
        return f"there is no sample, since {name} has no expected output. {NEEDS_AN_ANSWER}"
    return None


def _unread_input(evidence: Evidence) -> str | None:
    """Unconfined, a program can pass by opening its case by the full path."""
    program, results = evidence.program, evidence.results
    if not program or program.confinement or results.failed:
        return None
    if any(outcome.run.has_read for outcome in results.outcomes):
        return None
    # A read does not always show, so a run on empty input has the last word.
    cases = [x.case for x in results.outcomes if read_start(x.case.input).strip()]
    return _passes_without_input(program, cases[0]) if cases else None


def _passes_without_input(program: Program, case: Case) -> str | None:
    empty = case._replace(input=Path(os.devnull))
    trial = grader.try_case(program, empty, program.limits_for(case))
    if not trial or not trial.passed:
        return None
    return (
        "the program never reads standard input, and prints the same when that is empty. "
        "dredd gives it another input, and only on standard input, so read it from there"
    )


# Each has the kind of its reason. The first that gives a sentence counts.
RULES: tuple[tuple[str, Callable[[Evidence], str | None]], ...] = (
    ("file-name", lambda x: file_names.obstacle(x.source) if x.source else None),
    ("outside-file", _outside_file),
    ("contradiction", lambda x: x.plan.contradiction if x.can_be_graded else None),
    ("copying-slip", lambda x: x.plan.slip),
    ("no-sample", _not_a_dialer),
    ("limit", _limit),
    ("other-version", _other_version),
    ("missing-module", _missing_module),
    ("refused-file", _refused_file),
    ("blank-lines", lambda x: only_blank_lines_at_the_end(x.plan, x.results)),
    ("unchecked-case", _unchecked_case),
    ("no-sample", _no_answer),
    ("unread-input", _unread_input),
)
