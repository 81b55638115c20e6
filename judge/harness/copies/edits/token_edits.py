"""Edits within an expression."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from harness.copies.edits.edit import Edit, Splice, replacing
from harness.copies.edits.names import (
    NUMBER,
    is_declared,
    is_in_a_table,
    is_template_bracket,
    is_type,
    is_variable,
    scope_of,
    type_of,
    variables_in,
)
from harness.copies.edits.token_tables import (
    BRACE_SWAPS,
    COMPARISON,
    CONVERSION,
    COPY,
    OPERATOR,
    PYTHON_SWAPS,
    SWAPS,
    WRAPS,
)
from harness.copies.syntax import TYPES, Code, Statement

MAX_ARGUMENTS = 6
ARITHMETIC = ("+", "-", "*", "/", "//", "%")
AFTER_A_TARGET = ("=", "+=", "-=", "++", "--", "in")
ENDS_A_VALUE = (")", "]", ",", ";", ":", "<", "<=", ">", ">=", "==", "!=", "&&", "||", "and", "or")


def token_edits(code: Code, language: str) -> Iterator[Edit]:
    swaps = {**SWAPS, **(PYTHON_SWAPS if code.is_python else BRACE_SWAPS)}
    scopes: dict[Statement, list[str]] = {}
    for index, token in enumerate(code.tokens):
        statement = code.statement_at[index]
        if code[statement.first] in ("import", "from", "using", "package", "def", "class"):
            continue
        if token.text in swaps and not is_template_bracket(code, index):
            sort, cost, others = swaps[token.text]
            for rank, other in enumerate(others.split(",")):
                yield replacing(cost + rank, sort, token.start, token.end, other)
        if token.text == "=" and not is_declared(code, index - 1):
            is_condition = code[code.opening[index] - 1] in ("if", "while")
            cost, other = (0, "==") if is_condition else (4, "+=")
            yield replacing(cost, OPERATOR, token.start, token.end, other)
        if token.text == "(" and code.kind(index - 1) == "name" and index in code.partner:
            yield from _argument_edits(code, index)
        if is_declared(code, index):
            yield from _declaration_edits(code, index, language)
        elif token.kind == "number" or is_variable(code, index):
            if (scope := scope_of(code, statement)) not in scopes:
                scopes[scope] = variables_in(code, scope) if scope.parent or code.is_python else []
            yield from _replacements(code, index, scopes[scope])
        is_a_list = code.is_python and token.text == "[" and code[index - 1] in ("(", "=", ",")
        if is_a_list or (
            token.kind in ("name", "number") and code[index - 1] not in (".", "->", "::")
        ):
            yield from _value_edits(code, index, language)


def _replacements(code: Code, index: int, variables: list[str]) -> Iterator[Edit]:
    kind, text, start, end = code.tokens[index]
    in_a_table = kind == "number" and is_in_a_table(code, index)
    if text.isascii() and text.isdigit() and len(text) < 19:
        value, cost = int(text), 6 if in_a_table else 2
        for other in (value + 1, value - 1):
            yield replacing(cost + (other < 0), "a different number", start, end, str(other))
        if value > 1 and not in_a_table:
            yield replacing(5, "a different number", start, end, "0")
            yield replacing(4, "a different number", start, end, f"{value}0")
        if {code[index - 1], code[index + 1]} & {"/"}:
            yield replacing(1, CONVERSION, start, end, f"{value}.0")
    is_read = code[index + 1] not in ("=", "[", ".", "++", "--", "+=")
    if kind == "name" and is_read and type_of(code, text) == NUMBER:
        for other_number in ("0", "1"):
            yield replacing(6.5, "a different value", start, end, other_number)
    line = code.statement_at[index]
    near = {code[at] for at in range(line.first - 12, line.head + 12)}
    for rank, name in enumerate(variables) if not in_a_table else ():
        distance = (3.5 if kind == "name" else 6) + (name not in near) + rank / 4
        if name != text and type_of(code, name) == type_of(code, text):
            yield replacing(distance, "a different variable", start, end, name)


def _value_edits(code: Code, first: int, language: str) -> Iterator[Edit]:
    last, statement = code.operand_end(first), code.statement_at[first]
    is_target = code[last + 1] in AFTER_A_TARGET or code[first - 1] in ("&", ">>")
    if first == statement.first or is_target or is_declared(code, first) or is_type(code, first):
        return
    (start, end), value = code.span(first, last), code.source(first, last)
    after = code[last + 1] if last < statement.head or not code.is_python else ";"
    if code.kind(first) == "name":
        is_a_number = code[first - 1] != "new" and (last > first or type_of(code, value) == NUMBER)
        for step in (" + 1", " - 1") if is_a_number else ():
            cost, text = (3, value + step) if after in ENDS_A_VALUE else (5.5, f"({value}{step})")
            yield replacing(cost, "a value one higher or lower", start, end, text)
        is_alone = after in ENDS_A_VALUE and code[first - 1] in ("(", ",", "=", "in", "return")
        for sort, cost, wrap in WRAPS[language]:
            if is_a_number != (sort == COPY) or code.is_python:
                yield replacing(cost + (not is_alone), sort, start, end, wrap.replace("@", value))
        if code[code.opening[first] - 1] in ("scanf", "sscanf"):
            yield replacing(1, OPERATOR, start, start, "&")
        if code.is_python and code[first - 1] in ("if", "not", "while") and after == ":":
            yield replacing(2, COMPARISON, end, end, " is not None")
    is_operand = code.kind(last + 2) in ("name", "number") or code[last + 2] in ("(", "[")
    if after in ARITHMETIC and is_operand:
        second = code.operand_end(last + 2)
        other, both_end = code.source(last + 2, second), code.tokens[second].end
        if after != "*" and (after != "+" or language != "C"):  # `+` also joins text
            yield replacing(4.5, "another order", start, both_end, f"{other} {after} {value}")
        yield replacing(4.5, "leaving out a term", end, both_end, "")
        yield replacing(5, "leaving out a term", start, both_end, other)
        if {code[first - 1], code[second + 1]} & {"*", "/", "//", "%", "-"}:
            yield replacing(3, "parentheses", start, both_end, f"({value} {after} {other})")


def _argument_edits(code: Code, opening: int) -> Iterator[Edit]:
    closing = code.partner[opening]
    commas = [
        at for at in range(opening, closing) if code[at] == "," and code.opening[at] == opening
    ]
    bounds = zip([opening, *commas], [*commas, closing])
    spans = [
        code.span(a + 1, b - 1) for a, b in bounds if b - a > 1 and code.kind(a + 1) != "string"
    ]
    for (first, one), (second, other) in combinations(enumerate(spans[:MAX_ARGUMENTS]), 2):
        splices = Splice(*one, code.text[slice(*other)]), Splice(*other, code.text[slice(*one)])
        yield Edit(2.5 + second - first, "another order", one[0], splices)


def _declaration_edits(code: Code, index: int, language: str) -> Iterator[Edit]:
    start, end = code.span(index, code.operand_end(index))
    is_parameter = code[code.opening[index]] == "(" and code[index + 1] in (",", ")", ":")
    if is_parameter and language == "C++" and code[index - 1] != "&":
        yield replacing(4 if code[index - 1] in TYPES else 1, "a reference", start, start, "&")
    elif code[code.operand_end(index) + 1] in (",", ";") and code[code.opening[index]] == "{":
        for value in ("{0}",) if code[index + 1] == "[" else ("0", "1"):
            yield replacing(4, "a starting value", start, end, f"{code.text[start:end]} = {value}")
