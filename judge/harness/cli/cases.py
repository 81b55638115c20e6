"""Finds cases: an input, and the output expected for it."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from harness.cli.script import PROJECT, JudgeError
from harness.encoding import first_bad_byte, utf8_blocks, utf16_encoding

OWN_FOLDERS = (PROJECT / "fixtures", PROJECT / "judge" / "expected")
EXAMPLE = PROJECT / "fixtures" / "example"
EXPECTED_ENDINGS = {".in": (".out", ".ans"), ".input": (".output",)}
DEEPEST_FOLDER = 2
LARGEST_VALIDATED = 4 << 20


class Case(NamedTuple):
    name: str
    input: Path
    expected: Path


def own_cases() -> list[Case]:
    """The course's example first, and then from small to large."""
    cases = [case for folder in OWN_FOLDERS for case in find(folder)]
    return sorted(cases, key=lambda c: (c.input.parent != EXAMPLE, c.expected.stat().st_size))


def find(folder: Path) -> list[Case]:
    if not folder.is_dir():
        raise JudgeError(f"{folder} is not a folder of cases")
    cases = list(_cases_in(folder, ()))
    if not cases:
        raise JudgeError(
            f"{folder} holds no cases: input.txt with output.txt, NAME.in with NAME.out or "
            "NAME.ans, or NAME.input with NAME.output"
        )
    return cases


def as_plain_utf8(case: Case, copies: Path) -> Case:
    """The case itself, or a copy without the UTF-16 or byte order mark that an editor gave it."""
    plain = case._replace(
        input=_plain_copy(case.input, copies / "input.txt"),
        expected=_plain_copy(case.expected, copies / "output.txt"),
    )
    if plain.expected.stat().st_size <= LARGEST_VALIDATED:
        with plain.expected.open("rb") as file:
            if (offset := first_bad_byte(file)) is not None:
                raise JudgeError(
                    f"{case.expected}: byte {offset + 1} is not UTF-8; save it as such"
                )
    return plain


def _plain_copy(path: Path, copy: Path) -> Path:
    with path.open("rb") as file:
        start = file.read(8)
        has_mark = start.startswith(codecs.BOM_UTF8)
        if not has_mark and not utf16_encoding(start):
            return path
        file.seek(len(codecs.BOM_UTF8) if has_mark else 0)
        copy.parent.mkdir(parents=True, exist_ok=True)
        with copy.open("wb") as plain:
            plain.writelines(utf8_blocks(file))
    return copy


def _cases_in(folder: Path, trail: tuple[str, ...]) -> Iterator[Case]:
    is_case = (folder / "input.txt").exists()
    if is_case:
        name = "/".join(trail) or folder.resolve().name
        yield _paired(name, folder / "input.txt", [folder / "output.txt"])
    elif trail and (folder / "output.txt").exists():
        raise JudgeError(f"{folder} has an output.txt but no input.txt")
    for path in sorted(folder.glob("[!.]*"), key=_in_numeric_order):
        if path.is_dir():
            if not is_case and len(trail) < DEEPEST_FOLDER:
                yield from _cases_in(path, (*trail, path.name))
        elif path.suffix in EXPECTED_ENDINGS:
            answers = [path.with_suffix(ending) for ending in EXPECTED_ENDINGS[path.suffix]]
            yield _paired("/".join((*trail, path.stem)), path, answers)


def _paired(name: str, question: Path, answers: list[Path]) -> Case:
    if not question.is_file():
        raise JudgeError(f"{question} is not a regular file")
    for answer in answers:
        if answer.is_file():
            return Case(name, question, answer)
    wanted = " or ".join(answer.name for answer in answers)
    raise JudgeError(f"{question} has no expected output ({wanted})")


def _in_numeric_order(path: Path) -> str:
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), path.name)
