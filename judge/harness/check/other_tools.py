"""What it means for a verdict that the tool here is not dredd's."""

from __future__ import annotations

import re

from harness.dredd.tools import (
    LEANER_HEADERS,
    NOT_A_TYPO,
    ONLY_CLANG_REFUSES,
    USUAL_ERRORS,
    known_differences,
)
from harness.model.findings import ToolNote
from harness.model.outcome import COMPILATION_ERROR, EXECUTION_ERROR, SUCCESS, Results, Verdict
from harness.model.source import Tool
from harness.run.installed import Installed, dotted, is_dredds, is_of_dredds_series
from harness.run.program import Program
from harness.source.comments import code_of
from harness.text import decode

MANUAL = "docs/tools.md"


def tool_note(
    program: Program, verdict: Verdict, compiler_message: str, results: Results
) -> ToolNote | None:
    """A note for every pass, and for a failure that the other tool could have caused."""
    tool, both = program.language.tool, _both_tools(program)
    if not tool or not both:
        return None
    if verdict == SUCCESS:
        return _on_a_pass(both, code_of(program.source), compiler_message)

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
    is_like_gccs = re.match(".*cannot be narrowed", error)  # run/strictness.py sees to that.
    if re.search(NOT_A_TYPO, error) and not is_like_gccs:
        return "dredd's compiler does not refuse exactly the same programs"
    return ""
