"""Makes every run that a verdict needs, and gathers what they show as plain data."""

from __future__ import annotations

import os
import re
from contextlib import ExitStack
from pathlib import Path

from harness.cases.seeds import Seeds
from harness.check.case_runs import run_cases
from harness.check.paste_errors import without_paste_errors
from harness.check.verdicts import Evidence, decide
from harness.languages.languages import strings_in
from harness.model.case import read_start
from harness.model.options import Observer
from harness.model.results import Results
from harness.problems.which import may_be_a_dialer
from harness.run import grader
from harness.run.compiler import find_in_code
from harness.run.program import Program
from harness.run.sandbox import ON_DREDD_TOO

# A full path is a whole string, or a word of a command such as `sort < /tmp/a`.
FULL_PATH = r"""\A/[^\n\0]+\Z|(?<![^\s"'<>=(])/[^\s\0"'<>|&;()]+"""
OPENS_IN_TMP = r"\b(?:tmpfile|tmpnam)\s*\("  # These functions of C ignore TMPDIR.


def run_everything(
    before: Evidence,
    program: Program,
    seeds: Seeds | None,
    files: ExitStack,
    observer: Observer,
    *,
    has_rows: bool,
) -> Evidence:
    """The evidence after the runs. The smallest failure's output stays open as long as `files`."""
    with observer.waiting_for("preparing the cases"):
        evidence = before._replace(plan=without_paste_errors(before.plan, program))
    if decide(evidence).reason:  # No run could change that.
        return evidence
    results = run_cases(program, evidence.plan, seeds, files, observer, has_rows=has_rows)
    hidden = find_in_code(program, lambda code: _hidden_paths(program, code))
    failed = results.failed if evidence.plan.is_assumed else None
    return evidence._replace(
        results=results,
        hidden_paths=tuple(hidden),
        hidden_folders=tuple(filter(_is_a_folder_that_dredd_lacks, hidden)),
        is_no_dialer=bool(failed and not may_be_a_dialer(program, failed.case, results.kept)),
        passes_without_input=_passes_without_input(program, results),
    )


def _hidden_paths(program: Program, code: str) -> list[str]:
    strings = strings_in(program.source, code)
    paths = [path for text in strings for path in re.findall(FULL_PATH, text)]
    if re.search(OPENS_IN_TMP, code):
        paths.append("/tmp")
    return list(filter(program.cannot_read, dict.fromkeys(paths)))


def _is_a_folder_that_dredd_lacks(path: str) -> bool:
    return os.path.isdir(path) and os.path.normpath(path) not in ON_DREDD_TOO


def _passes_without_input(program: Program, results: Results) -> bool:
    """Without the sandbox, a program can pass by opening its case by the full path."""
    if program.sandbox or results.failed or any(x.run.has_read for x in results.graded_runs):
        return False
    # A read does not always show, so a run on empty input has the last word.
    for case in (graded.case for graded in results.graded_runs):
        if read_start(case.input).strip():
            empty = case._replace(input=Path(os.devnull))
            recorded = grader.try_case(program, empty, program.limits_for(case))
            return bool(recorded and recorded.passed)
    return False
