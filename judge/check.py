#!/usr/bin/env python3
"""Grade a program, or a saved output, as dredd would, and say what is wrong."""

import harness  # noqa: F401  (first, for an old Python and an early Ctrl-C)

# isort: split

import signal
import sys
from typing import Optional, Union

from harness.check import sources
from harness.check.check import Explainer, check_output, check_source, without_a_verdict
from harness.check.planner import Planner
from harness.check.verdicts import verdict_rank
from harness.cli.arguments import Arguments, Parser, mebibytes, seconds
from harness.cli.console import Console
from harness.cli.script import complain, exit_code, handle, run_script, say
from harness.errors import JudgeError, describe
from harness.languages.languages import DREDD_SECONDS
from harness.model.findings import Findings, Heading, Reason
from harness.model.options import Options
from harness.paths import PROJECT, user_path
from harness.problems.which import OTHER, PROBLEMS
from harness.report import class_report
from harness.report.json_report import as_json
from harness.run.system import environment, orphans, watchdog
from harness.run.system.pause import pause
from harness.run.system.process import temporary_folder
from harness.text import printable

EPILOG = f"""Exit code: 0 for Success, 1 for any other verdict, 2 if there is no verdict.
Where the system allows, a run cannot read, write or remove your files. The manual is in
{str(PROJECT / "docs").replace("%", "%%")}."""
CONFLICTS = (
    ("a SOURCE", "--output"),
    ("--sample", "several sources"),
    ("--sample", "--fixtures"),
    ("--sample", "--output"),
    ("--generator", "--output"),
    ("--reference", "--problem"),
    ("--generator", "--problem"),
    ("--quick", "--no-explain"),
    ("--all-steps", "--quick"),
    ("--all-steps", "--no-explain"),
    ("--all-steps", "--csv"),
    ("--all-steps", "--output"),
    ("--csv", "--json"),
    ("--csv", "--output"),
)


def read_arguments() -> Arguments:
    parser = Parser(description=__doc__, epilog=EPILOG)
    add = parser.add_argument
    add("sources", metavar="SOURCE", nargs="*", help=f"{sources.HELP}; several get a row each")
    add("--sample", metavar="PAGE", help="first save the sample from this address or HTML file")
    add("--problem", choices=list(PROBLEMS), help="count is LeetCode 935 (default: inferred)")
    add("--fixtures", metavar="PATH", type=user_path, help="a folder of cases, or one input file")
    add("--reference", metavar="PROGRAM", help="a right solution, for inputs without an output")
    add("--generator", metavar="PROGRAM", help="prints an input for the seed in its argument")
    add("--output", metavar="FILE", help="grade this saved output instead; - is standard input")
    add(
        "--timeout",
        metavar="SECONDS",
        type=seconds,
        help=f"the limit for each case (default: {DREDD_SECONDS}, or what a file `timeout` says)",
    )
    add(
        "--memory",
        metavar="MIB",
        type=mebibytes,
        help="stop a program that holds more (default: 4096, or half the machine's if less)",
    )
    add(
        "--quick",
        action="store_true",
        help="look for a crash's line and for memory errors, but no further for the cause",
    )
    add("--all-steps", action="store_true", help="show every step of the failing record, whole")
    add("--no-explain", action="store_true", help="give the verdict without looking for the cause")
    add(
        "--unconfined",
        action="store_true",
        help="turn the sandbox off, so that every run has your own rights and can use your files",
    )
    parser.add_version()
    add("--json", action="store_true", help="print a JSON object for each program, and no more")
    add("--csv", action="store_true", help="print a header, and a row for each program")
    arguments = parser.read_command_line()
    refuse_conflicts(parser, arguments)
    return arguments


def refuse_conflicts(parser: Parser, arguments: Arguments) -> None:
    is_given = {
        "a SOURCE": bool(arguments.sources),
        "several sources": len(arguments.sources) > 1,
        "--sample": arguments.sample is not None,
        "--fixtures": bool(arguments.fixtures),
        "--generator": bool(arguments.generator),
        "--reference": bool(arguments.reference),
        "--problem": arguments.problem not in (None, OTHER.name),
        "--output": arguments.output is not None,
        "--quick": arguments.quick,
        "--no-explain": arguments.no_explain,
        "--all-steps": arguments.all_steps,
        "--csv": arguments.csv,
        "--json": arguments.json,
    }
    for first, second in CONFLICTS:
        if is_given[first] and is_given[second]:
            parser.error(f"give {first} or {second}, not both")


def options_of(arguments: Arguments) -> Options:
    return Options(
        sources=sources.without_leftovers(arguments.sources),
        problem=arguments.problem,
        fixtures=arguments.fixtures,
        reference=arguments.reference,
        generator=arguments.generator,
        seconds=arguments.timeout,
        memory_bytes=arguments.memory,
        explains=not arguments.no_explain,
        uses_sandbox=not arguments.unconfined,
        is_quick=arguments.quick,
        shows_all_steps=arguments.all_steps,
        has_rows=arguments.csv or (len(arguments.sources) > 1 and not arguments.json),
    )


