"""Recognises an f-string that only Python 3.12 can read (PEP 701), and tells it from a typo."""

from __future__ import annotations

import ast
import re

STRING_START = r"""(?:\b([BFRUbfru]{1,2}))?('''|\"\"\"|['"])"""


class _MalformedError(Exception):
    """Python 3.12 cannot read it either."""


def newer_f_string(text: str, last_line: int) -> str:
    """What the first such f-string does, if it starts no later than this line."""
    scanner = _Scanner(text)
    try:
        while found := re.compile(f"#.*|{STRING_START}").search(text, scanner.at):
            if text.count("\n", 0, found.start()) >= last_line:
                break
            scanner.at = found.end()
            if found[2]:
                scanner.read_string(found[1] or "", found[2])
            if scanner.novelties:
                return scanner.novelties[0]
    except (_MalformedError, RecursionError):
        pass
    return ""


class _Scanner:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.novelties: list[str] = []

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.compile(pattern).match(self.text, self.at)
        self.at = found.end() if found else self.at
        return found

    def read_string(self, prefix: str, quote: str) -> None:
        """Reads from after the opening quote to after the closing one."""
        has_fields = "f" in prefix.lower()
        character = r"[\s\S]" if len(quote) == 3 else "."
        while not self.take(quote):
            if has_fields and self.take(r"\{(?!\{)"):
                self.read_field(quote)
            elif not self.take(rf"\\N\{{.*?\}}|\\[^{{]|\{{\{{|{character}"):
                raise _MalformedError

    def read_field(self, quote: str) -> None:
        """Reads from after the opening brace to after the closing one."""
        start, expression, depth = self.at, "", 0
        while depth or not (end := self.take(r"(?:=\s*)?(?:![rsa]\s*)?([:}])")):
            if string := self.take(STRING_START):
                self.read_string(string[1] or "", string[2])
                expression += '""'
            elif piece := self.take(r"#.*|[=!<>]=|[\s\S]"):
                depth += (piece[0] in "([{") - (piece[0] in ")]}")
                expression += piece[0]
            else:
                raise _MalformedError
        try:
            ast.parse(f"({expression},)")
        except (SyntaxError, ValueError):
            raise _MalformedError from None

        written = self.text[start : end.start()]
        if quote in written:
            self.novelties.append("reusing quotes inside an f-string")
        elif "\\" in written:
            self.novelties.append("a backslash between an f-string's braces")
        elif "#" in expression or ("\n" in written and len(quote) == 1):
            self.novelties.append("a line break between an f-string's braces")
        while end[1] == ":" and not self.take(r"\}"):  # The format can have fields of its own.
            if self.take(r"\{"):
                self.read_field(quote)
            elif self.take(quote) or not self.take("."):
                raise _MalformedError
