"""Finds the file to grade or send, and checks its name."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import NamedTuple

from harness.cli.script import PROJECT, JudgeError
from harness.dredd.languages import BY_EXTENSION
from harness.text import quoted

HELP = "a file, or a folder that holds program.* (default: the Rust bundle)"
LARGEST_SOURCE = 16 << 20
# dredd puts the name into a shell command, unquoted.
SHELL_CHARACTER = re.compile(r"""[ !"#$&'()*;<>?\[\\\]`{|}~]""")


class Source(NamedTuple):
    name: str
    content: bytes

    @property
    def extension(self) -> str:
        return Path(self.name).suffix

    @property
    def stem(self) -> str:
        return Path(self.name).stem

    @property
    def plain_name(self) -> str:
        return f"program{self.extension}" if self.extension in BY_EXTENSION else "program.EXT"


def load(argument: str | None) -> Source:
    """A file, a folder's one `program.*`, or with no argument the Rust bundle."""
    if argument is None:
        from harness.dredd.bundler import bundle  # most checks do without it

        return Source("program.rs", bundle(PROJECT / "src").encode())
    # zsh leaves the ~ in `make check SRC=~/program.c` as it is.
    path = Path(os.path.expanduser(argument) if argument.startswith("~/") else argument)
    if path.is_dir():
        path = _program_in(path)
    if path.exists() and not path.is_file():
        raise JudgeError(f"{path} is not a regular file")
    with path.open("rb") as file:
        content = file.read(LARGEST_SOURCE + 1)
    if len(content) > LARGEST_SOURCE:
        raise JudgeError(f"{path} is past the limit of {LARGEST_SOURCE >> 20} MiB for a source")
    return Source(path.name, content)


def unusable_name(name: str) -> str | None:
    """What in `name` would break a command or a header, if anything."""
    if name.startswith("-"):
        return "a dash at its start"
    if match := SHELL_CHARACTER.search(name):
        return "a space" if match[0] == " " else f"the shell character {quoted(match[0])}"
    return None if name.isprintable() else "an unprintable character"


def name_problem(source: Source) -> str | None:
    """Why dredd cannot take a file of this name, and the fix."""
    fault = unusable_name(source.name)
    if not fault and source.extension == ".rs" and "." in source.stem:
        fault = "a dot before `.rs`"
    if not fault:
        return None
    return (
        f"dredd cannot take the file name {quoted(source.name)}, which has {fault}: "
        f"rename it to `{source.plain_name}`"
    )


def _program_in(folder: Path) -> Path:
    named = sorted(path for path in folder.glob("program.*") if path.is_file())
    # program.o and program.cpp~ are leftovers, unless there is nothing else.
    found = [path for path in named if path.suffix in BY_EXTENSION] or named
    if not found:
        raise JudgeError(f"{folder} holds no program.* file")
    if len(found) > 1:
        names = ", ".join(path.name for path in found)
        raise JudgeError(f"{folder} holds several programs ({names}); name the one you mean")
    return found[0]
