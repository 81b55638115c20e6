"""Finds inputs on disk, each with its expected output if it has one."""

from __future__ import annotations

import codecs
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from harness.encoding import first_bad_byte, utf8_blocks, utf16_encoding
from harness.errors import JudgeError
from harness.model.case import CaseFiles

# Beside NAME.ans, a NAME.out is what some program printed.
EXPECTED_ENDINGS = {".in": (".ans", ".out"), ".input": (".output",)}
DEEPEST_FOLDER = 2
MAX_VALIDATED_BYTES = 4 << 20


def no_expected_output(files: CaseFiles) -> str:
    wanted = " or ".join(path.name for path in _answer_paths(files.given))
    named = f" ({wanted})" if wanted else ""
    return f"{files.given} has no expected output{named}"


def find(path: Path) -> list[CaseFiles]:
    if path.is_file():
        is_plain = path.name == "input.txt"
        return [_with_its_output(path.resolve().parent.name if is_plain else path.stem, path)]
    if not path.is_dir():
        raise JudgeError(f"{path} is not a folder of cases, or an input file")
    found = list(_cases_in(path, ()))
    if not found:
        raise JudgeError(
            f"{path} holds no cases: input.txt with output.txt, NAME.in with NAME.out or "
            "NAME.ans, or NAME.input with NAME.output"
        )
    return found


def find_beside(program: Path) -> list[CaseFiles]:
    paths = _listed(program.parent) if os.access(program.parent, os.R_OK) else []
    inputs = (path for path in paths if path.name == "input.txt" or path.suffix in EXPECTED_ENDINGS)
    return [_with_its_output(path.name, path) for path in inputs if not path.is_dir()]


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
                    f"{files.expected}: byte {offset + 1} is not UTF-8; save it as such"
                )
    if plain != files:
        note(f"case {files.name} is read as plain UTF-8; save it so for dredd")
    return plain


def new_file(scratch: Path) -> Path:
    descriptor, path = tempfile.mkstemp(dir=scratch)
    os.close(descriptor)
    return Path(path)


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


def _cases_in(folder: Path, trail: tuple[str, ...]) -> Iterator[CaseFiles]:
    is_case = (folder / "input.txt").exists()
    if is_case:
        yield _with_its_output("/".join(trail) or folder.resolve().name, folder / "input.txt")
    elif trail and (folder / "output.txt").exists():
        raise JudgeError(f"{folder} has an output.txt but no input.txt")
    for path in _listed(folder):
        if path.is_dir():
            if not is_case and len(trail) < DEEPEST_FOLDER:
                yield from _cases_in(path, (*trail, path.name))
        elif path.suffix in EXPECTED_ENDINGS:
            yield _with_its_output("/".join((*trail, path.stem)), path)


def _with_its_output(name: str, path: Path) -> CaseFiles:
    return CaseFiles(name, path, path, next(filter(Path.is_file, _answer_paths(path)), None))


def _answer_paths(path: Path) -> list[Path]:
    if path.suffix in EXPECTED_ENDINGS:
        return [path.with_suffix(ending) for ending in EXPECTED_ENDINGS[path.suffix]]
    return [path.with_name(path.name.replace("input", "output"))] if "input" in path.name else []


def _listed(folder: Path) -> list[Path]:
    """In numeric order, and without hidden files."""
    names = [name for name in os.listdir(folder) if not name.startswith(".")]
    names.sort(key=lambda name: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name))
    return [folder / name for name in names]
