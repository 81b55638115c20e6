"""Says what to try next, after a pass on a few cases or after a failure on dredd."""

import shlex
import shutil
import sys
from pathlib import Path

from harness.model.findings import Findings, Heading
from harness.model.results import EXECUTION_ERROR, SUCCESS, TIME_LIMIT_EXCEEDED
from harness.paths import PROJECT
from harness.report.style import wrapped
from harness.text import counted, printable

FEW_CASES = 10
MANUAL = PROJECT / "docs" / "judge.md"


def after_a_pass(heading: Heading, findings: Findings) -> list[str]:
    """The lines to show. There are none where the program has been tried on enough."""
    if findings.verdict != SUCCESS or not heading.has_only_users_cases:
        return []
    if len(findings.graded_runs) > FEW_CASES or findings.generated:
        return []
    cases = counted(len(findings.graded_runs), "case")
    advice = f'This tried only {cases}. To try more, see "Find a failing input" in'
    return [advice, printable(str(MANUAL))]


def after_a_submission(result: str, source: str) -> list[str]:
    """The lines to show. Only a check can tell what it lacks, so that says what comes next."""
    if result == SUCCESS.result:
        return []
    command = "  " + printable(shlex.join([_check_name(), *filter(None, [source])]))
    if result in (EXECUTION_ERROR.result, TIME_LIMIT_EXCEEDED.result):
        text = (
            "dredd's input is larger than the sample. Save the largest input that the challenge "
            "allows beside the program, as large.in. It needs no answer. Then run:"
        )
        return [wrapped(text, ""), command, printable(f'See "Try a larger input" in {MANUAL}')]
    return ["Check it on this machine, to see what is wrong:", command]


def _check_name() -> str:
    """The check, as this user can start it."""
    started = Path(sys.argv[0])
    if not started.name.startswith("knight-"):
        return str(PROJECT / "judge" / "check.py")
    if shutil.which("knight-check"):
        return "knight-check"
    return str(started.with_name("knight-check"))
