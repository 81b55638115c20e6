"""Makes a C++ program log its values as they change, through watches.h.

Each sort of step is one small function from a token to wraps.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from explain.output.marks import Wrap, start_of_a_name
from explain.source.declarations import Declared
from explain.source.statements import Code

UPDATES = ("+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--")
# After any other token, a name may be one that is being declared.
BEFORE_AN_ASSIGNMENT = (";", "{", "}", "(", ")", ",", ":", "?", "=", "else", "do", "return")
READ_ONLY_METHODS = ("size", "empty", "length", "count", "find", "end", "substr", "c_str", "top")
CONVERSION = r"%[^%*n]"  # Each of these in a format of `scanf` reads one value.
# For each function of the library, these are the arguments that it changes.
CHANGED_ARGUMENTS = {
    "scanf": slice(1, None),
    "sscanf": slice(2, None),
    "getline": slice(1, 2),
    "swap": slice(2),
    **dict.fromkeys(("fgets", "memset", "strcpy", "strcat", "sprintf"), slice(1)),
    **dict.fromkeys(("qsort", "sort", "reverse", "fill"), slice(1)),
}


def watches(text: str, crash_line: int | None) -> list[Wrap]:
    code = Code(text, is_python=False)
    streams = {"cin", *re.findall(r"stream\s*&?\s*(\w+)", text)}
    wraps = [wrap for brace in code.parameters for wrap in _call(code, brace)]
    for index in range(len(code.tokens)):
        wraps += _fields(code, index)
        if code.is_in_a_block(index) and index not in code.declared_names:
            wraps += _declaration(code, index, code.declarations.get(index, []))
            wraps += _loop(code, index)
            wraps += _return(code, index)
            wraps += _arguments(code, index)
            if code[index] in streams:
                wraps += (*_stream_read(code, index), *_read(code, index))
            else:
                wraps += (*_call_read(code, index), *_change(code, index))
    return wraps + list(_uses(code, crash_line, code.declared_names))


def _call(code: Code, brace: int) -> Iterator[Wrap]:
    logs = _logs(code, "call", code.parameters[brace], code.parameters_of(brace))
    statements = "".join(f"{log};" for log in logs)
    opening = f"KnightCall knight_call;typedef {_result_type(code, brace)} KnightResult;"
    yield Wrap(*code.span(brace, brace), "", opening + statements)


def _result_type(code: Code, brace: int) -> str:
    """The type to which a function converts what it returns. No number hides behind a pointer."""
    opening = code.parameters[brace]
    after = code.after(opening)
    words = [code[index] for index in range(after + 1, brace)]
    if code[after] != "->":
        if code[opening - 1] == "]":  # It is a lambda.
            return "KnightAsItIs"
        words = code.type_before(opening - 1)
    if "auto" in words or "*" in words:
        return "KnightAsItIs"
    return " ".join(words) or "KnightUnknown"


def _uses(code: Code, line: int | None, declared: set[int]) -> Iterator[Wrap]:
    """Makes the line of a crash log each variable just before it uses it."""
    variables = {code[index] for index in declared}
    for index in range(len(code.tokens) if line else 0):
        is_a_variable = code[index] in variables and code[index - 1] not in (".", "->", "::")
        is_a_use = index not in declared and code[index + 1] != "(" and code.is_in_a_block(index)
        if is_a_variable and is_a_use and code.line(index) == line:
            (log,) = _logs(code, "crash", index, [Declared(index, True)])
            yield Wrap(*code.span(index, index), f"({log}, ", ")")


def _declaration(code: Code, index: int, names: list[Declared]) -> Iterator[Wrap]:
    end = code.end_of(index) if names else index
    if code[end] == ";" and code.opening[index] in code.blocks and code[index - 1] != ":":
        logs = _logs(code, "set", index, [name for name in names if name.has_a_value])
        yield Wrap(*code.span(index, end), "", "".join(f"{log};" for log in logs))


def _loop(code: Code, index: int) -> Iterator[Wrap]:
    """Logs a loop's variables, through an `if`, which fits before any body."""
    if code[index] != "for" or index + 1 not in code.partner:
        return
    names = [name for name in code.declared(index + 2, (";", ":")) if name.has_a_value]
    if code[index + 3] == "=":
        names = [Declared(index + 2, True)]
    if names:
        logs = ", ".join(_logs(code, "loop", index, names))
        yield Wrap(*code.span(index, code.partner[index + 1]), "", f" if ({logs}, false); else ")


def _return(code: Code, index: int) -> Iterator[Wrap]:
    if code[index] != "return" or code[index + 1] in (";", "{"):
        return
    end, line = code.end_of(index), code.line(index)
    if end > index + 2:
        yield Wrap(*code.span(index + 1, end - 1), f" KnightReturn<KnightResult>{{{line}}}, (", ")")
    else:  # A lone `0` may be a pointer, and a lone name may be a value that cannot be copied.
        log = f"knight_returns<KnightResult>({line}, {code[index + 1]});"
        yield Wrap(*code.span(index, end), "{" + log, "}")


