"""Makes each output statement mark what it prints. printers.py reads the marks back.

A statement marks its line before its output, and line 0 after it. An argument that calls a
function is worked out under line 0 too, since that function may print in a way that has no mark.
The marks go through the statement's own stream, so that buffering cannot move them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from explain.source.tokens import Tokens

C_CALLS = r"v?f?printf|f?puts|f?putc|putchar(?:_unlocked)?|fwrite"
JAVA_CALLS = ("print", "println", "printf", "format", "write", "newLine")
END_OF_A_CHAIN = (";", ",", "?", ":", "&&", "||", ")", "]", "}")

Span = tuple[int, int]  # These are the first token and the last.


def marks(text: str, finders: Sequence[WrapFinder]) -> list[Wrap]:
    code = Tokens(text, is_python=False, reads_macros=True)
    indexes = range(len(code.tokens))
    return [wrap for find in finders for index in indexes for wrap in find(code, index)]


def c_call(code: Tokens, index: int) -> Iterator[Wrap]:
    first = start_of_a_name(code, index)
    if first is not None and re.fullmatch(C_CALLS, code[index]) and code[index + 1] == "(":
        yield Wrap(*code.span(first, code.after(index + 1) - 1), "KNIGHT_CALL(", ")")
        for span in _with_a_call(code, code.arguments(index + 1)):
            yield Wrap(*span, "KNIGHT_ARGUMENT(", ")")


def cpp_stream(code: Tokens, index: int) -> Iterator[Wrap]:
    writes = code[index + 1] == "<<" or code[index + 1] + code[index + 2] in (".put", ".write")
    first = start_of_a_name(code, index)
    if writes and first is not None and _is_a_stream(code, code[index]):
        yield Wrap(*code.span(first, index), "KNIGHT_STREAM(", ")")
        for span in _with_a_call(code, _operands(code, index)):
            yield Wrap(*span, "KNIGHT_OPERAND(", ")")


def start_of_a_name(code: Tokens, index: int) -> int | None:
    """The token at which a name starts, with its `std::`. It is None for a member of something."""
    if (code[index - 2], code[index - 1]) == ("std", "::"):
        return index - 2
    return None if code[index - 1] in (".", "->", "::") else index


def _is_a_stream(code: Tokens, name: str) -> bool:
    uses = (index for index, token in enumerate(code.tokens) if token.text == name)
    is_a_reference = any(code[index - 2] + code[index - 1] == "ostream&" for index in uses)
    return name == "cout" or (is_a_reference and name != "operator")


def _operands(code: Tokens, stream: int) -> list[Span]:
    """What follows each `<<`, up to the end of the statement or of its macro."""
    offset = code.tokens[stream].start
    limit = next((end for start, end in code.directives if start < offset < end), len(code.text))
    index, operators = stream + 1, []
    while code[index] and code[index] not in END_OF_A_CHAIN and code.tokens[index].start < limit:
        if code[index] == "<<":
            operators.append(index)
        index = code.after(index)
    return [(before + 1, after - 1) for before, after in zip(operators, [*operators[1:], index])]


def _with_a_call(code: Tokens, spans: list[Span]) -> Iterator[tuple[int, int]]:
    """The offsets of those spans that call a function."""
    for first, last in spans:
        before_brackets = (code[index] for index in range(first, last) if code[index + 1] == "(")
        if any(re.search(r"[\w>\]]$", text) for text in before_brackets):
            yield code.span(first, last)


def java_call(code: Tokens, index: int) -> Iterator[Wrap]:
    is_system_out = (code[index - 4], code[index - 2]) == ("System", "out")
    first = index - 4 if is_system_out else index - 2
    is_a_variable = code[first][:1].islower() and code[first - 1] != "."
    if code[index] not in JAVA_CALLS or not (is_system_out or is_a_variable):
        return
    if (code[index - 1], code[index + 1]) == (".", "("):
        yield from _java_block(code, first, index)
    elif code[index - 1] == "::" and is_system_out and code[index] in ("print", "println"):
        ending = "\\n" if code[index] == "println" else ""
        # The reference itself is left in a comment.
        opening = f'KnightMark.printer({code.line(first)}, "{ending}")::print/*'
        yield Wrap(*code.span(first, index), opening, "*/")


def _java_block(code: Tokens, first: int, method: int) -> Iterator[Wrap]:
    """A block around a call, since nothing else can surround one that returns nothing."""
    stream, line = "".join(code.source(first, method - 2).split()), code.line(first)
    opening = f"{{try {{KnightMark.mark({stream}, {line});"
    closing = f"}} finally {{KnightMark.mark({stream}, 0);}}}}"
    following = code.after(method + 1)
    if code[following] == ";":
        yield Wrap(*code.span(first, following), opening, closing)
    else:
        yield Wrap(*code.span(first, following - 1), opening, f";{closing}")
    for span in _with_a_call(code, code.arguments(method + 1)):
        yield Wrap(*span, f"KnightMark.after(KnightMark.mark({stream}, 0), {line}, ", ")")


def rust_macro(code: Tokens, index: int) -> Iterator[Wrap]:
    if code[index] + code[index + 1] in ("print!", "println!") and code[index - 1] != "::":
        yield Wrap(*code.span(index, index), "knight_", "")


class Wrap(NamedTuple):
    start: int
    end: int
    before: str
    after: str


WrapFinder = Callable[[Tokens, int], Iterator[Wrap]]


def wrapped(text: str, wraps: list[Wrap]) -> str:
    """The text with its wraps. Of two around the same text, the earlier one is outside."""
    insertions = []
    for order, wrap in enumerate(wraps):
        # At one offset, wraps close from the inside out, and then others open from the outside in.
        insertions.append(((wrap.end, 0, -wrap.start, -order), wrap.after))
        insertions.append(((wrap.start, 1, -wrap.end, order), wrap.before))
    parts, done = [], 0
    for (offset, *_), inserted in sorted(insertions):
        parts += [text[done:offset], inserted]
        done = offset
    return "".join(parts) + text[done:]
