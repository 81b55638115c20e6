"""Says what to try next, after a pass on a few cases or after a failure on dredd."""

import shlex
import shutil
import sys
from pathlib import Path

from harness.model.findings import Findings, Heading
from harness.model.outcome import EXECUTION_ERROR, SUCCESS, TIME_LIMIT_EXCEEDED, WRONG_ANSWER
from harness.paths import PROJECT
from harness.report.style import wrapped
from harness.text import counted, printable

FEW_CASES = 10
MANUAL = PROJECT / "docs" / "judge.md"
SLOW_SOLUTION = "slow.py, a solution that is plainly right, however slow"
GENERATOR = "gen.py, which prints a small random input for the seed in its first argument"


def after_a_pass(heading: Heading, findings: Findings) -> list[str]:
    """The lines to show. There are none where the program has been tried on enough."""
    if findings.verdict != SUCCESS or not heading.has_only_users_cases:
        return []
    if len(findings.outcomes) > FEW_CASES or (heading.reference and heading.generator):
        return []
    cases = counted(len(findings.outcomes), "answer")
    opening = f"This checked only {cases}, and dredd's input is larger."
    return _compare(opening, heading.source, heading.reference, heading.generator)


def after_a_submission(result: str, source: str) -> list[str]:
    if result == SUCCESS.result:
        return []
    if result == WRONG_ANSWER.result:
        here = _check_command(source)
        opening = "If it passes here, dredd's input has a case that the sample lacks."
        return ["Check it on this machine:", f"  {here}", *_compare(opening, source, "", "")]
    if result in (EXECUTION_ERROR.result, TIME_LIMIT_EXCEEDED.result):
        text = (
            "dredd's input is larger than the sample. Save the largest input that the challenge "
            "allows beside the program, as large.in. It needs no answer. Then run:"
        )
        return _advice(text, _check_command(source), "Try a larger input")
    return ["Check it on this machine, to see what is wrong:", f"  {_check_command(source)}"]


def _compare(opening: str, source: str, reference: str, generator: str) -> list[str]:
    lacking = []
    if not reference:
        lacking.append(SLOW_SOLUTION)
    if not generator:
        lacking.append(GENERATOR)
    text = f"To find an input that it gets wrong, write {', and '.join(lacking)}. Then run:"
    helpers = "--reference", reference or "slow.py", "--generator", generator or "gen.py"
    return _advice(f"{opening} {text}", _check_command(source, *helpers), "Find a failing input")


def _advice(text: str, command: str, section: str) -> list[str]:
    return [wrapped(text, ""), f"  {command}", printable(f'See "{section}" in {MANUAL}')]


def _check_command(*arguments: str) -> str:
    return printable(shlex.join([_check_name(), *filter(None, arguments)]))


def _check_name() -> str:
    """The check, as this user can start it."""
    started = Path(sys.argv[0])
    if not started.name.startswith("knight-"):
        return str(PROJECT / "judge" / "check.py")
    if shutil.which("knight-check"):
        return "knight-check"
    return str(started.with_name("knight-check"))