def _change(code: Code, index: int) -> Iterator[Wrap]:
    """Logs an assignment, or a method that may change its object."""
    is_a_variable = code.kind(index) == "name" or code[index] == "this"
    if not is_a_variable or code[index - 1] in (".", "->", "::"):
        return
    last = code.variable_end(index)
    if code[last + 1] == ".":
        if code[last + 2] not in READ_ONLY_METHODS:
            yield from _watch(code, index, only_if_changed=True)
    elif _is_assigned(code, index, last) and code[code.opening[index] - 1] != "for":
        yield from _watch(code, index)


def _is_assigned(code: Code, first: int, last: int) -> bool:
    if code[last + 1] == "=":
        return code[first - 1] in BEFORE_AN_ASSIGNMENT
    return code[last + 1] in UPDATES or code[first - 1] in ("++", "--")


def _read(code: Code, index: int) -> Iterator[Wrap]:
    while code[index + 1] == ">>" and code.kind(index + 2) == "name":
        first, index = index + 2, code.variable_end(index + 2)
        if code[first] != "ws" and code[index + 1] not in ("(", "."):
            yield from _watch(code, first)


def _stream_read(code: Code, index: int) -> Iterator[Wrap]:
    first = start_of_a_name(code, index)
    if first is None:
        return
    span, read = code.span(first, index), f"knight_read({code.line(index)}, "
    if code[index + 1] == ">>" or code[index + 1] + code[index + 2] == ".getline":
        yield Wrap(*span, read, ").knight_stream")
    elif code[first - 2] == "getline" and (call := start_of_a_name(code, first - 2)) is not None:
        # Arguments are made in any order, so it goes before the call.
        whole = code.span(call, code.after(first - 1) - 1)
        yield Wrap(*whole, f"({read}{code.source(first, index)}), ", ")")


def _call_read(code: Code, index: int) -> Iterator[Wrap]:
    first = start_of_a_name(code, index)
    if code[index] not in ("scanf", "fscanf", "fgets") or code[index + 1] != "(" or first is None:
        return
    span = code.span(first, code.after(index + 1) - 1)
    call = code.text[slice(*span)]
    if code[index] == "scanf" or "stdin" in call:
        values = len(re.findall(CONVERSION, "".join(re.findall('".*?"', call))))
        yield Wrap(*span, f"(knight::CallRead{{{code.line(index)}, {values}}}.knight_result(", "))")


def _arguments(code: Code, index: int) -> Iterator[Wrap]:
    is_a_call = code[index + 1] == "(" and code[index - 1] not in (".", "->")
    if code[index] not in CHANGED_ARGUMENTS or not is_a_call:
        return
    for start, _ in code.arguments(index + 1)[CHANGED_ARGUMENTS[code[index]]]:
        first = start + 1 if code[start] == "&" else start
        if code.kind(first) == "name" and code[code.variable_end(first) + 1] in (",", ")"):
            yield from _watch(code, first)


def _fields(code: Code, index: int) -> Iterator[Wrap]:
    """Gives a struct or a class a method that shows its fields."""
    brace = index + 1 if code[index + 1] == "{" else index + 2
    if code[index] not in ("struct", "class") or code[index - 1] == "enum" or code[brace] != "{":
        return
    closing, shown = code.partner.get(brace, brace), list[str]()
    for start in code.declarations:
        if code.opening[start] == brace and code[start] != "static":
            shown += _field_names(code, start)
    if shown:
        body, separator = "", "("
        for name in shown:
            body += f'knight_field(knight_text, "{separator}{name}=", {name});'
            separator = ", "
        body += "knight_text.add(')');"
        method = f"public: void knight_fields(knight::Text &knight_text) const {{{body}}}"
        yield Wrap(*code.span(closing, closing), method, "")


def _field_names(code: Code, start: int) -> Iterator[str]:
    for name in code.declared(start):
        if code[name.token + 1] == "(" or code[name.token] == "operator":
            return
        yield code[name.token]


def _logs(code: Code, kind: str, start: int, names: list[Declared]) -> Iterator[str]:
    for index, _ in names:
        yield f'knight_log("{kind}", {code.line(start)}, {index}, "{code[index]}", {code[index]})'


def _watch(code: Code, first: int, *, only_if_changed: bool = False) -> Iterator[Wrap]:
    """Logs a variable with its indexes, and still works it out only once."""
    last, name, indexes = code.variable_end(first), "", []
    index = first
    while index <= last:
        closing = code.after(index) - 1
        if code[index] == "[" and code[index + 1] not in ("{", "]"):
            indexes.append(Wrap(*code.span(index + 1, closing - 1), "knight_index((", "))"))
            name += "[@]"
        else:
            name += " ".join(code.source(index, closing).replace("@", "?").split())
        index = closing + 1
    words = f"{code.line(first)}, {first}, {only_if_changed:d}, {json.dumps(name)}"
    yield Wrap(*code.span(first, last), f"knight_watch({words}, ", ").knight_value")
    yield from indexes
