"""Reads a source as tokens and brackets: Python with `tokenize`, and other languages roughly.

The result only suggests changes, which are then built and run, so a mistake here costs only time.
"""

import contextlib
import io
import keyword
import re
import tokenize
import warnings
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from harness.text import line_of

NOT_CODE = r"""(?xs) (?P<skip>//[^\n]*|/\*.*?\*/) | (?P<directive>\#(?:\\\r?\n|[^\n])*)
    | (?P<string> "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' )
"""
BRACES = (
    NOT_CODE
    + r"""
    | (?P<number>\.?\d(?:[eE][-+]|[\w.])*)
    | (?P<name>[^\W\d]\w*)
    | (?P<symbol><<=?|>>=?|\*\*|\+\+|--|&&|\|\||[-=]>|::|[-+*/%&|^<>=!]=|\S)
"""
)
PYTHON_KINDS = {"NAME": "name", "NUMBER": "number", "STRING": "string", "OP": "symbol"}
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
    def __init__(self, text: str, *, is_python: bool, reads_macros: bool = False) -> None:
        self.text, self.is_python = text, is_python
        self.tokens: list[Token] = []
        self.directives: list[tuple[int, int]] = []  # These are the spans of lines like `#define`.
        self.partner: dict[int, int] = {}  # It leads from each bracket to the matching one.
        self.opening: list[int] = []  # For each token, it has the bracket around it, or -1.
        self.line_starts: set[int] = set()  # In Python, these tokens begin a statement's line.
        if is_python:
            self._read_python()
        else:
            self._read_braces(0, len(text), reads_macros=reads_macros)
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

    def line(self, index: int) -> int:
        return line_of(self.text, self.tokens[index].start)

    def _read_braces(self, start: int, end: int, *, reads_macros: bool) -> None:
        for found in re.compile(BRACES).finditer(self.text, start, end):
            kind = "keyword" if found[0] in KEYWORDS else str(found.lastgroup)
            if kind == "directive":
                self.directives.append(found.span())
                if reads_macros:
                    self._read_braces(found.start() + 1, found.end(), reads_macros=True)
            elif kind != "skip":
                self.tokens.append(Token(kind, found[0], *found.span()))

    def _read_python(self) -> None:
        for kind, start, end in _python_spans(self.text):
            text = self.text[start:end]
            if kind == "NEWLINE":
                self.line_starts.add(len(self.tokens))
            elif keyword.iskeyword(text):
                self.tokens.append(Token("keyword", text, start, end))
            elif kind in PYTHON_KINDS:
                self.tokens.append(Token(PYTHON_KINDS[kind], text, start, end))

    def _match_brackets(self) -> None:
        stack = [-1]
        for index, token in enumerate(self.tokens):
            if token.text in (")", "]", "}") and len(stack) > 1:
                opening = stack.pop()
                self.partner[index], self.partner[opening] = opening, index
            self.opening.append(stack[-1])
            if token.text in ("(", "[", "{"):
                stack.append(index)


def closing_brace(text: str, opening: int) -> int:
    """The offset of the brace that closes this one. It is much quicker than reading every token."""
    depth = 0
    for found in re.compile(NOT_CODE + "| [{}]").finditer(text, opening):
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            return found.start()
    return len(text)


def _python_spans(text: str) -> Iterator[tuple[str, int, int]]:
    """Each token's type and place, as far as the text is Python. An f-string is one string."""
    plain = text.removeprefix("\ufeff").encode(errors="replace").decode()
    lines = io.StringIO(plain, newline="\n").readlines()
    offsets = list(accumulate(map(len, lines), initial=len(text) - len(plain)))
    open_strings: list[int] = []
    with warnings.catch_warnings(), contextlib.suppress(tokenize.TokenError, SyntaxError):
        warnings.simplefilter("ignore")  # They are the program's to print.
        for token in tokenize.generate_tokens(iter(lines).__next__):
            kind = tokenize.tok_name[token.type]
            start, end = (offsets[row - 1] + column for row, column in (token.start, token.end))
            if kind.endswith("STRING_START"):
                open_strings.append(start)
            elif kind.endswith("STRING_END"):
                kind, start = "STRING", open_strings.pop()
            if not open_strings:
                yield kind, start, end
