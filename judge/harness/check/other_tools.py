"""What it means for a verdict that the compiler or interpreter here is not dredd's.

A failure stands, unless the program has failed on a named thing that only dredd's tool has.
"""

from __future__ import annotations

import math
import os
import re
import sys
from collections.abc import Iterator

from harness.languages import library
from harness.languages.languages import code_of, language_of
from harness.languages.python_f_strings import newer_f_string
from harness.languages.release_notes import ONLY_GCC
from harness.languages.tools import known_differences
from harness.model.findings import ToolNote
from harness.model.language import Addition, Tool, Version
from harness.model.results import SUCCESS, WRONG_ANSWER, RecordedRun, Results, Verdict
from harness.model.source import Source
from harness.run.compiler import Compilation, frames_in
from harness.run.installed import DREDD_TOOLS, InstalledTool, dotted, is_dredds
from harness.run.program import Program
from harness.text import decode, line_of

DECIMAL = rb"(-?\d+\.\d+(?:e[-+]\d+)?)"
LAST_DIGITS = 1e-12  # A double has about 16 digits, and a long sum can lose the last few.
ERRORS_OF_AN_OLD_PYTHON = r"(?:Syntax|Import|Attribute|Type)Error"
MAX_INT_DIGITS = 4300
# These are the first versions of Python 3.9 and 3.10 that have that limit.
INT_LIMIT_SINCE: dict[Version, Version] = {(3, 9): (3, 9, 14), (3, 10): (3, 10, 7)}


def tool_note(program: Program | None, verdict: Verdict, warnings: str) -> ToolNote | None:
    """The note for a pass."""
    tool = program.language.tool if program else None
    if not program or not tool or verdict != SUCCESS or not _differs(program.tool, tool):
        return None
    both = f"{_name_of(program.tool, tool)}, but dredd has {tool.name} {dotted(tool.dredds)}"
    if known := known_differences(both, code_of(program.source), warnings):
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
        if compiled.has_failed or re.match(ERRORS_OF_AN_OLD_PYTHON, error):
            why = f"{here} is too old to tell whether dredd's would give this error"
    elif error:
        for name, since in _lacking(source, installed, tool, error, line):
            why = f"{name} needs {tool.name} {dotted(since)}, and you have {here}"
            break
    elif failed and _fail_only_in_last_digits(results):
        why = f"only the last digits of a decimal are wrong, and {here} may round unlike dredd's"
    elif not failed and _needs_the_limit_on_digits(source, installed, results):
        why = (
            f"dredd's Python cannot print an int of over {MAX_INT_DIGITS:,} digits, but {here} can"
        )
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
) -> Iterator[tuple[str, Version]]:
    """What the error is about that dredd's tool has and this one lacks, and since when."""
    code = code_of(source)
    if tool.name == "GCC":
        yield from ((name, tool.dredds) for name in _in_gccs_library(error, code))
    if installed.is_clang:
        yield from ((name, tool.dredds) for name, _ in _matching(ONLY_GCC, error, code, line))
        return
    found = list(_matching(tool.additions, error, code, line))
    if tool.name == "JDK":
        found += _in_the_table(library.missing_in_java(error, code), "java")
    if tool.name == "Python":
        found += _in_the_table(library.missing_in_python(error, code), "python")
        if error.startswith("SyntaxError"):
            found.insert(0, (newer_f_string(source.text, line or 0), (3, 12)))
        if error.startswith("RecursionError") and "cache" in code and installed.version >= (3, 12):
            found.append(("a recursion of over 500 calls through a cache", tool.dredds))
    yield from ((name, since) for name, since in found if name and installed.version < since)


def _matching(
    additions: tuple[Addition, ...], error: str, code: str, line: int | None
) -> Iterator[tuple[str, Version]]:
    for addition in additions:
        said = re.search(addition.error, error)
        if said and (not addition.code or _is_on_the_line(addition.code, code, line or 0)):
            yield said.expand(addition.name), addition.since


def _is_on_the_line(pattern: str, code: str, line: int) -> bool:
    uses = re.finditer(pattern, code.replace("\r", " "), re.MULTILINE)
    return any(line_of(code, use.start()) <= line <= line_of(code, use.end()) for use in uses)


def _in_the_table(names: Iterator[str], table: str) -> list[tuple[str, Version]]:
    return [
        (f"`{re.sub(r'^builtins.|/.*', '', name)}`", library.added_in(name, table))
        for name in names
    ]


def _in_gccs_library(error: str, code: str) -> Iterator[str]:
    header = re.search(r"fatal error: '?([^\s':]+)(?:: No such file|' file not found)", error)
    if header and header[1] in library.table("headers"):
        yield f"the header `{header[1]}`"
    is_visible = re.search(r"using\s+namespace\s+std\b", code) or re.search(r"\Wstd[^:]", error)
    for name in library.undeclared_in_cpp(error):
        if is_visible and library.is_included(name, code):
            yield f"`{name}` with only these headers"


def _fail_only_in_last_digits(results: Results) -> bool:
    failures = [recorded for recorded in results.kept if not recorded.passed]
    are_all_kept = len(failures) == sum(each.verdict != SUCCESS for each in results.graded_runs)
    return are_all_kept and all(map(_differs_only_in_last_digits, failures))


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


def _needs_the_limit_on_digits(source: Source, installed: InstalledTool, results: Results) -> bool:
    since = INT_LIMIT_SINCE.get(installed.version[:2], ())
    if source.extension != ".py" or installed.version >= since or "max_str_digits" in source.text:
        return False
    numbers = (
        number for recorded in results.kept for number in re.findall(rb"\d+", recorded.printed)
    )
    return any(len(number) > MAX_INT_DIGITS for number in numbers)
