"""A rough reading of a source as tokens and brackets, for Python and the languages with braces.

It only suggests changes, and each copy is then run, so a misreading costs time and nothing else.
"""

import keyword
import re
from typing import NamedTuple

COMMON = r"""
    | (?P<number>\.?\d(?:[eE][-+]|[\w.])*)
    | (?P<name>[^\W\d]\w*)
    | (?P<symbol><<=?|>>=?|\*\*|//=?|\+\+|--|&&|\|\||[-=]>|::|[-+*/%&|^<>=!]=|\S)
"""
QUOTED = r""" "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' """
PYTHON = rf"""(?xs) (?P<skip>\#[^\n]*|\\\r?\n)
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
    kind: str  # This is "string", "number", "name", "keyword" or "symbol".
    text: str
    start: int
    end: int


class Tokens:
    def __init__(self, text: str, *, is_python: bool) -> None:
        self.text, self.is_python = text, is_python
        self.tokens: list[Token] = []
        self.directives: list[tuple[int, int]] = []  # These are the spans of lines like `#define`.
        self.partner: dict[int, int] = {}  # It leads from each bracket to the matching one.
        self.opening: list[int] = []  # For each token, it has the bracket around it, or -1.
        self._read_tokens()
        self._match_brackets()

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

    def after(self, index: int) -> int:
        """Steps over a token, or over two brackets and all between them."""
        return max(index, self.partner.get(index, index)) + 1

    def arguments(self, opening: int) -> list[tuple[int, int]]:
        """The first and the last token of each argument, for the bracket that opens here."""
        closing = self.after(opening) - 1
        commas = [
            at for at in range(opening, closing) if self[at] == "," and self.opening[at] == opening
        ]
        ends = zip([opening, *commas], [*commas, closing])
        return [(before + 1, after - 1) for before, after in ends if after > before + 1]

    def starts_a_line(self, index: int) -> bool:
        gap = self.text[self.tokens[index - 1].end : self.tokens[index].start]
        return "\n" in re.sub(r"\\\r?\n", "", gap)

    def _read_tokens(self) -> None:
        keywords = set(keyword.kwlist) if self.is_python else KEYWORDS
        for found in re.finditer(PYTHON if self.is_python else BRACES, self.text):
            kind = "keyword" if found[0] in keywords else str(found.lastgroup)
            if kind == "directive":
                self.directives.append(found.span())
            elif kind != "skip":
                self.tokens.append(Token(kind, found[0], *found.span()))

    def _match_brackets(self) -> None:
        stack = [-1]
        for index, token in enumerate(self.tokens):
            if token.text in (")", "]", "}") and len(stack) > 1:
                opening = stack.pop()
                self.partner[index], self.partner[opening] = opening, index
            self.opening.append(stack[-1])
            if token.text in ("(", "[", "{"):
                stack.append(index)


def line_of(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1
