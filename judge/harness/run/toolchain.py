"""Finds out whether the compiler or interpreter here works, and whether it is like dredd's."""

from __future__ import annotations

import functools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness.dredd.file_names import plain_name
from harness.dredd.languages import Language
from harness.errors import JudgeError
from harness.model.source import Source
from harness.run import environment, scratch
from harness.run.program import AS_ON_DREDD, MIN_COMPILE_SECONDS, Build, Program
from harness.run.watch import Limits
from harness.text import decode, one_line

DREDD_PYTHON = "Python 3.12"


@functools.cache
def difference_from_dredd(language: Language) -> str:
    """A sentence, if the tool here is of another family or is another Python."""
    tool = (language.compile or language.run).split()[0]
    if tool == "python3" and (used := _python_version()) not in ("", DREDD_PYTHON):
        return f"run with {used}, but dredd has {DREDD_PYTHON}"
    if tool in ("gcc", "g++") and (clang := re.search(r"(?:Apple )?clang \w+ \d+", _version(tool))):
        return f"built with {clang[0]}, but dredd has GCC 13, which may need more #include lines"
    return ""


def _python_version() -> str:
    """Starting Python only to ask is slow, and it is often the one that runs the judge."""
    is_ours = os.path.samefile(shutil.which("python3") or os.devnull, sys.executable)
    said = f"Python {sys.version}" if is_ours else _version("python3")
    version = re.search(r"Python (\d+\.\d+)", said)
    return f"{'PyPy' if 'PyPy' in said else 'Python'} {version[1]}" if version else ""


def _version(tool: str) -> str:
    command, variables = [tool, "--version"], environment.variables()
    try:  # not in the user's folder, where a version manager may choose another version
        ran = subprocess.run(
            command,
            cwd="/",
            env=variables,
            input=b"",
            capture_output=True,
            timeout=3,
            start_new_session=True,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return decode(ran.stdout + ran.stderr)


def require_true_failure(program: Program, build: Build) -> None:
    """Raises unless the failed build is the source's own fault."""
    blames_a_line = re.search(rf"{re.escape(program.file_name)}[:(]\d", build.message)
    lacks_room = re.search("No space left on device|Disk quota exceeded", build.message)
    if scratch.is_cramped() and (lacks_room or not blames_a_line):
        raise scratch.full()
    require_working(program)


def require_working(program: Program) -> None:
    """A tool can be on PATH and not work, like macOS's javac without a JDK."""
    language = program.language
    source = Source(plain_name(program.source), language.trivial.encode() + b"\n")
    trivial = Program(source, program.scratch, program.limits)
    succeeded, complaint = trivial.build()
    if succeeded:
        limits = Limits(MIN_COMPILE_SECONDS, program.limits.memory_bytes)
        with scratch.capture_file() as output:
            run = trivial.run(Path(os.devnull), output, limits, AS_ON_DREDD)
        succeeded, complaint = not run.exit_code, decode(run.errors)
    if succeeded:
        return
    if scratch.is_cramped():
        raise scratch.full()
    scratch.require_executable()
    capped = environment.caps_in_force()
    advice = f"start a shell without `ulimit {capped[0]}`" if capped else ""
    raise JudgeError(
        f"even an empty {language.name} program fails here ({one_line(complaint)}): "
        + (advice or f"install {language.install}")
    )
