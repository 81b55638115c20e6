"""A rough reading of Python and of the languages with braces: tokens, brackets and statements.

It only suggests edits, and each is then run, so a misreading costs time and nothing else.
"""

from __future__ import annotations

import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

COMMON = r"""
    | (?P<number>\.?\d(?:[eE][-+]|[\w.])*)
    | (?P<name>[^\W\d]\w*)
    | (?P<symbol><<=?|>>=?|\*\*|//=?|\+\+|--|&&|\|\||[-=]>|::|[-+*/%&|^<>=!]=|\S)
"""
QUOTED = r""" "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' """
PYTHON = rf"""(?xs) (?P<skip>\#[^\n]*|\\\n)
    | (?P<string>[rRbBfF]{{0,2}}(?:\"\"\".*?\"\"\"|'''.*?'''|{QUOTED})) {COMMON}"""
BRACES = rf"""(?xs) (?P<skip>//[^\n]*|/\*.*?\*/) | (?P<directive>\#(?:\\\r?\n|[^\n])*)
    | (?P<string>{QUOTED}) {COMMON}"""
TYPES = frozenset(
    re.findall(r"\w+", "int long short char float double bool boolean unsigned signed void auto")
)
KEYWORDS = TYPES.union(
    re.findall(
        r"\w+",
        "if else for while do switch case default break continue return new const static final "
        "struct class enum union typedef using namespace public private import try catch throws "
        "var true false null sizeof std cin cout endl this",
    )
)


class Token(NamedTuple):
    kind: str  # string, number, name, keyword or symbol
    text: str
    start: int
    end: int


class Statement:
    """Its tokens are `first` to `last`. One with a body has its header up to `head`."""

    def __init__(self, first: int, parent: Statement | None) -> None:
        self.first = self.head = self.last = first
        self.parent = parent
        self.body: list[Statement] = []
        self.is_bare = False  # its body has no braces, or in Python is on the header's line

    def walk(self) -> Iterator[Statement]:
        for child in self.body:
            yield child
            yield from child.walk()


class Code:
    def __init__(self, text: str, *, is_python: bool) -> None:
        self.text, self.is_python = text, is_python
        keywords = set(keyword.kwlist) if is_python else KEYWORDS
        found = list(re.finditer(PYTHON if is_python else BRACES, text))
        self.directives = [each.span() for each in found if each.lastgroup == "directive"]
        self.tokens = [
            Token("keyword" if each[0] in keywords else str(each.lastgroup), each[0], *each.span())
            for each in found
            if each.lastgroup not in ("skip", "directive")
        ]
        self.partner: dict[int, int] = {}  # of each bracket
        self.opening: list[int] = []  # for each token, the bracket that it is in, or -1
        stack = [-1]
        for index, token in enumerate(self.tokens):
            if token.text in (")", "]", "}") and len(stack) > 1:
                self.partner[index], self.partner[stack[-1]] = stack[-1], index
                stack.pop()
            self.opening.append(stack[-1])
            if token.text in ("(", "[", "{"):
                stack.append(index)
        self.root = Statement(0, None)
        self.root.last = len(self.tokens) - 1
        (self._read_python if is_python else self._read_block)(self.root, 0, len(self.tokens))
        # The innermost statement that each token belongs to.
        self.statement_at = [self.root] * len(self.tokens)
        for each in self.root.walk():
            self.statement_at[each.first : each.last + 1] = [each] * (each.last + 1 - each.first)

    def __getitem__(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def kind(self, index: int) -> str:
        return self.tokens[index].kind if 0 <= index < len(self.tokens) else ""

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.tokens[first].start, self.tokens[last].end

    def source(self, first: int, last: int) -> str:
        return self.text[slice(*self.span(first, last))]

    def indent(self, index: int) -> str:
        start = self.tokens[index].start
        return re.sub(r"\S.*", "", self.text[self.text.rfind("\n", 0, start) + 1 : start])

    def operand_end(self, index: int) -> int:
        """The last token of a value such as `a.b(c)[d]`."""
        index = self.partner.get(index, index) if self[index] in ("(", "[") else index
        while self.statement_at[index].head != index:
            if self[index + 1] in ("(", "[") and index + 1 in self.partner:
                index = self.partner[index + 1]
            elif self[index + 1] in (".", "->", "::") and self[index + 2]:
                index += 2
            else:
                break
        return index

    def _after(self, index: int) -> int:
        """Steps over a token, or over a pair of brackets."""
        return max(index, self.partner.get(index, index)) + 1

    def _read_block(self, parent: Statement, index: int, end: int) -> None:
        while index < end:
            index = self._read_statement(parent, index, end)

    def _read_statement(self, parent: Statement, index: int, end: int) -> int:
        """An `else` is read as a statement of its own."""
        statement = Statement(index, parent)
        parent.body.append(statement)
        index += self[index] == "else" and self[index + 1] == "if"
        if self[index] in ("if", "for", "while", "switch"):
            index = self._after(index + 1)
        elif self[index] in ("else", "do"):
            index += 1
        else:
            is_value = False  # braces after `=` hold values, not statements
            while index < end - 1 and self[index] != ";" and (is_value or self[index] != "{"):
                is_value = is_value or self[index] in ("=", "return", "enum")
                index = self._after(index)
            if self[index] != "{" or is_value:
                statement.head = statement.last = min(index, end - 1)
                return index + 1
        statement.head = min(max(statement.first, index - 1), end - 1)
        if self[index] == "{" and index in self.partner:
            self._read_block(statement, index + 1, self.partner[index])
            index = self._after(index)
        elif self[index] == "{":  # it is never closed
            index += 1
        elif index < end:
            statement.is_bare, index = True, self._read_statement(statement, index, end)
        statement.last = min(index, end) - 1
        return index

    def _read_python(self, parent: Statement, index: int, end: int) -> int:
        depth = len(self.indent(index)) if index < end else 0
        while index < end and len(self.indent(index)) >= depth:
            statement = Statement(index, parent)
            parent.body.append(statement)
            index, colon = self._after(index), None
            while index < end and not self._starts_a_line(index):
                if self[index] == ":" and colon is None and self.kind(statement.first) == "keyword":
                    colon = index
                index = self._after(index)
            statement.head = colon or index - 1
            if colon == index - 1:
                index = self._read_python(statement, index, end)
            elif colon:
                statement.is_bare, statement.body = True, [Statement(colon + 1, statement)]
                statement.body[0].head = statement.body[0].last = index - 1
            statement.last = index - 1
        return index

    def _starts_a_line(self, index: int) -> bool:
        gap = self.text[self.tokens[index - 1].end : self.tokens[index].start]
        return "\n" in gap.replace("\\\n", "")
