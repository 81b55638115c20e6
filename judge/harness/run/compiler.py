"""Finds the first error among all that a compiler printed."""

from __future__ import annotations

import re
from typing import NamedTuple

from harness.dredd.languages import BY_EXTENSION
from harness.run.program import Program
from harness.text import one_line

ERROR_CHARACTERS, WARNING_CHARACTERS = 64 << 10, 8 << 10
# A line of quoted source is indented, and a warning may quote the word too.
FIRST_ERROR = (
    r"(?mi)^(?:(?!\s|.*\b(?:warning|note):).*?[:)] )?(?:fatal )?error\b[\w\[\] ]*: *(.*)"
    r"|^.*: (undefined reference to .*)|^(Undefined symbols for .*\n.*?)(?:, referenced from:)?$"
)
USE = r"(?m)^.*(?:required from here|requested here)"


class Compiled(NamedTuple):
    has_failed: bool = False
    message: str = ""  # It starts at the first error, or else holds the warnings.
    error: str = ""  # These are the words of the first error.
    line: int | None = None
    needs_rust_2021: bool = False


def read_build(program: Program) -> Compiled:
    succeeded, message = program.build()
    if succeeded:
        return Compiled(message=message[:WARNING_CHARACTERS])
    error = re.search(FIRST_ERROR, message)
    if not error:
        return Compiled(True, message[:ERROR_CHARACTERS])
    rest = message[error.start() :][:ERROR_CHARACTERS]
    # For an error inside a template, GCC names the line that uses it first, and clang afterwards.
    first_error = re.split(r"\n.*\berror:", rest)[0]
    uses = re.findall(USE, message[: error.start()])[-1:] + re.findall(USE, first_error)
    places = "\n".join([*rest.splitlines()[:2], *uses])
    line = next(iter(frames_in(places, program.file_name)), None)
    words = one_line(error[1] or error[2] or error[3] or "").rstrip(".")
    return Compiled(True, rest, words, program.source.own_line(line), _builds_as_rust_2021(program))


def _builds_as_rust_2021(program: Program) -> bool:
    if program.language is not BY_EXTENSION[".rs"]:  # Only dredd's Rust has the old edition.
        return False
    return program.rebuilt("rustc --edition=2021 --emit=metadata FILE").build().succeeded


def frames_in(report: str, file_name: str) -> list[int]:
    """The lines of `file_name` that a report names, in any of the usual spellings."""
    place = rf"""(?<![\w.-]){re.escape(file_name)}(?::|"?, line | on line |\()(\d+)"""
    return [int(line) for line in re.findall(place, report)]
