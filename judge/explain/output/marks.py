"""Makes each output statement mark what it prints. printers.py reads the marks back.

A statement marks its line before its output, and line 0 after it. An argument that calls a
function is worked out under line 0 too, since that function may print in a way that has no mark.
The marks go through the statement's own stream, so that buffering cannot move them.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from explain.source.tokens import QUOTED, line_of
from explain.source.wraps import Wrap

NOT_CODE = rf"""(?xs) //[^\n]* | /\*.*?\*/ | {QUOTED}"""
C_CALL = r"(?<![\w.>:])(?:std::)?(?:v?f?printf|f?puts|f?putc|putchar(?:_unlocked)?|fwrite)\s*\("
JAVA_CALL = (
    r"(?<![\w.])(System\s*\.\s*out|[a-z]\w*)\s*\.\s*"
    r"(?:print(?:ln|f)?|write|newLine|format(?<=out\.format))\s*\("
)
END_OF_A_CHAIN = r"[;,?:]|&&|\|\|"


class MaskedText(NamedTuple):
    text: str
    bare: str  # This is as long as the text, with its strings and comments blanked out.

    def parts(self, start: int, between: str, end: str = r"\Z") -> list[tuple[int, int]]:
        """The spans from `start` up to a closing bracket or `end`, split at `between`."""
        spans, depth = [], 0
        pattern = rf"(?P<open>[(\[{{])|(?P<close>[)\]}}])|::|(?P<between>{between})|(?P<end>{end})"
        for found in re.compile(pattern).finditer(self.bare, start):
            if found["open"]:
                depth += 1
            elif found["close"] and depth:
                depth -= 1
            elif found.lastgroup and not depth:
                spans.append((start, found.start()))
                start = found.end()
                if not found["between"]:
                    break
        return spans or [(start, start)]

    def with_a_call(self, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
        return [span for span in spans if re.search(r"[\w>\]]\s*\(", self.bare[slice(*span)])]


def marks(text: str, language: str) -> list[Wrap]:
    return list(MARKERS[language](MaskedText(text, re.sub(NOT_CODE, _blanked, text))))


def _blanked(found: re.Match[str]) -> str:
    return (" " if found[0].startswith("/") else '"') * len(found[0])


def _c_marks(code: MaskedText) -> Iterator[Wrap]:
    for found in re.finditer(C_CALL, code.bare):
        arguments = code.parts(found.end(), ",")
        yield Wrap(found.start(), arguments[-1][1] + 1, "KNIGHT_CALL(", ")")
        for span in code.with_a_call(arguments):
            yield Wrap(*span, "KNIGHT_ARGUMENT(", ")")


def _cpp_marks(code: MaskedText) -> Iterator[Wrap]:
    yield from _c_marks(code)
    streams = "|".join(["cout", *re.findall(r"\bostream\s*&\s*(?!operator\b)(\w+)", code.bare)])
    statement = rf"(?<![\w:.>])(?:std::)?(?:{streams})(?=\s*(?:<<|\.put\b|\.write\b))"
    for found in re.finditer(statement, code.bare):
        yield Wrap(*found.span(), "KNIGHT_STREAM(", ")")
        end = END_OF_A_CHAIN
        if _is_in_a_macro(code, found.start()):
            end += r"|(?<!\\)(?<!\\\r)\r?\n"
        for span in code.with_a_call(code.parts(found.end(), "<<", end)[1:]):
            yield Wrap(*span, "KNIGHT_OPERAND(", ")")


def _is_in_a_macro(code: MaskedText, offset: int) -> bool:
    joined = re.sub(r"\\\r?\n", "", code.bare[:offset])
    return joined.rpartition("\n")[2].lstrip().startswith("#")


def _java_marks(code: MaskedText) -> Iterator[Wrap]:
    for found in re.finditer(JAVA_CALL, code.bare):
        stream, line = "".join(found[1].split()), line_of(code.text, found.start())
        arguments = code.parts(found.end(), ",")
        yield _java_block(code, found.start(), arguments[-1][1] + 1, stream, line)
        for span in code.with_a_call(arguments):
            yield Wrap(*span, f"KnightMark.after(KnightMark.mark({stream}, 0), {line}, ", ")")
    for found in re.finditer(r"System\.out::print(ln)?\b", code.bare):
        ending = "\\n" if found[1] else ""
        # The reference itself is left in a comment.
        opening = f'KnightMark.printer({line_of(code.text, found.start())}, "{ending}")::print/*'
        yield Wrap(*found.span(), opening, "*/")


def _java_block(code: MaskedText, start: int, end: int, stream: str, line: int) -> Wrap:
    """A block around a call, since nothing else can surround one that returns nothing."""
    opening = f"{{try {{KnightMark.mark({stream}, {line});"
    closing = f"}} finally {{KnightMark.mark({stream}, 0);}}}}"
    if semicolon := re.compile(r"\s*;").match(code.bare, end):
        return Wrap(start, semicolon.end(), opening, closing)
    return Wrap(start, end, opening, f";{closing}")


def _rust_marks(code: MaskedText) -> Iterator[Wrap]:
    for found in re.finditer(r"(?<![\w:])print(ln)?!\s*\(", code.bare):
        end = code.parts(found.end(), ",")[-1][1] + 1
        yield Wrap(found.start(), end, "knight_", "")


MARKERS: dict[str, Callable[[MaskedText], Iterator[Wrap]]] = {
    "C": _c_marks,
    "C++": _cpp_marks,
    "Java": _java_marks,
    "Rust": _rust_marks,
}