def explainer_for(options: Options) -> Optional[Explainer]:
    """The explainer, loaded only if it is wanted, so that a verdict needs nothing of it."""
    if not options.explains:
        return None
    if not (PROJECT / "judge" / "explain").is_dir():
        raise JudgeError("judge/explain is missing, so only --no-explain works")
    from explain.explainer import explainer

    return explainer


def save_sample(arguments: Arguments, console: Console) -> None:
    from harness.sample.saving import save_samples  # Loading it would slow every check.

    source = next(iter(arguments.sources), None)
    folder = sources.folder_of(source) if source else sources.nearby()
    with console.waiting_for("getting the page"):
        text = save_samples(arguments.sample, folder)
    console.tell(text)
    if not source and sources.means_our_solver(folder):
        raise JudgeError(
            "there is no program.* in this folder: name your source file", "no-program"
        )


def check_one(planner: Planner, console: Console, arguments: Arguments) -> int:
    try:
        if arguments.output is None:
            source = next(iter(arguments.sources), None)
            heading, findings = check_or_say_why(source, planner, console)
        else:
            explainer = explainer_for(planner.options)
            heading, findings = check_output(arguments.output, planner, console, explainer)
    except SystemExit as ending:
        if ending.code == 128 + signal.SIGINT:  # Ctrl-C gives up only what is not yet known.
            console.show_the_rest()
        raise
    if arguments.json:
        say(as_json(heading, findings))
    console.show_the_rest(findings)
    if findings.reason:
        complain(f"no verdict: {findings.reason.sentence}")
    return exit_code(findings.verdict.result)


def check_several(planner: Planner, console: Console, arguments: Arguments) -> int:
    given: list[Optional[str]] = [*planner.options.sources] or [None]
    width = max(map(len, map(printable, filter(None, given))), default=0)
    results, notes = [], set()
    if arguments.csv:
        say(class_report.CSV_HEADER)
    for source in given:
        heading, findings = check_each_program(source, planner, console)
        note = findings.tool_note  # A doubt stands in its program's own row.
        if note and not note.is_a_doubt and note not in notes and not arguments.json:
            notes.add(note)
            console.note(f"programs {note.text}")
        say(row_of(source or heading.source, width, heading, findings, arguments))
        results.append(findings.verdict.result)
    if not arguments.json and not arguments.csv:
        say(f"\n{class_report.totals(results)}")
    return max(map(exit_code, results))


def check_each_program(
    argument: Optional[str], planner: Planner, console: Console
) -> tuple[Heading, Findings]:
    """The best of a folder's programs. The course's client sends all, and passes if one does."""
    paths = sources.programs_in(user_path(argument)) if argument else []
    if len(paths) < 2:
        return check_or_say_why(argument, planner, console)
    checks = (check_or_say_why(str(path), planner, console) for path in paths)
    heading, findings = max(checks, key=lambda check: verdict_rank(check[1].verdict))
    note = f"{heading.source} did best of the {len(paths)} programs in its folder"
    return heading._replace(notes=(note, *heading.notes)), findings


def check_or_say_why(
    argument: Optional[str], planner: Planner, console: Console
) -> tuple[Heading, Findings]:
    """The findings, or else the error, since one source must not stop the rest."""
    explainer, name = explainer_for(planner.options), argument or ""
    try:
        source = planner.load(argument)
        name = source.label
        return check_source(source, planner, console, explainer)
    except (JudgeError, OSError) as error:
        return stopped_by(error, name)


def stopped_by(error: Union[JudgeError, OSError], source: str) -> tuple[Heading, Findings]:
    if isinstance(error, BrokenPipeError):  # Nobody is reading any more.
        raise error
    kind = error.kind if isinstance(error, JudgeError) else "other"
    return Heading(source, source), without_a_verdict(Reason(kind, describe(error)))


def row_of(
    name: str, width: int, heading: Heading, findings: Findings, arguments: Arguments
) -> str:
    if arguments.json:
        return as_json(heading, findings, on_one_line=True)
    if arguments.csv:
        return class_report.csv_row(name, heading, findings)
    return class_report.table_row(name, width, heading, findings)


def check_all(arguments: Arguments) -> int:
    handle(signal.SIGTSTP, pause)
    watchdog.start()
    orphans.adopt_orphans()
    environment.set_limits()
    is_a_list = len(arguments.sources) > 1 or arguments.csv
    console = Console(prints_the_report=not is_a_list and not arguments.json)
    if arguments.sample is not None:
        save_sample(arguments, console)
    with temporary_folder() as scratch:
        planner = Planner(options_of(arguments), scratch, console)
        check = check_several if is_a_list else check_one
        return check(planner, console, arguments)


def main() -> int:
    try:
        return check_all(read_arguments())
    except (JudgeError, OSError) as error:
        if "--json" in sys.argv:  # The arguments themselves may be what is wrong.
            say(as_json(*stopped_by(error, ""), on_one_line=True))
        raise


if __name__ == "__main__":
    run_script(main)
