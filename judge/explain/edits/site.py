"""A token at which edits are looked for, with its surroundings and what the output got wrong."""

from __future__ import annotations

import difflib
import re
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from explain.edits import names
from explain.edits.edit import Edit, replacing
from explain.languages import Mutation
from explain.source.statements import Code, Statement
from harness.text import common_length

WINDOW = 300
PIECE = r"(?s)\d+|."
HEADERS = ("import", "from", "using", "package", "def", "class")
AFTER_A_TARGET = ("=", "+=", "-=", "++", "--", "in")


class TextDiff:
    def __init__(self, printed: str, expected: str) -> None:
        start = printed.rfind("\n", 0, max(0, common_length(printed, expected) - 1)) + 1
        self.printed = printed[start : start + WINDOW]
        self.expected = expected[start : start + WINDOW]
        self.missing_digit = _last_digit(self.expected, self.printed)
        self.extra_digit = _last_digit(self.printed, self.expected)
        self._added: dict[int, str] = {}
        self._removed: set[int] = set()
        old, new = re.findall(PIECE, self.printed), re.findall(PIECE, self.expected)
        offsets = [0, *accumulate(map(len, old))]
        matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
        for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            if change != "equal":
                added = "".join(new[new_start:new_end])
                # A number is computed, so it is never pasted into a string.
                self._added[offsets[old_start]] = re.sub(r"-?\d[\d.]*", "", added)
                self._removed.update(range(offsets[old_start], offsets[old_end]))

    def fixed(self, start: int, end: int, at_start: bool, at_end: bool) -> str:
        """A part of what was printed, with the changes in it and perhaps those at its ends."""
        text = ""
        for at in range(start, end):
            if at > start or at_start:
                text += self._added.get(at, "")
            if at not in self._removed:
                text += self.printed[at]
        if at_end:
            text += self._added.get(end, "")
        return text


def _last_digit(output: str, other: str) -> str:
    """The last digit of the first number that the other output lacks."""
    lacking = (word for word in output.split() if word.isdigit() and word not in other.split())
    return next(lacking, "")[-1:]


class Value(NamedTuple):
    """Something that is read, such as `a.b(c)[d]`."""

    last: int
    text: str
    start: int
    end: int
    next_token: str


class Literal(NamedTuple):
    """What stands between a string's quotes."""

    text: str
    start: int
    end: int
    is_one_character: bool


class Site:
    def __init__(
        self, code: Code, index: int, language: Mutation, differences: list[TextDiff]
    ) -> None:
        self.code, self.index, self.language, self.differences = code, index, language, differences
        self.kind, self.text, self.start, self.end = code.tokens[index]
        self.before, self.after = code[index - 1], code[index + 1]
        self.around = code.statement_at[index]
        # This is the statement that starts at this token, if one does.
        self.statement: Statement | None = self.around if self.around.first == index else None

    def becomes(self, cost: float, text: str) -> Edit:
        return replacing(cost, self.start, self.end, text)

    @property
    def is_in_a_header(self) -> bool:
        return self.code[self.around.first] in HEADERS

    @cached_property
    def is_declared(self) -> bool:
        return self.index in self.code.declared_names

    @cached_property
    def is_used_variable(self) -> bool:
        return not self.is_declared and names.is_variable(self.code, self.index)

    @property
    def integer(self) -> int | None:
        is_plain = self.text.isascii() and self.text.isdigit() and len(self.text) < 19
        return int(self.text) if is_plain else None

    @cached_property
    def literal(self) -> Literal | None:
        if self.kind != "string":
            return None
        quote = self.text[-1]
        start, end = self.start + self.text.index(quote) + 1, self.end - 1
        is_one_character = quote == "'" and not self.code.is_python
        return Literal(self.code.text[start:end], start, end, is_one_character)

    @cached_property
    def value(self) -> Value | None:
        """The value that starts at this token, if one does."""
        if not self._can_start_a_value():
            return None
        code, last = self.code, self.code.operand_end(self.index)
        if code[last + 1] in AFTER_A_TARGET or self.before in ("&", ">>"):
            return None
        ends_its_line = code.is_python and last >= self.around.head
        next_token = ";" if ends_its_line else code[last + 1]
        return Value(last, code.source(self.index, last), *code.span(self.index, last), next_token)

    def _can_start_a_value(self) -> bool:
        if self.statement or self.is_declared or names.is_type(self.code, self.index):
            return False
        if self.text == "[":
            return self.code.is_python and self.before in ("(", "=", ",")
        return self.kind in ("name", "number") and self.before not in (".", "->", "::")
