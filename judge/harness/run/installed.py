"""Finds the compiler or interpreter that is here, and its version."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

from harness.model.language import InstalledTool, Language, Tool, Version
from harness.run.system import environment
from harness.run.system.parallel import in_parallel
from harness.text import decode

ANSWER_SECONDS = 20
DREDD_TOOLS = "~/dredd-tools"


def usual_tool(language: Language) -> InstalledTool:
    """The tool that dredd's command names, such as `gcc`."""
    return _asked(language.tool, language.tool.command) if language.tool else InstalledTool()


@cache
def grading_tool(language: Language) -> InstalledTool:
    """The tool in ~/dredd-tools, or one such as `gcc-13`, if it runs and has dredd's version."""
    tool = language.tool
    if tool and (folder := own_folder(language)):
        own = _asked(tool, tool.command, folder)
        if is_dredds(own, tool):
            return own
    if not tool or not tool.exact or not shutil.which(tool.exact):
        return usual_tool(language)
    # A version manager's stubs are slow to answer, so both are asked at once.
    answers: list[InstalledTool] = in_parallel(partial(_asked, tool), [tool.command, tool.exact])
    usual, exact = answers
    is_better = is_of_dredds_series(exact, tool) and not is_dredds(usual, tool)
    return exact if is_better and _can_build(language, exact.command) else usual


def own_folder(language: Language) -> str:
    """The folder of dredd's own tools, if the user has installed this language's there."""
    folder = os.path.expanduser(f"{DREDD_TOOLS}/bin")
    return folder if language.tool and shutil.which(language.tool.command, path=folder) else ""


def is_dredds(installed: InstalledTool, tool: Tool) -> bool:
    return is_of_dredds_series(installed, tool) and installed.version >= tool.dredds


def is_of_dredds_series(installed: InstalledTool, tool: Tool) -> bool:
    """Whether it differs at most in its third number, as Python 3.12.1 does from 3.12.3."""
    return installed.version[:2] == tool.dredds[:2] and not installed.other_family


def read_version(tool: Tool, said: str) -> tuple[Version, str]:
    """The version, and the name of a tool of another family."""
    # A version in parentheses is a package's, and the JVM may mention its options first.
    plain = re.sub(r"\(.*?\)|Picked up .*|(?<=javac )1\.", "", said)  # JDK 8 calls itself 1.8.
    found = re.search(r"(?<![\d.])\d+(?:\.\d+)+|(?<=javac )\d+", plain)
    version = tuple(map(int, found[0].split(".")))[: len(tool.dredds)] if found else ()
    if clang := re.search(r"(?:Apple )?clang \w+ \d+", said):
        return version, clang[0]
    return version, f"PyPy {dotted(version)}" if "PyPy" in said else ""


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def _can_build(language: Language, compiler: str) -> bool:
    """Whether it builds anything. After an update of macOS, Homebrew's GCC may not."""
    if not language.compile:
        return True
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "trivial" + language.extensions.split()[0])
        source.write_text(language.trivial)
        return answer_of([compiler, "-o", f"{folder}/trivial", str(source)]) is not None


@cache
def _asked(tool: Tool, command: str, folder: str = "") -> InstalledTool:
    words = [os.path.join(folder, command), *tool.ask.split()[1:]]
    # Starting Python only to ask is slow, and it is often the one that runs the judge.
    is_the_judges = os.path.samefile(shutil.which(words[0]) or os.devnull, sys.executable)
    said = sys.version if is_the_judges else answer_of(words)
    return InstalledTool(command, *read_version(tool, said or ""), folder)


def answer_of(words: list[str]) -> str | None:
    """What a tool prints, or None if it fails, as a version manager's stub may."""
    try:
        ran = subprocess.run(
            words,
            cwd="/",  # In the user's folder, a version manager may choose another version.
            env=environment.variables(),
            input=b"",
            capture_output=True,
            timeout=ANSWER_SECONDS,
            start_new_session=True,
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    return None if ran.returncode else decode(ran.stdout + ran.stderr)
