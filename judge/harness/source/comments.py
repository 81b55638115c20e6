"""Tells a source's code from its comments and strings, in each of dredd's languages."""

from __future__ import annotations

import re

from harness.model.source import Source

DOUBLE, SINGLE, BACK = (rf"{quote}(?:\\.|[^{quote}\\])*{quote}" for quote in "\"'`")
CHARACTER = r"'(?:\\.[^'\n]{0,9}|[^'\\\n])'"  # Where this is the form, a lone `'` opens nothing.
TRIPLE = r"(?:'''.*?'''|" r'""".*?""")'
SLASHES = r"//[^\n]*|/\*.*?\*/"
DOCSTRING = rf"^[ \t]*[rR]?{TRIPLE}"

# Each has the pattern of a comment, and that of a string, within which no comment starts.
LIKE_C = SLASHES, f"{DOUBLE}|{CHARACTER}"
SYNTAX = {
    ".py": (rf"#[^\n]*|{DOCSTRING}", f"{TRIPLE}|{DOUBLE}|{SINGLE}"),
    ".rb": (r"#[^\n]*|^=begin.*?^=end", f"{DOUBLE}|{SINGLE}"),
    ".sh": (r"(?<![^\s;])#[^\n]*", rf"{DOUBLE}|'[^']*'|\\."),
    ".hs": (r"--[^\n]*|\{-.*?-\}", f"{DOUBLE}|{CHARACTER}"),
    ".ml": (r"\(\*.*?\*\)", f"{DOUBLE}|{CHARACTER}"),
    **dict.fromkeys((".js", ".ts", ".go"), (SLASHES, f"{DOUBLE}|{SINGLE}|{BACK}")),
    **dict.fromkeys((".lisp", ".cl", ".scm"), (r";[^\n]*|#\|.*?\|#", rf"{DOUBLE}|#\\.")),
}


def code_of(source: Source) -> str:
    return without_comments(source.text, source.extension)


def strings_in(source: Source, code: str | None = None) -> list[str]:
    """What stands between the quotes of each string, in the source or in this part of its code."""
    code = code_of(source) if code is None else code
    if source.extension == ".sh":  # There, any word is a string.
        return [code]
    _, string = SYNTAX.get(source.extension, LIKE_C)
    return [found.strip("\"'`") for found in re.findall(f"(?s){string}", code)]


def without_comments(text: str, extension: str) -> str:
    """The text with spaces in place of its comments, so that nothing moves."""

    def blanked(found: re.Match[str]) -> str:
        return re.sub(".", " ", found[0]) if found["comment"] else found[0]

    comment, string = SYNTAX.get(extension, LIKE_C)
    return re.sub(f"(?ms)(?P<comment>{comment})|{string}", blanked, text)
