"""Reads a failed build: its first error, and whether the source or the tool is at fault."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from harness.dredd.file_names import plain_name
from harness.errors import JudgeError
from harness.languages.languages import code_of
from harness.model.hint import Hint
from harness.model.language import READ_FILES
from harness.model.source import Source
from harness.run.installed import is_dredds
from harness.run.program import AS_ON_DREDD, MIN_COMPILE_SECONDS, Build, Program
from harness.run.system import environment, scratch
from harness.run.system.watch import Limits
from harness.text import decode, encode, one_line

ERROR_CHARACTERS, WARNING_CHARACTERS = 64 << 10, 8 << 10
# A line of quoted source is indented, and a warning may quote the word too.
FIRST_ERROR = (
    r"(?mi)^(?:(?!\s|.*\b(?:warning|note):).*?[:)] )?(?:fatal )?error\b[\w\[\] ]*: *(.*)"
    r"|^.*: (undefined reference to .*)|^(Undefined symbols for .*\n.*?)(?:, referenced from:)?$"
)
USE = r"(?m)^.*(?:required from here|requested here)"


class Compilation(NamedTuple):
    has_failed: bool = False
    message: str = ""  # It starts at the first error, or else holds the warnings.
    error: str = ""  # These are the words of the first error.
    line: int | None = None
    edition_hint: Hint | None = None  # It would compile in a newer edition of its language.
    outside_files: tuple[str, ...] = ()  # The compiler has read these, and dredd lacks them.


def read_build(program: Program) -> Compilation:
    build, tool = program.build(), program.language.tool
    outside = _outside_files(program)
    if build.succeeded and tool:
        if tool.absent_headers:
            outside += find_in_code(program, tool.absent_headers)
        if tool.error_from_a_probe and not is_dredds(program.tool, tool):
            error = tool.error_from_a_probe(code_of(program.source), partial(_probe, program))
            build = Build(False, error) if error else build
    return _read_message(program, build)._replace(outside_files=tuple(outside))


def _probe(program: Program, command: str, text: str) -> str:
    source = program.source._replace(content=encode(text))
    return Program(source, program.scratch, program.limits, command, sandbox=None).build().message


def _read_message(program: Program, build: Build) -> Compilation:
    succeeded, message = build
    if succeeded:
        return Compilation(message=message[:WARNING_CHARACTERS])
    error = re.search(FIRST_ERROR, message)
    if not error:
        return Compilation(True, message[:ERROR_CHARACTERS])
    rest = message[error.start() :][:ERROR_CHARACTERS]
    # For an error inside a template, GCC names the line that uses it first, and clang afterwards.
    first_error = re.split(r"\n.*\berror:", rest)[0]
    uses = re.findall(USE, message[: error.start()])[-1:] + re.findall(USE, first_error)
    places = "\n".join([*rest.splitlines()[:2], *uses])
    line = next(iter(frames_in(places, program.file_name)), None)
    words = one_line(error[1] or error[2] or error[3] or "").rstrip(".")
    newer = program.language.tool and program.language.tool.newer_edition
    hint = newer.hint if newer and program.rebuilt(newer.compile).build().succeeded else None
    return Compilation(True, rest, words, program.source.own_line(line), hint)


def _outside_files(program: Program) -> list[str]:
    """The files that the compiler has read by a full path, and that are not the system's."""
    listing = program.folder / READ_FILES
    text = decode(listing.read_bytes()) if listing.exists() else ""
    paths = [word.replace("\\ ", " ") for word in re.findall(r"(?:\\ |\S)+", text)]
    outside = [path for path in paths if re.match("/(?!usr/include/)", path)]
    # Some compilers also list settings of their own.
    return [path for path in outside if Path(path).name in code_of(program.source)]


def find_in_code(program: Program, find: Callable[[str], list[str]]) -> list[str]:
    """What is found outside the comments, and in no part that `#if` leaves out."""
    found = find(code_of(program.source))
    if not found or not program.language.has_preprocessor:
        return found
    expanded = program.rebuilt(program.language.compile.replace("-o NAME", "-E -dI"))
    parts = re.split(r'(?m)^# \d+ "(.*)".*', expanded.build().message)
    own = (code for name, code in zip(parts[1::2], parts[2::2]) if name == program.file_name)
    return find("".join(own))


def frames_in(report: str, file_name: str) -> list[int]:
    """The lines of `file_name` that a report names, in any of the usual spellings."""
    place = rf"""(?<![\w.-]){re.escape(file_name)}(?::|"?, line | on line |\()(\d+)"""
    return [int(line) for line in re.findall(place, report)]


def require_true_failure(program: Program, build: Build) -> None:
    """Raises unless the failed build is the source's own fault."""
    blames_a_line = re.search(rf"{re.escape(program.file_name)}[:(]\d", build.message)
    lacks_room = re.search("No space left on device|Disk quota exceeded", build.message)
    if scratch.is_cramped() and (lacks_room or not blames_a_line):
        raise scratch.full()
    require_working(program)


def require_working(program: Program) -> None:
    """Raises unless the tool works. macOS's javac is on PATH even without a JDK."""
    language = program.language
    source = Source(plain_name(program.source), language.trivial.encode() + b"\n")
    trivial = Program(
        source, program.scratch, program.limits, sandbox=program.sandbox, tool=program.tool
    )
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
    advice = f"install {language.install}"
    if capped := environment.caps_in_force():
        advice = f"start a shell without `ulimit {capped[0]}`"
    elif program.sandbox and re.search("Permission denied|Operation not permitted", complaint):
        advice = "the tool needs a file that the sandbox hides, so pass --unconfined"
    failure = f"even an empty {language.name} program fails here ({one_line(complaint)})"
    raise JudgeError(f"{failure}: {advice}", "missing-tool")
