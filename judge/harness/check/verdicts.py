"""Gives a whole check its verdict, or the first reason in RULES why it must have none.

Nothing here runs anything: evidence.py has made every run before.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from harness.cases.plan import Plan
from harness.check.other_tools import how_to_get, may_differ_on_dredd
from harness.check.paste_errors import only_blank_lines_at_the_end
from harness.dredd import file_names
from harness.languages.library import PYTHON_LIBRARY, PYTHON_PACKAGES
from harness.languages.python import PYTHON
from harness.model.findings import Reason
from harness.model.language import InstalledTool
from harness.model.results import (
    COMPILATION_ERROR,
    EXECUTION_ERROR,
    NO_VERDICT,
    SUCCESS,
    Results,
    Run,
    Stop,
    Verdict,
    unknown_language,
)
from harness.model.source import Source
from harness.problems.which import ADD_A_SAMPLE, NEEDS_AN_ANSWER
from harness.run.compiler import Compilation
from harness.run.sandbox import REFUSED
from harness.run.system.watch import Limits, stop_reason
from harness.text import one_line

FAILED = 1
SYNTAX_ERROR = r"(?:Syntax|Indentation|Tab)Error\b|syntax error"
STAY_INSIDE = "Use only standard input and output, or files with plain names"


class Evidence(NamedTuple):
    plan: Plan
    results: Results
    source: Source | None = None  # A saved output has none.
    compiled: Compilation = Compilation()
    tool: InstalledTool | None = None  # A source that dredd cannot build has neither of these two.
    limits: Limits | None = None
    is_sandboxed: bool = False
    hidden_paths: tuple[str, ...] = ()  # The code names these, and the sandbox hides them.
    hidden_folders: tuple[str, ...] = ()  # Of those, these are folders that dredd lacks.
    is_no_dialer: bool = False  # It was only assumed to be one, and nothing confirms that.
    passes_without_input: bool = False
    is_leetcode_answer: bool = False

    @property
    def can_be_graded(self) -> bool:
        return not self.source or (self.tool is not None and not self.compiled.has_failed)

    @property
    def failed_run(self) -> Run:
        """The run that decides, if one has failed."""
        return self.results.failed.deciding.run if self.results.failed else Run()

    @property
    def has_a_syntax_error(self) -> bool:
        """Like a compile error, this is the verdict in any challenge and with any files."""
        run = self.failed_run
        return not run.has_read and bool(re.match(SYNTAX_ERROR, run.crash_message))


class Decision(NamedTuple):
    verdict: Verdict
    status: int  # This is dredd's `status`: a signal's number, or minus the exit code.
    reason: Reason | None = None  # It says why there is no verdict.


def decide(evidence: Evidence) -> Decision:
    for kind, rule in RULES:
        if sentence := rule(evidence):
            return Decision(NO_VERDICT, FAILED, Reason(kind, sentence))
    return Decision(*_verdict_here(evidence))


def _verdict_here(evidence: Evidence) -> tuple[Verdict, int]:
    source, results, run = evidence.source, evidence.results, evidence.failed_run
    if source and source.extension and not evidence.tool:
        return unknown_language(source.name), FAILED
    if not evidence.can_be_graded:  # dredd takes a file without an extension for C#, and fails.
        return COMPILATION_ERROR, FAILED
    if not results.failed:
        return SUCCESS, 0
    verdict = results.failed.deciding.graded.verdict
    if verdict == EXECUTION_ERROR and run.started:
        return verdict, 0 if run.exit_code == 128 else -run.exit_code
    return verdict, FAILED


def verdict_rank(verdict: Verdict) -> tuple[bool, bool, int]:
    """A program without a verdict may yet pass, so it ranks above one that has failed."""
    return verdict == SUCCESS, verdict == NO_VERDICT, verdict.score


def _outside_file(evidence: Evidence) -> str | None:
    if paths := evidence.compiled.outside_files:
        return f"dredd does not have `{paths[0]}`: copy what you need from it into the source"
    return None


def _other_version(evidence: Evidence) -> str | None:
    if not evidence.source or not evidence.tool:
        return None
    return may_differ_on_dredd(evidence.source, evidence.tool, evidence.compiled, evidence.results)


def _not_a_dialer(evidence: Evidence) -> str | None:
    if not evidence.is_no_dialer or evidence.has_a_syntax_error:
        return None
    if evidence.is_leetcode_answer:
        return "this is a LeetCode answer. Pass `--problem count` (for make, `PROBLEM=count`)"
    return (
        f"there is no sample beside the program. {ADD_A_SAMPLE}. For a Knight's Dialer, pass "
        "`--problem dialer` (for make, `PROBLEM=dialer`), and for LeetCode 935 `--problem count`"
    )


def _limit(evidence: Evidence) -> str | None:
    limits, stop = evidence.limits, evidence.failed_run.stop
    if limits and stop in (Stop.MEMORY, Stop.DISK):
        return f"the program {stop_reason(stop, limits)}; dredd has no such limit"
    return None


def _missing_module(evidence: Evidence) -> str | None:
    error = evidence.failed_run.crash_message
    found = re.match(r"ModuleNotFoundError: No module named '(\w+)'", error)
    if not found or not evidence.source or evidence.source.language:
        return None
    opening = f"dredd has the module `{found[1]}`, and the Python that the judge runs does not"
    if found[1] in PYTHON_PACKAGES:
        return f"{opening}. Install it in a virtual environment, since `pip --user` is out of reach"
    if found[1] in PYTHON_LIBRARY and PYTHON.tool:
        return f"{opening}. {how_to_get(PYTHON.tool)}"
    return None


def _refused_file(evidence: Evidence) -> str | None:
    """The sandbox refuses a path that dredd would not find, or would let a program write."""
    if not evidence.results.failed:
        folders = evidence.hidden_folders
        return f"dredd does not have the folder `{folders[0]}`. {STAY_INSIDE}" if folders else None
    error, paths = evidence.failed_run.crash_message, evidence.hidden_paths
    either = f"dredd does not have that file, or the judge refused the write. {STAY_INSIDE}"
    if paths and not evidence.has_a_syntax_error:
        return f"the program failed, and its code names `{one_line(paths[0])}`. {either}"
    if evidence.is_sandboxed and re.search(REFUSED, error):
        return f"the program stopped at a file outside its folder ({one_line(error)}). {either}"
    return None


def _unchecked_case(evidence: Evidence) -> str | None:
    results = evidence.results
    has_run = results.graded_runs or results.unanswered or results.generated
    return evidence.plan.unchecked if has_run and not results.failed else None


def _no_answer(evidence: Evidence) -> str | None:
    results = evidence.results
    if results.generated and not results.graded_runs:
        return "no case has an answer. Pass --reference to get one"
    if results.unanswered and not results.graded_runs:
        name = results.unanswered[0].graded.case.name
        return f"there is no sample, since {name} has no expected output. {NEEDS_AN_ANSWER}"
    return None


def _unread_input(evidence: Evidence) -> str | None:
    if not evidence.passes_without_input:
        return None
    return (
        "the program never reads standard input, and prints the same when that is empty. "
        "dredd gives it another input, and only on standard input, so read it from there"
    )


# The reasons for no verdict, each with its `error_kind`. The first rule with a message wins.
RULES: tuple[tuple[str, Callable[[Evidence], str | None]], ...] = (
    ("file-name", lambda x: file_names.obstacle(x.source) if x.source else None),
    ("outside-file", _outside_file),
    ("contradiction", lambda x: x.plan.contradiction if x.can_be_graded else None),
    ("copying-slip", lambda x: x.plan.paste_error),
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
