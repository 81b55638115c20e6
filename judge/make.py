#!/usr/bin/env python3
"""Does the work of the Makefile's check, submit, install and uninstall. It is no command.

What was typed arrives in the environment, so that no shell and no make expands it.
"""

import harness  # noqa: F401  (first, for an old Python and an early Ctrl-C)

# isort: split
import os
import re
import shlex
import sys
from pathlib import Path

from harness.check.sources import looks_like_a_source, programs_in
from harness.cli import install
from harness.cli.script import run_script
from harness.errors import JudgeError
from harness.languages.languages import BY_EXTENSION
from harness.paths import PROJECT, user_path

# For each target, the variables that become its flags.
FLAGS = {
    "check": {
        "SAMPLE": "--sample",
        "FIXTURES": "--fixtures",
        "PROBLEM": "--problem",
        "REFERENCE": "--reference",
        "GENERATOR": "--generator",
    },
    "submit": {"HEADER": "--header"},
}
OWN_VARIABLES = ("SRC", "URL", "PYTHON", "PREFIX", "DREDD_URL", *FLAGS["check"], *FLAGS["submit"])
PATHS = ("SRC", "FIXTURES", "REFERENCE", "GENERATOR")
LIKE_SRC = ("SRC", "SOURCE", "FILE", "PROGRAM", "PROG")


def main() -> int:
    target = sys.argv[1]
    # make -C has changed the folder, but not this.
    caller = os.environ.get("MAKE_CALLER", "")
    if os.path.isdir(caller):
        os.chdir(caller)
    if target in FLAGS:
        refuse_stray_words(target)
        refuse_misspellings(target)
        os.execv(
            sys.executable,
            [sys.executable, str(PROJECT / "judge" / f"{target}.py"), *words(target)],
        )
    (install.install if target == "install" else install.uninstall)(prefix(target))
    return 0


def prefix(target: str) -> Path:
    """The folder to install under. `prefix=` and `DESTDIR=` are usual in other Makefiles."""
    typed = os.environ.get("MAKE_VARIABLES", "").split()
    places = [name for name in typed if re.search("(?i)pref|dir", name)]
    for name in places + os.environ.get("MAKE_WORDS", "").split():
        if name not in ("PREFIX", "prefix", "DESTDIR", "TMPDIR"):
            raise JudgeError(f"{name} is not read here: write `make {target} PREFIX=FOLDER`")
    given = {os.environ[name] for name in ("PREFIX", "prefix") if name in typed}
    if len(given) > 1:
        raise JudgeError("PREFIX and prefix differ: give only one")
    folder = user_path(next(iter(given), os.environ.get("PREFIX")) or "~/.local").absolute()
    staging = os.environ.get("DESTDIR")
    return user_path(staging).absolute() / folder.relative_to("/") if staging else folder


def words(target: str) -> list[str]:
    given = {name: os.environ[name] for name in OWN_VARIABLES if os.environ.get(name)}
    for name in given.keys() & PATHS:
        given[name] = located(given[name])
    flags = [f"{flag}={given[name]}" for name, flag in FLAGS[target].items() if name in given]
    operands = ("URL", "SRC") if target == "submit" else ("SRC",)
    return flags + [given[name] for name in operands if name in given]


def located(text: str) -> str:
    """A path from where the user stands, or else from the checkout."""
    if not os.path.lexists(user_path(text)) and os.path.lexists(PROJECT / text):
        return str(PROJECT / text)
    return f"./{text}" if text.startswith("-") else text


def refuse_stray_words(target: str) -> None:
    """Refuses a word that make would pass over, so that another file is graded or sent."""
    for word in os.environ.get("MAKE_WORDS", "").split():
        if target == "submit" and "://" not in word and not looks_like_a_source(located(word)):
            raise JudgeError("a word is no target: put a header in quotes, as HEADER='NAME: VALUE'")
        name = "SRC"
        if "://" in word:
            name = "URL" if target == "submit" else "SAMPLE"
        raise JudgeError(f"`{word}` is no target: write `make {target} {name}={shlex.quote(word)}`")


def refuse_misspellings(target: str) -> None:
    typed = os.environ.get("MAKE_VARIABLES", "").split()
    unread = [name for name in typed if name not in OWN_VARIABLES]
    if not os.environ.get("SRC"):
        unread += [name for name in os.environ if name.upper() in LIKE_SRC]
        if target == "check":
            unread.append("URL")
    for name in unread:
        value = os.environ.get(name, "")
        right = "SRC" if names_a_source(name, value) else name.upper()
        if value and right != name and right in OWN_VARIABLES:
            shown = "..." if right == "HEADER" else shlex.quote(value)
            raise JudgeError(f"{name} is not read here: write `make {target} {right}={shown}`")


def names_a_source(name: str, value: str) -> bool:
    path = user_path(located(value))
    holds_another_path = name.upper() in ("TMPDIR", "HOME", "HEADER", "SAMPLE", *PATHS[1:])
    if not value or "://" in value or holds_another_path:
        return False
    return path.suffix in BY_EXTENSION or (os.path.isdir(path) and bool(programs_in(Path(path))))


if __name__ == "__main__":
    run_script(main, "make")
