"""The file names that dredd cannot take, or that break its runner."""

from __future__ import annotations

import re

from harness.languages.languages import BY_EXTENSION
from harness.model.language import Language
from harness.model.source import Source
from harness.text import quoted

# dredd puts the name into a shell command, unquoted.
SHELL_CHARACTER = re.compile(r"""[ !"#$&'()*;<>?\[\\\]`{|}~]""")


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
    flaw, language = unusable(source.name), BY_EXTENSION.get(source.extension)
    if not flaw and language and not language.allows_dots_in_a_stem and "." in source.stem:
        flaw = f"a dot before `{source.extension}`"
    return flaw and (
        f"dredd cannot take the file name {quoted(source.name)}, which has {flaw}: "
        f"rename it to `{plain_name(source)}`"
    )


def obstacle(source: Source) -> str | None:
    """Why dredd cannot grade a file of this name, and the fix."""
    if source.language:  # It is built in another way, so it is not meant for dredd.
        return None
    language = BY_EXTENSION.get(source.extension)
    if language and not language.is_on_dredd:
        return f"dredd has no {language.name} compiler: use another language"
    return refusal(source) or (_clash(source, language) if language else None)


def _clash(source: Source, language: Language) -> str | None:
    builds_its_name = language.run.endswith("NAME") and not language.build_suffix
    if source.stem in language.reserved_stems:
        harm = "dredd's runner needs a file of that name for itself"
    elif builds_its_name and source.stem in ("stdout", "stderr"):
        harm = f"dredd writes its own file `{source.stem}` over the build"
    else:
        return None
    return f"{harm}: rename {quoted(source.name)} to `{plain_name(source)}`"
