"""Finds inputs on disk, each with its expected output if it has one."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness.errors import JudgeError
from harness.languages.languages import BY_EXTENSION
from harness.model.case import NAMINGS, CaseFiles, read_start

INPUT_ENDINGS = (".in", ".input")
ANSWER_ENDINGS = (".ans", ".expected", ".exp")  # These come before `.out`.
DATA_ENDING = r"(?i)|\.(?:\d+|txt|text|data?|[ct]sv|json|(?:in|out)(?:put)?|ans|exp|expected)"
# A digit, a sign or a change of case ends a word.
WORD = r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+"
IN_OR_OUT = r"(?i)(?:std)?(?:in|out)|(?:in|out)puts?"
# These are backups, Windows's notes on a download, and templates for a build.
JUNK = (
    r"(?i).*(?:[~#]|\WZone\.Identifier|\.(?:bak|old|orig|save|swp|tmp))"
    r"|(?:makefile|manifest|requirements.*)\.in"
)
EXECUTABLES = (b"\x7fELF", b"\xcf\xfa\xed\xfe")
ARCHIVES = (".zip", ".tar", ".tgz", ".gz")
NOT_DATA = (
    *BY_EXTENSION,
    *ARCHIVES,
    *(".h", ".hpp", ".o", ".class", ".pyc", ".yaml", ".yml", ".md", ".tex", ".pdf", ".html"),
    *(".png", ".jpg", ".svg", ".desc", ".hint", ".interaction"),
)
CASE_WORDS = "in|out|ans|inputs?|outputs?|answers?|expected|tests?|cases?|samples?"
LIKE_A_CASE = rf"(?i)(?<![a-z])(?:{CASE_WORDS})(?![a-z])"
# In a Kattis package, these hold files that are named like cases, but are none.
KATTIS_EXTRAS = r"(?:invalid_\w+|\w+_(?:validators?|visualizer)|attachments|\w*statement)/"
TIMEOUT = "timeout"
MAX_FILES = 100_000


class FoundCases(NamedTuple):
    cases: list[CaseFiles]
    others: list[Path]  # These belong to no case.
    lost_cases: tuple[Path, ...] = ()  # Of those, these are named like a part of one.


def find(path: Path) -> FoundCases:
    if path.suffix.lower() in ARCHIVES and path.is_file():
        raise JudgeError(f"{path} is an archive: unpack it, and give its folder")
    if path.is_file():
        name = path.resolve().parent.name if path.name == "input.txt" else path.stem
        answer = _answers_among(_alike(path)).get(path)
        return FoundCases([_case(name, path, answer, path.parent)], [])
    if not path.is_dir():
        raise JudgeError(f"{path} is not a folder of cases, or an input file")
    found = _find_under(path)
    if not found.cases:
        archives = [file for file in found.others if file.suffix in ARCHIVES]
        advice = f"{archives[0]} is an archive: unpack it" if archives else f"a case is {NAMINGS}"
        raise JudgeError(f"{path} holds no cases: {advice}")
    return found


def find_beside(folder: Path) -> FoundCases:
    """The cases in a program's folder. Of the other files, only those with a likely name count."""
    paths = _listed(folder) if os.access(folder, os.R_OK) else []
    files = [path for path in paths if not path.is_dir()]
    answers = _answers_among(files)
    inputs = [path for path in files if path in answers or has_a_usual_name(path)]
    cases = [_case(path.name, path, answers.get(path), None) for path in inputs]
    likely = [path for path in paths if re.search(LIKE_A_CASE, path.name)]
    return FoundCases(cases, _outside(cases, likely))


def has_a_usual_name(path: Path) -> bool:
    return path.name.lower() in ("input", "input.txt") or path.suffix.lower() in INPUT_ENDINGS


def _find_under(top: Path) -> FoundCases:
    everything = _files_under(top)
    files = [x for x in everything if not re.search(KATTIS_EXTRAS, str(x.relative_to(top)))]
    answers = _answers_among(files)
    taken = set(answers.values())
    cases = [
        _case(_case_name(path, top), path, answers.get(path), top)
        for path in files
        if path in answers or (_looks_like_an_input(path) and path not in taken)
    ]
    others = _outside(cases, [path for path in everything if path.name != TIMEOUT])
    # Beside NAME.ans, a NAME.out is what some program printed.
    printed = {path.with_suffix(".out") for path in taken}
    lost = [x for x in _outside(cases, files) if x not in printed and _is_like_a_case(x, top)]
    return FoundCases(cases, others, tuple(lost))


def _looks_like_an_input(path: Path) -> bool:
    has_the_word = "input" in path.name.lower() and path.suffix in ("", ".txt", ".dat")
    return has_the_word or has_a_usual_name(path)


