"""Reads a case's files as a user has saved them, and copies those that cannot be used so."""

from __future__ import annotations

import codecs
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from harness.cases.pairing import FoundCases
from harness.encoding import first_bad_byte, utf8_blocks, utf16_encoding
from harness.errors import JudgeError
from harness.model.case import MAX_SECONDS, CaseFiles, read_start
from harness.run.system.scratch import new_file, tail_of
from harness.text import decode, quoted

MAX_VALIDATED_BYTES = 4 << 20


def copied(found: FoundCases, scratch: Path) -> FoundCases:
    """The cases with copies of their files, which a program does not know of."""

    def copy(path: Path) -> Path:
        is_readable = path.is_file() and os.access(path, os.R_OK)
        return shutil.copyfile(path, new_file(scratch)) if is_readable else path

    cases = [
        files._replace(input=copy(files.input), expected=files.expected and copy(files.expected))
        for files in found.cases
    ]
    return found._replace(cases=cases)


def as_plain_utf8(files: CaseFiles, scratch: Path, note: Callable[[str], None]) -> CaseFiles:
    """The case itself, or a copy without the UTF-16 or byte order mark that an editor gave it."""
    if not files.input.is_file():
        raise JudgeError(f"{files.input} is not a regular file")
    expected = files.expected and _plain_copy(files.expected, scratch)
    plain = files._replace(input=_plain_copy(files.input, scratch), expected=expected)
    if expected and expected.stat().st_size <= MAX_VALIDATED_BYTES:
        with expected.open("rb") as file:
            if (offset := first_bad_byte(file)) is not None:
                raise JudgeError(
                    f"{files.given_answer}: byte {offset + 1} is not UTF-8; save it as such"
                )
    if plain != files:
        note(f"case {files.name} is read as plain UTF-8; save it so for dredd")
    return plain


def as_copied_by_hand(files: CaseFiles, scratch: Path, note: Callable[[str], None]) -> CaseFiles:
    """The case with a newline at the end of every line, as the course's own files have."""
    files = as_plain_utf8(files, scratch, note)
    # Such a file may still have to be filled in, and then says nothing about the program.
    if not read_start(files.expected or files.input, 4096).strip():
        empty = files.given_answer if files.expected else files.given_input
        raise JudgeError(f"{empty} is empty; --fixtures would use it")

    def plain(path: Path) -> Path:
        with path.open("rb") as file:
            if tail_of(file, 1) in (b"", b"\n") and b"\r" not in read_start(path):
                return path
        copy = new_file(scratch)
        with path.open(encoding="latin-1") as lines, copy.open("w", encoding="latin-1") as file:
            file.writelines(line.removesuffix("\n") + "\n" for line in lines)
        return copy

    expected = files.expected and plain(files.expected)
    return files._replace(input=plain(files.input), expected=expected)


def seconds_in(limit_file: Path) -> float:
    with limit_file.open("rb") as file:
        text = decode(next(utf8_blocks(file))).strip("\ufeff \t\r\n")
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not 0 < float(text) <= MAX_SECONDS:
        raise JudgeError(f"{limit_file} must hold a number of seconds, but holds {quoted(text)}")
    return float(text)


def _plain_copy(path: Path, scratch: Path) -> Path:
    with path.open("rb") as file:
        start = file.read(8)
        has_mark = start.startswith(codecs.BOM_UTF8)
        if not has_mark and not utf16_encoding(start):
            return path
        file.seek(len(codecs.BOM_UTF8) if has_mark else 0)
        with (copy := new_file(scratch)).open("wb") as plain:
            plain.writelines(utf8_blocks(file))
    return copy
