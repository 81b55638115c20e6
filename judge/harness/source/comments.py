"""Tells a source's code from its comments and strings, in each of dredd's languages."""

from __future__ import annotations

import re

from harness.languages.languages import BY_EXTENSION, C
from harness.model.source import Source


def code_of(source: Source) -> str:
    return without_comments(source.text, source.extension)


def strings_in(source: Source, code: str | None = None) -> list[str]:
    """What stands between the quotes of each string, in the source or in this part of its code."""
    code = code_of(source) if code is None else code
    language = BY_EXTENSION.get(source.extension, C)
    if language.has_bare_strings:
        return [code]
    return [found.strip("\"'`") for found in re.findall(f"(?s){language.string}", code)]


def without_comments(text: str, extension: str) -> str:
    """The text with spaces in place of its comments, so that nothing moves."""

    def blanked(found: re.Match[str]) -> str:
        return re.sub(".", " ", found[0]) if found["comment"] else found[0]

    language = BY_EXTENSION.get(extension, C)
    return re.sub(f"(?ms)(?P<comment>{language.comment})|{language.string}", blanked, text)
