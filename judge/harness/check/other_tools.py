"""What it means for a verdict that the compiler or interpreter here is not dredd's.

A failure stands, unless the program has failed on a named thing that only dredd's tool has.
"""

from __future__ import annotations

import math
import os
import re
import sys
from collections.abc import Iterator

from harness.languages.languages import code_of, language_of
from harness.model.findings import ToolNote
from harness.model.language import Feature, InstalledTool, Tool
from harness.model.results import SUCCESS, WRONG_ANSWER, RecordedRun, Results, Verdict
from harness.model.source import Source
from harness.run.compiler import Compilation, frames_in
from harness.run.installed import DREDD_TOOLS, dotted, is_dredds
from harness.run.program import Program
from harness.text import decode, line_of

DECIMAL = rb"(-?\d+\.\d+(?:e[-+]\d+)?)"
LAST_DIGITS = 1e-12  # A double has about 16 digits, and a long sum can lose the last few.


def tool_note(program: Program | None, verdict: Verdict, warnings: str) -> ToolNote | None:
    """The note for a pass."""
    tool = program.language.tool if program else None
    if not program or not tool or verdict != SUCCESS or not _differs(program.tool, tool):
        return None
    both = f"{_name_of(program.tool, tool)}, but dredd has {tool.name} {dotted(tool.dredds)}"
    text = f"{code_of(program.source)}\n{warnings}"
    known = [
        each.sentence
        for each in tool.differences
        if each.tool in both and all(re.search(sign, text) for sign in each.signs)
    ]
    if known:
        return ToolNote(f"It passed with {both}. {' '.join(known)}", is_a_doubt=True)
    return ToolNote(f"passed with {both}", is_a_doubt=False)


def may_differ_on_dredd(
    source: Source, installed: InstalledTool, compiled: Compilation, results: Results
) -> str:
    """Why dredd's tool may give this program another verdict. It is empty without evidence."""
    tool = language_of(source).tool
    if not tool or not _differs(installed, tool):
        return ""
    here, failed = _name_of(installed, tool), results.failed and results.failed.deciding
    if compiled.has_failed:
        # Later errors may only follow from the first.
        error, line = re.split(r"\n.*\berror\b", compiled.message)[0], compiled.line
    elif failed:
        error, line = failed.run.crash_message, _line_of_the_crash(failed, source)
    else:
        error, line = "", None

    why = ""
    if error and installed.version < tool.oldest:
        pattern = tool.errors_of_an_old_one
        if compiled.has_failed or (pattern and re.match(pattern, error)):
            why = f"{here} is too old to tell whether dredd's would give this error"
    elif error:
        for name, since in _lacking(source, installed, tool, error, line):
            why = f"{name} needs {tool.name} {dotted(since)}, and you have {here}"
            break
    elif failed and _fail_only_in_last_digits(results):
        why = f"only the last digits of a decimal are wrong, and {here} may round unlike dredd's"
    elif not failed:
        outputs = (recorded.printed for recorded in results.kept)
        if thing := tool.impossible_output(source, installed, outputs):
            why = f"dredd's {tool.name} cannot print {thing}, but {here} can"
    return why and f"{why}. {how_to_get(tool)}"


def how_to_get(tool: Tool) -> str:
    if sys.platform == "darwin" and tool.brew_formula:
        return f"To get dredd's, run `brew install {tool.brew_formula}`"
    if sys.platform != "darwin" and tool.conda_packages:
        # `create` would remove the tools that are there already.
        verb = "install" if os.path.isdir(os.path.expanduser(DREDD_TOOLS)) else "create"
        command = f"micromamba {verb} -y -p {DREDD_TOOLS} -c conda-forge {tool.conda_packages}"
        return f"To get dredd's, run `{command}`"
    return f"Install {tool.name} {dotted(tool.dredds)}, as dredd has"


def _differs(installed: InstalledTool, tool: Tool) -> bool:
    return bool(installed.version) and not is_dredds(installed, tool)


def _name_of(installed: InstalledTool, tool: Tool) -> str:
    return installed.other_family or f"{tool.name} {dotted(installed.version)}"


def _line_of_the_crash(failed: RecordedRun, source: Source) -> int | None:
    """The innermost frame's line."""
    lines = frames_in(decode(failed.run.errors), source.name)
    return lines[-1 if language_of(source).names_the_crash_last else 0] if lines else None


def _lacking(
    source: Source, installed: InstalledTool, tool: Tool, error: str, line: int | None
) -> Iterator[Feature]:
    """What the error is about that dredd's tool has and this one lacks."""
    code = code_of(source)
    newer = (each for each in tool.additions if installed.version < each.since)
    for addition in tool.clang_lacks if installed.is_clang else newer:
        said = re.search(addition.error, error)
        if said and (not addition.code or _is_on_the_line(addition.code, code, line or 0)):
            yield Feature(said.expand(addition.name), addition.since or tool.dredds)
    yield from tool.missing_features(source, installed, error, line)


def _is_on_the_line(pattern: str, code: str, line: int) -> bool:
    uses = re.finditer(pattern, code.replace("\r", " "), re.MULTILINE)
    return any(line_of(code, use.start()) <= line <= line_of(code, use.end()) for use in uses)


def _fail_only_in_last_digits(results: Results) -> bool:
    failures = results.all_failures
    return bool(failures) and all(map(_differs_only_in_last_digits, failures))


def _differs_only_in_last_digits(recorded: RecordedRun) -> bool:
    if recorded.graded.verdict != WRONG_ANSWER or not recorded.is_whole:
        return False
    outputs = (b"\n".join(output.splitlines()) for output in (recorded.expected, recorded.printed))
    expected, actual = (re.split(DECIMAL, output) for output in outputs)
    unequal = [both for both in zip(expected[1::2], actual[1::2]) if both[0] != both[1]]
    return expected[::2] == actual[::2] and all(
        # `0.50` for `0.5` is a wrong format, and no rounding error.
        right.rstrip(b"0") != wrong.rstrip(b"0")
        and math.isclose(float(right), float(wrong), rel_tol=LAST_DIGITS, abs_tol=LAST_DIGITS)
        for right, wrong in unequal
    )
