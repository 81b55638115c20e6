"""What it means for a verdict that the tool here is not dredd's."""

from __future__ import annotations

import re
import shlex
import sys

from harness.dredd.tools import (
    LEANER_HEADERS,
    NEW_IN_THE_LIBRARY,
    NOT_A_TYPO,
    ONLY_CLANG_REFUSES,
    known_differences,
)
from harness.model.findings import ToolNote
from harness.model.outcome import SUCCESS, Verdict
from harness.model.source import Tool
from harness.paths import PROJECT
from harness.run.compiler import Compiled
from harness.run.installed import Installed, dotted, is_dredds, is_of_dredds_series
from harness.run.program import Program
from harness.source.comments import code_of
from harness.text import one_line

MANUAL = "docs/tools.md"


def tool_note(program: Program | None, verdict: Verdict, warnings: str) -> ToolNote | None:
    """The note for a pass."""
    if not program or verdict != SUCCESS or not (both := _both_tools(program)):
        return None
    text = f"passed with {both} ({MANUAL})"
    if known := known_differences(both, code_of(program.source), warnings):
        return ToolNote(f"It {text}. {' '.join(known)}", is_a_doubt=True)
    return ToolNote(text, is_a_doubt=False)


def may_pass_on_dredd(program: Program, compiled: Compiled, own_error: str) -> str:
    """Why dredd's tool may not give the error with which the build or the run has stopped."""
    tool, both = program.language.tool, _both_tools(program)
    if not tool or not both:
        return ""
    if compiled.has_failed:
        why = _why_it_may_pass(program.tool, tool, compiled.message, NOT_A_TYPO)
    else:
        why = _why_it_may_pass(program.tool, tool, own_error, NEW_IN_THE_LIBRARY)
    if not why:
        return ""
    error = one_line(own_error or compiled.error)
    return (
        f"{why}, so this program may pass there. It failed ({error}) with {both}. If that is no "
        f"mistake of yours, {_how_to_get(tool)} ({MANUAL})"
    )


def _both_tools(program: Program) -> str:
    """Both tools' names, if they differ and that matters."""
    tool, installed = program.language.tool, program.tool
    if not tool or not installed.version or is_dredds(installed, tool):
        return ""
    here = installed.other_family or f"{tool.name} {dotted(installed.version)}"
    return f"{here}, but dredd has {tool.name} {dotted(tool.dredds)}"


def _why_it_may_pass(installed: Installed, tool: Tool, error: str, usual_errors: str) -> str:
    if installed.is_clang:
        return _why_gcc_may_accept(error)
    if is_of_dredds_series(installed, tool):
        if error.startswith("RecursionError"):
            return "dredd's Python allows a deeper recursion"
    elif installed.version < tool.dredds:
        if re.search(tool.version_errors or usual_errors, error):
            return f"dredd's {tool.name} is newer"
    elif tool.name == "GCC" and re.search(LEANER_HEADERS, error):
        return "dredd's GCC needs fewer #include lines"
    return ""


def _why_gcc_may_accept(error: str) -> str:
    if re.search(ONLY_CLANG_REFUSES, error):
        return "GCC 13 accepts what this error is about"
    is_like_gccs = re.match(".*cannot be narrowed", error)  # run/strictness.py sees to that.
    if re.search(NOT_A_TYPO, error) and not is_like_gccs:
        return "dredd's compiler does not refuse exactly the same programs"
    return ""


def _how_to_get(tool: Tool) -> str:
    if sys.platform == "darwin" and tool.exact:
        return "run `brew install python@3.12 gcc@13`"
    if sys.platform != "darwin" and tool.name in ("Python", "GCC", "JDK"):
        listing = shlex.quote(str(PROJECT / "judge" / "environment.yml"))
        return f"run `micromamba create -y -p ~/dredd-tools -f {listing}`"
    return f"install {tool.name} {dotted(tool.dredds)}"
