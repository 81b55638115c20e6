#!/usr/bin/env python3
"""Grade a program, or a saved output, as dredd would, and say what is wrong."""

from __future__ import annotations

import harness  # noqa: F401  (first, for an early Ctrl-C)

# isort: split
import signal

from harness.cli import sources
from harness.cli.arguments import Arguments, Parser, mebibytes, seconds
from harness.cli.check import ShowCases
from harness.cli.checker import Checker, tidy_folder
from harness.cli.script import complain, exit_code, handle, run_script, say, warn
from harness.cli.which_problem import OTHER, PROBLEMS
from harness.dredd.languages import DREDD_SECONDS
from harness.errors import JudgeError, describe
from harness.model.findings import Explanation, Findings, Heading
from harness.model.verdict import NO_VERDICT
from harness.paths import user_path
from harness.report import class_report, text_report
from harness.report.json_report import as_json
from harness.run.pause import pause
from harness.text import printable

EPILOG = """Exit code: 0 for Success, 1 for any other verdict, 2 if there is no verdict.
The program runs with your own rights. Edited copies of it can write only in a scratch folder."""


def read_arguments() -> Arguments:
    parser = Parser(description=__doc__, epilog=EPILOG)
    add = parser.add_argument
    add("sources", metavar="SOURCE", nargs="*", help=f"{sources.HELP}; several get a row each")
    add("--problem", choices=list(PROBLEMS), help="count is LeetCode 935 (default: inferred)")
    add("--fixtures", metavar="PATH", type=user_path, help="a folder of cases, or one input file")
    add("--reference", metavar="PROGRAM", help="a right solution, for inputs without an output")
    add("--generator", metavar="PROGRAM", help="prints an input for the seed in its argument")
    add("--output", metavar="FILE", help="grade this saved output instead; - is standard input")
    add(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        default=DREDD_SECONDS,
        help="the limit for each case (default: %(default)s)",
    )
    add(
        "--memory",
        metavar="MIB",
        type=mebibytes,
        help="stop a program that holds more (default: 4096, or half the machine's if less)",
    )
    add("--no-explain", action="store_true", help="give the verdict alone: no reruns, no copies")
    add(
        "--unconfined",
        action="store_true",
        help="run edited copies with your own rights, so that they can change your files",
    )
    add("--json", action="store_true", help="print a JSON object for each program, and no more")
    add("--csv", action="store_true", help="print a header, and a row for each program")
    arguments = parser.read_command_line()
    if arguments.output is not None and (arguments.sources or arguments.generator):
        parser.error(
            f"give {'a SOURCE' if arguments.sources else '--generator'} or --output, not both"
        )
    if arguments.reference and arguments.problem not in (None, OTHER.name):
        parser.error("give --reference or --problem, not both")
    if arguments.csv and (arguments.json or arguments.output is not None):
        parser.error(f"give --csv or {'--json' if arguments.json else '--output'}, not both")
    if arguments.generator and not arguments.reference:
        parser.error("--generator needs --reference, for the expected outputs")
    return arguments


def announce(heading: Heading) -> ShowCases:
    say(text_report.opening_text(heading))
    return lambda outcomes: say(text_report.cases_text(outcomes))


def in_silence(_heading: Heading) -> ShowCases:
    return lambda _outcomes: None


def check_one(checker: Checker, arguments: Arguments) -> int:
    tell = in_silence if arguments.json else announce
    if arguments.output is None:
        heading, findings = checker.check(next(iter(arguments.sources), None), tell)
    else:
        heading, findings = checker.check_output(arguments.output, tell)
    say(as_json(heading, findings) if arguments.json else text_report.closing_text(findings))
    if findings.error:
        complain(findings.error)
    return exit_code(findings.verdict.result)


def check_several(checker: Checker, arguments: Arguments) -> int:
    given: list[str | None] = [*sources.without_leftovers(arguments.sources)] or [None]
    width = max(len(printable(each or "")) for each in given)
    results, toolchains = [], {""}
    if arguments.csv:
        say(class_report.CSV_HEADER)
    for source in given:
        try:
            heading, findings = checker.check(source, in_silence)
        except (JudgeError, OSError) as error:
            heading = Heading(source or "", source or "")
            findings = Findings(NO_VERDICT, 1, Explanation([]), [], [], describe(error))
        if heading.toolchain not in toolchains and not arguments.json:
            toolchains.add(heading.toolchain)
            warn(f"note: {heading.toolchain}")
        if arguments.json:
            say(as_json(heading, findings, on_one_line=True))
        elif arguments.csv:
            say(class_report.csv_row(source or heading.source, heading, findings))
        else:
            say(class_report.table_row(source or heading.source, width, heading, findings))
        results.append(findings.verdict.result)
    if not arguments.json and not arguments.csv:
        say(f"\n{class_report.totals(results)}")
    return max(map(exit_code, results))


def main() -> int:
    arguments = read_arguments()
    handle(signal.SIGTSTP, pause)
    with tidy_folder() as scratch:
        check = check_several if len(arguments.sources) > 1 or arguments.csv else check_one
        return check(Checker(arguments, scratch), arguments)


if __name__ == "__main__":
    run_script(main)
