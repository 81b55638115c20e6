"""Finds inputs on disk, each with its expected output if it has one."""

from __future__ import annotations

import codecs
import os
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from harness.dredd.languages import BY_EXTENSION
from harness.encoding import first_bad_byte, utf8_blocks, utf16_encoding
from harness.errors import JudgeError
from harness.model.case import NAMINGS, CaseFiles
from harness.run.system.scratch import new_file

# Beside NAME.ans, a NAME.out is what some program printed.
EXPECTED_ENDINGS = {".in": (".ans", ".out"), ".input": (".output",)}
DATA_ENDINGS = ("", ".txt", ".dat")
ARCHIVES = (".zip", ".tar", ".tgz", ".gz")
# These names decide only what a note mentions, and never what is a case.
CASE_WORDS = "in|out|ans|inputs?|outputs?|answers?|expected|tests?|cases?|samples?"
LIKE_A_CASE = rf"(?i)(?<![a-z])(?:{CASE_WORDS})(?![a-z])"
NEAR_THE_TOP = 2
MAX_FILES = 100_000
MAX_VALIDATED_BYTES = 4 << 20


class Found(NamedTuple):
    cases: list[CaseFiles]
    others: list[Path]  # These belong to no case.


def no_expected_output(files: CaseFiles) -> str:
    wanted = " or ".join(path.name for path in _answer_paths(files.given_input))
    named = f" ({wanted})" if wanted else ""
    return f"{files.given_input} has no expected output{named}"


def find(path: Path) -> Found:
    if path.suffix.lower() in ARCHIVES and path.is_file():
        raise JudgeError(f"{path} is an archive: unpack it, and give its folder")
    if path.is_file():
        is_plain = path.name == "input.txt"
        name = path.resolve().parent.name if is_plain else path.stem
        return Found([_with_its_output(name, path, Path(path.anchor))], [])
    if not path.is_dir():
        raise JudgeError(f"{path} is not a folder of cases, or an input file")
    files = _files_under(path)
    cases = list(_cases_among(files, path))
    if not cases:
        archives = (f"{file} is an archive: unpack it" for file in files if file.suffix in ARCHIVES)
        raise JudgeError(f"{path} holds no cases: {next(archives, f'a case is {NAMINGS}')}")
    others = _outside(cases, files)
    others.sort(key=lambda file: not re.search(LIKE_A_CASE, str(file.relative_to(path))))
    return Found(cases, others)


def find_beside(folder: Path) -> Found:
    """The cases in a program's folder. Of the other files, only those with a likely name count."""
    paths = _listed(folder) if os.access(folder, os.R_OK) else []
    cases = []
    for path in paths:
        files = _with_its_output(path.name, path)
        is_paired = path.suffix in DATA_ENDINGS and files.expected
        if not path.is_dir() and (_has_a_usual_name(path) or is_paired):
            cases.append(files)
    likely = [path for path in paths if re.search(LIKE_A_CASE, path.name) and path.name != "a.out"]
    return Found(cases, _outside(cases, likely))


def _outside(cases: list[CaseFiles], paths: list[Path]) -> list[Path]:
    """The paths that are neither a part of a case nor a program."""
    used = {path for files in cases for path in (files.given_input, files.expected)}
    return [path for path in paths if path not in used and path.suffix not in BY_EXTENSION]


def copied(found: Found, scratch: Path) -> Found:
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


def _files_under(top: Path) -> list[Path]:
    """Every file. A folder that links lead to is visited only once."""
    files, waiting, visited = list[Path](), [top], set[Path]()
    while waiting:
        path = waiting.pop()
        if not path.is_dir():
            files.append(path)
        elif path.resolve() not in visited:
            visited.add(path.resolve())
            waiting += reversed(_listed(path))
        if len(files) + len(visited) > MAX_FILES:
            raise JudgeError(f"{top} holds over {MAX_FILES:,} files: give a smaller folder")
    return files


def _cases_among(files: list[Path], top: Path) -> Iterator[CaseFiles]:
    for path in files:
        inner = path.relative_to(top)
        is_required = _is_near_the_top(inner, top)
        if path.name == "output.txt" and inner.parent != Path() and is_required:
            _require_its_input(path)
        found = _with_its_output(_case_name(inner, top), path, top)
        if _has_a_usual_name(path):
            yield found._replace(is_required=is_required)
        elif path.suffix in DATA_ENDINGS and (found.expected or "input" in path.name.lower()):
            yield found._replace(is_required=False)


def _is_near_the_top(inner: Path, top: Path) -> bool:
    """Whether a file is near the top and below no case. Others may be no cases at all."""
    folders = [top / folder for folder in inner.parent.parents]
    is_below_a_case = any((folder / "input.txt").exists() for folder in folders)
    return len(folders) <= NEAR_THE_TOP and not is_below_a_case


def _require_its_input(output: Path) -> None:
    if not output.with_name("input.txt").exists():
        raise JudgeError(f"{output.parent} has an output.txt but no input.txt")


def _case_name(inner: Path, top: Path) -> str:
    if inner.name != "input.txt":
        return str(inner.parent / inner.stem)
    return top.resolve().name if inner.parent == Path() else str(inner.parent)


def _has_a_usual_name(path: Path) -> bool:
    return path.name == "input.txt" or path.suffix in EXPECTED_ENDINGS


def _with_its_output(name: str, path: Path, top: Path | None = None) -> CaseFiles:
    answer = next(filter(Path.is_file, _answer_paths(path, top)), None)
    return CaseFiles(name, path, answer, path, answer)


def _answer_paths(path: Path, top: Path | None = None) -> list[Path]:
    """Where an answer may be: beside its input, or under `top` with `output` for `input`."""
    if path.suffix in EXPECTED_ENDINGS:
        names = [path.stem + ending for ending in EXPECTED_ENDINGS[path.suffix]]
        names += map(_as_output, names[:])
    elif path.suffix not in BY_EXTENSION:
        names = [_as_output(path.name)]
    else:
        return []
    folders = [path.parent]
    if top:
        parts = path.parent.relative_to(top).parts
        renamed = (_as_output(x) if x.lower() in ("input", "inputs") else x for x in parts)
        folders.append(top.joinpath(*renamed))
    paths = dict.fromkeys(folder / name for folder in folders for name in names)
    return [each for each in paths if each != path]


def _as_output(name: str) -> str:
    return name.replace("input", "output").replace("Input", "Output").replace("INPUT", "OUTPUT")


def _listed(folder: Path) -> list[Path]:
    """A folder's entries in numeric order, without hidden ones."""
    names = [name for name in os.listdir(folder) if not name.startswith(".")]
    names.sort(key=lambda name: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name))
    return [folder / name for name in names]
