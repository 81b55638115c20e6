"""Brings out the code inside an f-string's braces and in a `#define`'s body.

The result is as long as the source, and that code stays at its offsets. So an edit that is made
for the result fits the source too.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from explain.edits.edit import Splice
from explain.source.statements import Code

F_STRING = r"(?i)r?fr?['\"]"
# A doubled brace is text. A field's code ends at its format, as in `{x:3}`, `{x!r}` or `{x=}`.
FIELD = r"\{\{|\{((?:\([^{}]*?\)|\[[^{}]*?\]|[!=<>]=|[^{}:!=])+)"
DEFINE = r"(?s)#\s*define\s+(?P<name>\w+(?P<parameters>\([^()]*\))?)\s(?P<body>.*?)(?://.*)?"


class Exposed(NamedTuple):
    text: str
    spans: list[tuple[int, int]]  # These hold the code that was brought out.

    def covers(self, splice: Splice) -> bool:
        return any(start <= splice.start and splice.end <= end for start, end in self.spans)


def exposed(code: Code) -> Exposed:
    characters, spans = [*code.text, " "], []
    find = _f_strings if code.is_python else _macros
    for start, replacement, inner in find(code):
        characters[start : start + len(replacement)] = replacement
        spans += inner
    return Exposed("".join(characters), spans)


def _f_strings(code: Code) -> Iterator[tuple[int, str, list[tuple[int, int]]]]:
    """`f"{a} and {b}"` becomes `(  a,      b,)`."""
    for kind, text, start, _ in code.tokens:
        if kind != "string" or not re.match(F_STRING, text):
            continue
        characters = ["(", *" " * (len(text) - 2), ")"]
        fields = [field.span(1) for field in re.finditer(FIELD, text[:-2]) if field[1]]
        for first, end in fields:
            characters[first : end + 1] = text[first:end] + ","
        yield start, "".join(characters), [(start + first, start + end) for first, end in fields]


def _macros(code: Code) -> Iterator[tuple[int, str, list[tuple[int, int]]]]:
    """`#define N 9` becomes `N=9;`, and `#define F(x) x+1` becomes `F(x){x+1}`."""
    for start, end in code.directives:
        if define := re.fullmatch(DEFINE, code.text[start:end]):
            opening, closing = ("{", "}") if define["parameters"] else ("=", ";")
            body = re.sub(r"\\(?=\r?\n)|#", " ", define["body"])
            text = f"{' ' * define.start('name')}{define['name']}{opening}{body}"
            span = start + define.start("body"), start + define.end("body")
            yield start, text.ljust(end - start) + closing, [span]
