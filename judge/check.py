#!/usr/bin/env python3
"""Grade a program, or a saved output, as dredd would, and say what is wrong."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from harness.cli import cases, sources
from harness.cli import check as checking
from harness.cli.cases import Case
from harness.cli.script import JudgeError, Parser, run_script, seconds
from harness.model import verdicts
from harness.model.findings import Findings
from harness.report import text_report as for_people
from harness.run import strays
from harness.run.grader import Outcome
from harness.text import printable

DREDD_SECONDS = 10
EPILOG = """Exit code: 0 for Success, 1 for any other verdict, 2 if there is no verdict.
The program runs with your own rights: this is no sandbox."""


def read_arguments() -> argparse.Namespace:
    parser = Parser(description=__doc__, epilog=EPILOG)
    add = parser.add_argument
    add(
        "source",
        metavar="SOURCE",
        nargs="?",
        help=sources.HELP,
    )
    add(
        "--output",
        metavar="FILE",
        help="grade this output of one case instead; - is standard input",
    )
    add("--fixtures", metavar="DIR", type=Path, help="use this case, or this folder of cases")
    add(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        default=DREDD_SECONDS,
        help="the limit for each case (default: 10)",
    )
    add("--json", action="store_true", help="print one JSON object and nothing else")
    arguments = parser.read_command_line()
    if arguments.source is not None and arguments.output is not None:
        parser.error("give a SOURCE or --output, not both")
    return arguments


def choose_cases(arguments: argparse.Namespace, scratch: Path) -> list[Case]:
    if arguments.output is None:
        found = cases.find(arguments.fixtures) if arguments.fixtures else cases.own_cases()
    elif len(found := cases.find(arguments.fixtures or cases.EXAMPLE)) > 1:
        raise JudgeError(f"--output needs one case, but {arguments.fixtures} holds {len(found)}")
    plain = [cases.as_plain_utf8(case, scratch / f"case{n}") for n, case in enumerate(found)]
    for case in (case for case, used in zip(found, plain) if case != used):
        name = printable(case.name)
        print(f"note: case {name} is read as plain UTF-8; save it so for dredd", file=sys.stderr)
    return plain


def check(arguments: argparse.Namespace, scratch: Path) -> Findings:
    chosen = choose_cases(arguments, scratch)
    width = max(len(printable(case.name)) for case in chosen)

    def announce(name: str) -> None:
        if not arguments.json:
            print(f"Checking {printable(name)} ...")

    def show(outcome: Outcome) -> None:
        if not arguments.json:
            print(for_people.case_line(outcome, width))

    if arguments.output is None:
        source = sources.load(arguments.source)
        announce(source.name)
        return checking.check_source(source, chosen, scratch, arguments.timeout, show)
    is_piped = arguments.output == "-"
    with open(0 if is_piped else arguments.output, "rb") as saved:
        announce("standard input" if is_piped else arguments.output)
        return checking.check_saved(saved, chosen[0], show)


def main() -> int:
    arguments = read_arguments()
    strays.adopt_orphans()
    with tempfile.TemporaryDirectory(prefix="knight-judge-") as scratch:
        try:
            findings = check(arguments, Path(scratch).resolve())
        finally:
            strays.kill_adopted()  # a signal can come between a start and its watch
    if arguments.json:
        from harness.report.json_report import as_json  # a text report does without json

        print(as_json(findings))
    else:
        print(for_people.closing_text(findings))
    return verdicts.exit_code(findings.verdict.result)


if __name__ == "__main__":
    run_script(main)
