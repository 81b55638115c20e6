"""The file names that dredd cannot take, or that break its runner."""

from __future__ import annotations

import re

from harness.dredd.languages import BY_EXTENSION, PYTHON_LIBRARY
from harness.model.source import Source
from harness.text import quoted

# dredd puts the name into a shell command, unquoted.
SHELL_CHARACTER = re.compile(r"""[ !"#$&'()*;<>?\[\\\]`{|}~]""")
KNOWN_SAFE = ("code", "test")


def plain_name(source: Source) -> str:
    return f"program{source.extension}" if source.extension in BY_EXTENSION else "program.EXT"


def usable_name(source: Source) -> str:
    """The name under which the judge builds a source."""
    return plain_name(source) if unusable(source.name) else source.name


def unusable(name: str) -> str | None:
    """What in `name` would break a command or a header, if anything."""
    if name.startswith("-"):
        return "a dash at its start"
    if match := SHELL_CHARACTER.search(name):
        return "a space" if match[0] == " " else f"the shell character {quoted(match[0])}"
    return None if name.isprintable() else "an unprintable character"


def refusal(source: Source) -> str | None:
    """Why dredd cannot take a file of this name, and the fix."""
    fault = unusable(source.name)
    if not fault and source.extension == ".rs" and "." in source.stem:
        fault = "a dot before `.rs`"
    return fault and (
        f"dredd cannot take the file name {quoted(source.name)}, which has {fault}: "
        f"rename it to `{plain_name(source)}`"
    )


def clash(source: Source) -> str | None:
    """How the name collides with dredd's own files, and the fix."""
    if source.name == "run.py":
        harm = "dredd's runner has that name and replaces it, so there is no verdict"
    elif (
        source.extension == ".py"
        and source.stem in PYTHON_LIBRARY
        and source.stem not in KNOWN_SAFE
    ):
        harm = (
            "it hides Python's module of that name, and if dredd's runner imports that module, "
            "as it does `json` and `string`, there is no verdict"
        )
    elif is_overwritten(source):
        harm = f"dredd writes its own file `{source.stem}` over the build, for an Execution Error"
    else:
        return None
    return f"Rename {quoted(source.name)} to `{plain_name(source)}`: {harm}"


def is_overwritten(source: Source) -> bool:
    """Whether its build has the name of a file of dredd's. Java's is NAME.class."""
    language = BY_EXTENSION.get(source.extension)
    if not language or language.name == "Java":
        return False
    return source.stem in ("stdout", "stderr") and language.run.endswith("NAME")
