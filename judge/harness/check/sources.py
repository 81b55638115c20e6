"""Finds the file to grade or send."""

from __future__ import annotations

import contextlib
import os
import subprocess
from collections.abc import Callable
from pathlib import Path

from harness.dredd.bundler import bundle
from harness.errors import JudgeError
from harness.languages.languages import BY_EXTENSION
from harness.model.source import Source
from harness.paths import CRATE, PROJECT, user_path
from harness.text import first_few

HELP = "a file, or a folder that holds program.* (default: the one here, or in the branch's folder)"
MAX_SOURCE_BYTES = 16 << 20
MAX_FOLDERS_LISTED = 30
MAX_FILES_LISTED = 8

Chooser = Callable[[Path], Path]


def load(argument: str | None, choose: Chooser | None = None) -> Source:
    """The source that an argument names. `choose` finds the one in a folder."""
    path = nearby() if argument is None else user_path(argument)
    if argument is None and means_our_solver(path):
        return own_solver()
    if path.is_dir():
        path = (choose or _program_in)(path)
    if path.exists() and not path.is_file():
        raise JudgeError(f"{path} is not a regular file")
    with path.open("rb") as file:
        content = file.read(MAX_SOURCE_BYTES + 1)
    if len(content) > MAX_SOURCE_BYTES:
        raise JudgeError(
            f"{path} is past the limit of {MAX_SOURCE_BYTES >> 20} MiB for a source", "limit"
        )
    return Source(path.name, content, path)


def own_solver() -> Source:
    return Source("program.rs", bundle(CRATE).encode())


def only_source_in(folder: Path, helpers: list[Path]) -> Path:
    """The folder's program.*, or else its one source of any name, apart from the helpers."""
    excluded = {helper.resolve() for helper in helpers}
    found = [path for path in _sources_in(folder) if path.resolve() not in excluded]
    if programs_in(folder) or not found:
        return _program_in(folder)
    return _the_only(found, folder)


def programs_in(folder: Path) -> list[Path]:
    named = sorted(path for path in folder.glob("program.*") if not path.is_dir())
    # program.o and program.cpp~ are leftovers, unless there is nothing else.
    return [path for path in named if path.suffix in BY_EXTENSION] or named


def looks_like_a_source(word: str) -> bool:
    return Path(word).suffix in BY_EXTENSION or os.path.lexists(user_path(word))


def without_leftovers(arguments: list[str]) -> list[str]:
    """The arguments, without the program.o or program.py~ that `*/program.*` matches too."""

    def base(argument: str) -> Path:
        return Path(argument).parent / Path(argument).name.partition(".")[0]

    files = [argument for argument in arguments if not user_path(argument).is_dir()]
    known = {file for file in files if Path(file).suffix in BY_EXTENSION}
    bases = set(map(base, known))
    leftovers = {file for file in files if file not in known and base(file) in bases}
    return [argument for argument in arguments if argument not in leftovers]


def folder_of(argument: str) -> Path:
    path = user_path(argument)
    return path if os.path.isdir(path) else path.parent


def nearby() -> Path:
    """The folder that is meant when none is named: this one, or the git branch's."""
    here = Path()
    if programs_in(here):
        return here
    folders = sorted(folder for folder in here.glob("[!.]*") if _holds_a_program(folder))
    branch = _git_branch()
    is_the_projects_own = here.resolve() == PROJECT  # There, a branch may be named `docs`.
    if branch and (
        here / branch in folders or ((here / branch).is_dir() and not is_the_projects_own)
    ):
        return here / branch
    if folders:
        names = ", ".join(first_few([folder.name for folder in folders], MAX_FOLDERS_LISTED))
        why = f"the git branch, {branch}, names none" if branch else "no git branch names one"
        raise JudgeError(
            f"there is no program.* here. These folders hold one, and {why}, so name one: {names}",
            "no-program",
        )
    return here


def means_our_solver(folder: Path) -> bool:
    """Whether the folder is a part of the checkout, and holds nothing of the user's."""
    place = folder.resolve()
    if not (CRATE / "main.rs").is_file() or not place.is_relative_to(PROJECT):
        return False
    return place.is_relative_to(CRATE) or not (programs_in(folder) or _sources_in(folder))


def _sources_in(folder: Path) -> list[Path]:
    paths = sorted(folder.glob("[!.]*"))
    return [path for path in paths if path.suffix in BY_EXTENSION and not path.is_dir()]


def _holds_a_program(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        return folder.is_dir() and bool(programs_in(folder))
    return False


def _git_branch() -> str:
    """The branch's name. CI checks none out, and gives the name in a variable."""
    with contextlib.suppress(OSError):  # Git may be missing.
        command = ["git", "symbolic-ref", "--quiet", "--short", "HEAD"]
        found = subprocess.run(command, capture_output=True, text=True, errors="surrogateescape")
        if found.stdout.strip():
            return found.stdout.strip()
    return os.environ.get("GITHUB_HEAD_REF") or os.environ.get("CI_BUILD_REF_NAME", "")


def _program_in(folder: Path) -> Path:
    if found := programs_in(folder):
        return _the_only(found, folder)
    only = f", only {_names(others)}" if (others := _sources_in(folder)) else ""
    kind = "which-program" if others else "no-program"
    if folder == Path():
        raise JudgeError(f"there is no program.* in this folder{only}: name your source file", kind)
    raise JudgeError(f"{folder} holds no program.* file{only}", kind)


def _the_only(found: list[Path], folder: Path) -> Path:
    if len(found) > 1:
        place = "this folder" if folder == Path() else folder
        sentence = f"{place} holds several programs ({_names(found)}); name the one you mean"
        raise JudgeError(sentence, "which-program")
    return found[0]


def _names(paths: list[Path]) -> str:
    return ", ".join(first_few([path.name for path in paths], MAX_FILES_LISTED))