def _is_like_a_case(path: Path, top: Path) -> bool:
    if path.suffix.lower() in NOT_DATA or path.name == TIMEOUT:
        return False
    folders = path.relative_to(top).parent.parts
    is_in_their_folder = any(re.fullmatch(r"(?i)(?:in|out)(?:puts?)?", x) for x in folders)
    return is_in_their_folder or bool(re.search(LIKE_A_CASE, path.name))


def _answers_among(files: list[Path]) -> dict[Path, Path]:
    """The answer of each input that has one. The most similar names are paired first."""
    keys: tuple[Callable[[Path], object], ...] = (
        lambda path: (path.parent, _with_last_word_as_input(path.name)),
        lambda path: (path.parent, _as_input(path.name)),
        lambda path: _as_input(str(path)),
    )
    unpaired = [path for path in files if re.fullmatch(DATA_ENDING, path.suffix)]
    answers: dict[Path, Path] = {}
    for key in keys:
        answers.update(_matched(unpaired, key))
        paired = {*answers, *answers.values()}
        unpaired = [path for path in unpaired if path not in paired]
    return answers


def _matched(files: list[Path], key: Callable[[Path], object]) -> dict[Path, Path]:
    groups: dict[object, list[Path]] = defaultdict(list)
    for path in files:
        groups[key(path)].append(path)
    answers = {}
    for group in groups.values():
        given, *rest = sorted(group, key=_answer_rank)
        if rest and _answer_rank(rest[-1]) > _answer_rank(given) and rest[-1].is_file():
            answers[given] = rest[-1]
    return answers


def _as_input(name: str) -> str:
    """What an input and its answer have in common. Only whole words change."""

    def for_the_input(word: re.Match[str]) -> str:
        text = word[0].lower()
        return text.replace("out", "in") if re.fullmatch(IN_OR_OUT, text) else text

    stem, ending = os.path.splitext(name)
    return re.sub(WORD, for_the_input, f"{stem}.in" if ending.lower() in ANSWER_ENDINGS else name)


def _with_last_word_as_input(name: str) -> str:
    """The name with only its last `out` changed, so `out-degree.out` gives `out-degree.in`."""
    stem, ending = os.path.splitext(name)
    if ending.lower() in ANSWER_ENDINGS:
        return f"{stem}.in"
    words = (word for word in re.finditer(WORD, name) if re.fullmatch(IN_OR_OUT, word[0]))
    start = max((word.start() for word in words), default=len(name))
    return name[:start] + _as_input(name[start:])


def _answer_rank(path: Path) -> tuple[bool, int]:
    return path.suffix.lower() in ANSWER_ENDINGS, str(path).lower().count("out")


def _alike(path: Path) -> list[Path]:
    """The paths that differ from this one only as an answer's may from its input's."""
    if not path.name:
        return [path]
    folders = [folder for folder in _alike(path.parent) if folder.is_dir()]
    if "in" not in path.name.lower() or not os.access(path.parent, os.R_OK):
        return [folder / path.name for folder in folders]
    entries = [entry for folder in folders for entry in sorted(folder.iterdir())]
    return [entry for entry in entries if _as_input(entry.name) == _as_input(path.name)]


def _case(name: str, given: Path, answer: Path | None, top: Path | None) -> CaseFiles:
    limit_file = _limit_file(given.parent, top) if top else None
    return CaseFiles(name, given, answer, given, answer, limit_file)


def _limit_file(folder: Path, top: Path) -> Path | None:
    """The nearest file that holds a time limit, as in a problem's folder on dredd."""
    if os.path.isfile(folder / TIMEOUT):
        return folder / TIMEOUT
    return None if folder == top else _limit_file(folder.parent, top)


def _case_name(path: Path, top: Path) -> str:
    inner = path.relative_to(top)
    if inner.name != "input.txt":
        return str(inner.parent / inner.stem)
    return top.resolve().name if inner.parent == Path() else str(inner.parent)


def _outside(cases: list[CaseFiles], paths: list[Path]) -> list[Path]:
    """The paths that are neither a part of a case nor a program."""
    used = {path for files in cases for path in (files.given_input, files.given_answer)}
    return [path for path in paths if path not in used and path.suffix not in BY_EXTENSION]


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


def _listed(folder: Path) -> list[Path]:
    """A folder's entries in numeric order, without hidden ones and junk."""
    names = [name for name in os.listdir(folder) if not name.startswith(".")]
    names.sort(key=lambda name: re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name))
    return [folder / name for name in names if not _is_junk(folder / name)]


def _is_junk(path: Path) -> bool:
    if path.name in ("a.out", "program.out") and path.is_file():  # A compiler may have made it.
        return read_start(path, 4) in EXECUTABLES
    return bool(re.fullmatch(JUNK, path.name))
