"""Makes a copy in which each output statement marks what it prints, and reads those marks back.

A statement on line 12 prints OPEN 12 END before its own output, and OPEN 0 END after it. The marks
go through the statement's own stream, so that buffering cannot move them.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from harness.copies.edits.edit import Splice, line_of, spliced
from harness.copies.tokens import QUOTED
from harness.model.printing import Piece

MARK = rb"\x1e(\d+)\x1f"
CLOSED = 0  # No line has this number, so it ends the innermost statement.

PYTHON_TEXT = rf"""(?xs) \#[^\n]* | \"\"\".*?\"\"\" | '''.*?''' | {QUOTED}"""
OTHER_TEXT = rf"""(?xs) //[^\n]* | /\*.*?\*/ | `[^`]*` | {QUOTED}"""

C_PRELUDE = r"""static int knight_mark(int line, int result) {
  __builtin_printf("\036%d\037", line);
  return result;
}
"""
CPP_PRELUDE = r"""template <class Stream> struct KnightMark {
  Stream &stream;
  KnightMark(Stream &stream, int line) : stream(stream) { mark(line); }
  ~KnightMark() { mark(0); }
  void mark(int line) {
    char text[16];
    stream.write(text, __builtin_snprintf(text, sizeof text, "\036%d\037", line));
  }
};
"""
JAVA_ENDING = r"""
class KnightMark {
  static void mark(Object stream, int line) {
    try {
      if (stream instanceof java.io.Flushable) ((Appendable) stream).append("\036" + line + "\037");
    } catch (java.io.IOException | ClassCastException error) {}
  }
}
"""
JAVASCRIPT_ENDING = r"""
function knightMark(line) { process.stdout.write("\x1e" + line + "\x1f"); }
function knightMarked(opened, result) { knightMark(0); return result; }
"""


class Call(NamedTuple):
    """An output statement in the source."""

    start: int
    end: int  # This is past its closing parenthesis, if it has one.
    line: int
    stream: str
    ends_a_statement: bool

    def between(self, before: str, after: str) -> list[Splice]:
        return [Splice(self.start, self.start, before), Splice(self.end, self.end, after)]


def _python_call(call: Call) -> list[Splice]:
    write, kind = ("stdout.buffer.write", "b") if call.stream else ("stdout.write", "")
    opening, closing = (
        f"__import__('sys').{write}({kind}'\\036{line}\\037')" for line in (call.line, CLOSED)
    )
    return call.between(f"({opening}, ", f", {closing})[1]")


def _c_call(call: Call) -> list[Splice]:
    """In a macro, `__LINE__` is the line that uses the macro."""
    return call.between("knight_mark(0, (knight_mark(__LINE__, 0), ", "))")


def _cpp_stream(call: Call) -> list[Splice]:
    """The temporary object lives to the end of the whole statement."""
    return call.between("KnightMark<std::ostream>(", ", __LINE__).stream")


def _java_call(call: Call) -> list[Splice]:
    """A call that returns nothing can be surrounded only by a block."""
    opening, closing = (f"KnightMark.mark({call.stream}, {line});" for line in (call.line, CLOSED))
    end = call.end + 1 if call.ends_a_statement else call.end
    return [Splice(call.start, call.start, "{" + opening), Splice(call.end, end, f";{closing}}}")]


def _java_reference(call: Call) -> list[Splice]:
    """It turns `System.out::println` into a lambda."""
    opening, closing = (f"KnightMark.mark(System.out, {line});" for line in (call.line, CLOSED))
    body = f"{opening}System.out.{call.stream}(knightItem);{closing}"
    return [Splice(call.start, call.end, f"knightItem -> {{{body}}}")]


def _javascript_call(call: Call) -> list[Splice]:
    return call.between(f"knightMarked(knightMark({call.line}), ", ")")


def _rust_call(call: Call) -> list[Splice]:
    return call.between(f'{{print!("\\x1e{call.line}\\x1f");', ';print!("\\x1e0\\x1f")}')


class Marker(NamedTuple):
    # Each pattern finds an output statement, with the function that marks it.
    calls: dict[str, Callable[[Call], list[Splice]]]
    prelude: str = ""
    ending: str = ""


C_CALL = r"(?<![\w.>:])(?:std::)?(?:v?f?printf|f?puts|f?putc|putchar(?:_unlocked)?|fwrite)\s*\("
MARKERS = {
    "Python": Marker(
        {
            r"(?<![\w.])(?<!def )(?:print|input(?=\s*\([^)])"
            r"|(?:sys\.)?stdout(?P<stream>\.buffer)?\.write(?:lines)?)\s*\(": _python_call
        }
    ),
    "C": Marker({C_CALL: _c_call}, f"{C_PRELUDE}#line 1\n"),
    "C++": Marker(
        {C_CALL: _c_call, r"(?<![\w:])(?:std::)?cout(?=\s*(?:<<|\.put\b|\.write\b))": _cpp_stream},
        f"{C_PRELUDE}{CPP_PRELUDE}#line 1\n",
    ),
    "Java": Marker(
        {
            r"(?<![\w.])(?P<stream>System\s*\.\s*out|[a-z]\w*)\s*\.\s*"
            r"(?:print(?:ln|f)?|write|newLine|format(?<=out\.format))\s*\(": _java_call,
            r"System\.out::(?P<stream>print(?:ln)?)\b": _java_reference,
        },
        ending=JAVA_ENDING,
    ),
    "JavaScript": Marker(
        {r"(?<![\w.])(?:console\.log|process\.stdout\.write)\s*\(": _javascript_call},
        ending=JAVASCRIPT_ENDING,
    ),
    "Rust": Marker({r"(?<![\w:])print(?:ln)?!\s*\(": _rust_call}),
}


class Marked(NamedTuple):
    text: str
    statements: int


def marked(text: str, language: str) -> Marked:
    marker, text = MARKERS[language], text.removeprefix("\ufeff")
    not_code = PYTHON_TEXT if language == "Python" else OTHER_TEXT
    code = re.sub(not_code, lambda found: '"' * len(found[0]), text)
    calls = [
        mark(_call(text, code, found))
        for pattern, mark in marker.calls.items()
        for found in re.finditer(pattern, code)
    ]
    body = spliced(text, tuple(splice for splices in calls for splice in splices))
    return Marked(marker.prelude + body + marker.ending, len(calls))


def pieces_of(output: bytes) -> list[Piece]:
    """The output without its marks. Text from a statement without a mark has no line."""
    first, *rest = re.split(MARK, output)
    pieces, open_lines = [Piece(None, first)], list[int]()
    for number, text in zip(rest[::2], rest[1::2]):
        if int(number) == CLOSED:
            del open_lines[-1:]
        else:
            open_lines.append(int(number))
        pieces.append(Piece(open_lines[-1] if open_lines else None, text))
    return [piece for piece in pieces if piece.text]


def _call(text: str, code: str, found: re.Match[str]) -> Call:
    end = _past_parentheses(code, found.end()) if found[0].endswith("(") else found.end()
    stream = "".join((found.groupdict().get("stream") or "").split())
    return Call(
        found.start(), end, line_of(text, found.start()), stream, code[end : end + 1] == ";"
    )


def _past_parentheses(code: str, inside: int) -> int:
    depth = 1
    for bracket in re.compile("[()]").finditer(code, inside):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.end()
    return len(code)
