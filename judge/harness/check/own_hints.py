"""What needs no further run: dredd's traps, the compiler's error, a tool that is not dredd's."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.dredd.requirements import COMMENT, RUST_EDITION, start_hints, upload_warnings
from harness.dredd.tools import (
    LEANER_HEADERS,
    NOT_A_TYPO,
    ONLY_CLANG_REFUSES,
    USUAL_ERRORS,
    known_differences,
)
from harness.model.findings import ToolNote
from harness.model.hint import Hint, Strength
from harness.model.outcome import COMPILATION_ERROR, EXECUTION_ERROR, SUCCESS, Results, Verdict
from harness.model.source import Source, Tool
from harness.run.compiler import Compiled
from harness.run.installed import Installed, dotted, is_dredds, is_of_dredds_series
from harness.run.program import Program
from harness.text import counted, decode, quoted

ABSOLUTE_PATH = r"""["'](/(?!dev/|proc/|tmp/|var/tmp/|usr/|bin/)\w+/[^"'\n]+)["']"""
MANUAL = "docs/tools.md"


def own_hints(
    source: Source, compiled: Compiled, results: Results, other_problem: Hint | None
) -> list[Hint]:
    causes, notes = [], [*_flaky_case(results), *_input_without_answer(results)]
    if results.failed and source.extension in (".c", ".cc", ".cpp"):
        notes += _absolute_path(source)
    lacks = upload_warnings(source)
    if any(outcome.verdict != EXECUTION_ERROR for outcome in results.outcomes):
        notes += lacks
    else:  # What dredd would lack is then why it did not get going here.
        causes += lacks
    if other_problem and (results.failed or not results.outcomes):
        causes = [other_problem, *(hint for hint in causes if hint.kind != "extension")]
    elif compiled.has_failed:
        causes += _build_hints(source, compiled)

    return _rated(causes, Strength.RUNTIME) + _rated(notes, Strength.NOTE)


def _rated(hints: list[Hint], strength: Strength) -> list[Hint]:
    return [hint.at_most(strength) for hint in hints]


def _build_hints(source: Source, compiled: Compiled) -> Iterator[Hint]:
    yield from start_hints(source, compiled.message)
    if compiled.needs_rust_2021:
        yield RUST_EDITION
    if compiled.error:
        sentence = f"{source.place(compiled.line)}: {compiled.error}"
        sentence += "" if sentence.endswith("?") else "."
        yield Hint(
            "compile-error", sentence, line=compiled.line, quotes=source.quotes(compiled.line)
        )


def _flaky_case(results: Results) -> Iterator[Hint]:
    if flaky := results.flaky:
        yield Hint(
            "varies",
            f"Case {quoted(flaky.outcome.case.name)} gave {flaky.outcome.verdict.result} once, "
            f"while another case was running, and then passed {counted(flaky.passes, 'time')} "
            "by itself. Either its results vary, or two runs disturb each other.",
        )


def _input_without_answer(results: Results) -> Iterator[Hint]:
    case = results.failed.deciding.outcome.case if results.failed else None
    if case and not case.has_answer and not case.command:
        yield Hint(
            "input-without-answer",
            f"The verdict comes from `{case.name}`, which needs no answer to show this. If the "
            "challenge does not allow that input, remove the file.",
        )


def _absolute_path(source: Source) -> Iterator[Hint]:
    """A note for C and C++, which say nothing when they cannot open a file."""
    if found := re.search(ABSOLUTE_PATH, re.sub(COMMENT, "", source.text)):
        yield Hint(
            "absolute-path",
            f"It names {quoted(found[1])}. dredd does not have your files, and the judge refuses "
            "every write to them.",
        )


def tool_note(
    program: Program, verdict: Verdict, compiler_message: str, results: Results
) -> ToolNote | None:
    """A note for every pass, and for a failure that the other tool could have caused."""
    tool, both = program.language.tool, _both_tools(program)
    if not tool or not both:
        return None
    if verdict == SUCCESS:
        return _on_a_pass(both, program.source.text, compiler_message)

    error = ""
    if verdict == COMPILATION_ERROR:
        error = compiler_message
    elif verdict == EXECUTION_ERROR and results.failed:
        error = decode(results.failed.deciding.run.errors)
    if doubt := _why_it_may_pass(program.tool, tool, error):
        return ToolNote(f"{doubt}. It was graded with {both} ({MANUAL}).", is_a_doubt=True)
    return None


def _both_tools(program: Program) -> str:
    """Both tools' names, if they differ and that matters."""
    tool, installed = program.language.tool, program.tool
    if not tool or not installed.version or is_dredds(installed, tool):
        return ""
    here = installed.other_family or f"{tool.name} {dotted(installed.version)}"
    return f"{here}, but dredd has {tool.name} {dotted(tool.dredds)}"


def _on_a_pass(both: str, source: str, warnings: str) -> ToolNote:
    text = f"passed with {both} ({MANUAL})"
    known = known_differences(both, source, warnings)
    if known:
        return ToolNote(f"It {text}. {' '.join(known)}", is_a_doubt=True)
    return ToolNote(text, is_a_doubt=False)


def _why_it_may_pass(installed: Installed, tool: Tool, error: str) -> str:
    if installed.is_clang:
        return _why_gcc_may_accept(error)
    if is_of_dredds_series(installed, tool):
        if "RecursionError" in error:
            return "dredd's Python allows a deeper recursion, so this program may pass there"
    elif installed.version < tool.dredds:
        if re.search(tool.version_errors or USUAL_ERRORS, error):
            return f"dredd's {tool.name} is newer, so this program may pass there"
    elif tool.name == "GCC" and re.search(LEANER_HEADERS, error):
        return "dredd's GCC needs fewer #include lines, so this program may pass there"
    return ""


def _why_gcc_may_accept(error: str) -> str:
    if re.search(ONLY_CLANG_REFUSES, error):
        return "GCC 13 accepts what this error is about"
    is_like_gccs = re.match(".*cannot be narrowed", error)  # run/installed.py sees to that.
    if re.search(NOT_A_TYPO, error) and not is_like_gccs:
        return "dredd's compiler does not refuse exactly the same programs"
    return ""
