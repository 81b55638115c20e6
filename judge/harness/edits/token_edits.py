"""Edits within an expression."""

from __future__ import annotations

import functools
import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from harness.edits.edit import Edit, Splice, replacing
from harness.edits.syntax import TYPES, Code, Statement

COMPARISON, OPERATOR = "a different comparison", "a different operator"
CONVERSION, COPY = "a conversion", "a copy"
# For a token: the sort of change, its cost, and what may replace it, the likeliest first.
SWAPS = {
    "<": (COMPARISON, 1, "<=,>,>=,==,!="),
    "<=": (COMPARISON, 1, "<,>=,==,>"),
    ">": (COMPARISON, 1, ">=,<,<=,==,!="),
    ">=": (COMPARISON, 1, ">,<=,==,<"),
    "==": (COMPARISON, 1, "!=,<=,>=,<,>,="),
    "!=": (COMPARISON, 1, "==,<,>"),
    "+": (OPERATOR, 2, "-,*"),
    "-": (OPERATOR, 2, "+"),
    "*": (OPERATOR, 3, "+,/"),
    "/": (OPERATOR, 2, "%,*"),
    "//": (OPERATOR, 2, "/,%"),
    "%": (OPERATOR, 2, "/"),
    "+=": (OPERATOR, 2, "=,-="),
    "-=": (OPERATOR, 2, "+=,="),
    "&&": (OPERATOR, 1, "||"),
    "||": (OPERATOR, 1, "&&"),
    "and": (OPERATOR, 1, "or"),
    "or": (OPERATOR, 1, "and"),
    "!": (OPERATOR, 2, ""),
    "not": (OPERATOR, 2, ""),
    "break": ("a different jump", 2, "continue"),
    "continue": ("a different jump", 2, "break"),
    "while": ("a different keyword", 3, "if"),
    "min": ("a different function", 1, "max"),
    "max": ("a different function", 1, "min"),
}
PYTHON_SWAPS = {
    "/": (OPERATOR, 1, "//,%,*"),
    "^": (OPERATOR, 1, "**"),
    "is": (COMPARISON, 2, "=="),
    "if": ("a different keyword", 3, "elif,while"),
    "elif": ("a different keyword", 2, "if"),
    "True": ("a different value", 1, "False"),
    "False": ("a different value", 1, "True"),
    "append": ("a different method", 1, "extend"),
    "extend": ("a different method", 1, "append"),
    "print": ("using the value", 4, "return"),
    "pop": ("a different method", 3, "popleft"),
    "yield": ("a different keyword", 2, "yield from"),
    "return": ("a different keyword", 4, "yield,yield from"),
    "int": (CONVERSION, 4, "float,"),
    "float": (CONVERSION, 3, "int"),
}
BRACE_SWAPS = {
    "++": (OPERATOR, 2, "--, + 1"),
    "--": (OPERATOR, 2, "++, - 1"),
    "&": (OPERATOR, 4, ""),
    "if": ("a different keyword", 3, "else if,while"),
    "else": ("a different keyword", 3, ""),
    "true": ("a different value", 1, "false"),
    "false": ("a different value", 1, "true"),
    "int": ("a different type", 4, "long,double"),
    "float": ("a different type", 2, "double,int"),
    "double": ("a different type", 4, "float,int"),
    "abs": ("a different function", 2, "fabs"),
    "print": ("a different method", 2, "println"),
    "println": ("a different method", 2, "print"),
}
# What may be put around a value, which stands at the @.
WRAPS = {
    "Python": (
        *((CONVERSION, 3.5, f"{name}(@)") for name in ("int", "str", "sorted")),
        *((COPY, 3.5, "@.copy()"), (CONVERSION, 5, "@.strip()"), ("a call", 5, "@()")),
        *((CONVERSION, 6, "''.join(map(str, @))"), ("an absolute value", 6, "abs(@)")),
    ),
    "C": (
        (CONVERSION, 5, "(double)@"),
        ("an absolute value", 5, "(@ < 0 ? -@ : @)"),
        ("a different sign", 5.5, "(-@)"),
    ),
    "C++": (
        (CONVERSION, 5, "(long long)@"),
        (CONVERSION, 5, "('0' + @)"),
        (CONVERSION, 6, "(@ - '0')"),
    ),
    "Java": (
        (CONVERSION, 5, "(long)@"),
        (CONVERSION, 5, '"" + @'),
        (COPY, 5, "new java.util.ArrayList<>(@)"),
    ),
}
MAX_ARGUMENTS = 6
NUMBER = "number"
ARITHMETIC = ("+", "-", "*", "/", "//", "%")
ENDS_A_VALUE = (")", "]", ",", ";", ":", "<", "<=", ">", ">=", "==", "!=", "&&", "||", "and", "or")


def token_edits(code: Code, language: str) -> Iterator[Edit]:
    swaps = {**SWAPS, **(PYTHON_SWAPS if code.is_python else BRACE_SWAPS)}
    scopes: dict[Statement, list[str]] = {}
    for index, token in enumerate(code.tokens):
        statement = code.statement_at[index]
        if code[statement.first] in ("import", "from", "using", "package", "def", "class"):
            continue
        if token.text in swaps and not _is_template_bracket(code, index):
            sort, cost, others = swaps[token.text]
            for rank, other in enumerate(others.split(",")):
                yield replacing(cost + rank, sort, token.start, token.end, other)
        if token.text == "=" and not _is_declared(code, index - 1):
            is_condition = code[code.opening[index] - 1] in ("if", "while")
            cost, other = (0, "==") if is_condition else (4, "+=")
            yield replacing(cost, OPERATOR, token.start, token.end, other)
        if token.text == "(" and code.kind(index - 1) == "name" and index in code.partner:
            yield from _argument_edits(code, index)
        if _is_declared(code, index):
            yield from _declaration_edits(code, index, language)
        elif token.kind == "number" or _is_variable(code, index):
            if (scope := _scope(code, statement)) not in scopes:
                scopes[scope] = _variables(code, scope) if scope.parent or code.is_python else []
            yield from _replacements(code, index, scopes[scope])
        is_a_list = code.is_python and token.text == "[" and code[index - 1] in ("(", "=", ",")
        if is_a_list or (
            token.kind in ("name", "number") and code[index - 1] not in (".", "->", "::")
        ):
            yield from _value_edits(code, index, language)


def _replacements(code: Code, index: int, variables: list[str]) -> Iterator[Edit]:
    kind, text, start, end = code.tokens[index]
    in_a_table = kind == "number" and _is_in_a_table(code, index)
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
    if kind == "name" and is_read and _type_of(code, text) == NUMBER:
        for other_number in ("0", "1"):
            yield replacing(6.5, "a different value", start, end, other_number)
    line = code.statement_at[index]
    near = {code[at] for at in range(line.first - 12, line.head + 12)}
    for rank, name in enumerate(variables) if not in_a_table else ():
        distance = (3.5 if kind == "name" else 6) + (name not in near) + rank / 4
        if name != text and _type_of(code, name) == _type_of(code, text):
            yield replacing(distance, "a different variable", start, end, name)


def _value_edits(code: Code, first: int, language: str) -> Iterator[Edit]:
    last, statement = code.operand_end(first), code.statement_at[first]
    is_target = code[last + 1] in ("=", "+=", "-=", "++", "--", "in") or code[first - 1] in (
        "&",
        ">>",
    )
    if first == statement.first or is_target or _is_declared(code, first) or _is_type(code, first):
        return
    (start, end), value = code.span(first, last), code.source(first, last)
    after = code[last + 1] if last < statement.head or not code.is_python else ";"
    if code.kind(first) == "name":
        is_a_number = code[first - 1] != "new" and (last > first or _type_of(code, value) == NUMBER)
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


def _is_declared(code: Code, index: int) -> bool:
    if code.is_python or code.kind(index) != "name":
        return False
    before, statement = code[index - 1], code.statement_at[index]
    if before == "," and code[code.opening[index]] in ("{", "") and code[statement.first] in TYPES:
        return code.opening[index] == code.opening[statement.first]
    at = (
        index
        - 1
        - (before in ("&", "*") and code[code.opening[index]] == "(" and bool(statement.body))
    )
    is_type = (
        code[at] in (*TYPES, "var")
        or code[at - 1] + code[at] == "[]"
        or _is_template_bracket(code, at)
    )
    return is_type or (before not in ("&", "*") and code.kind(at) == "name")


def _is_template_bracket(code: Code, index: int) -> bool:
    if code.is_python or code[index] not in ("<", ">", ">>"):
        return False
    around = " ".join(code[at] for at in range(index - 8, index + 2))
    names = r"vector|map|set|pair|queue|stack|deque|list|array|List|Map|Set|Deque|Queue"
    return bool(re.search(rf"({names}) <[\w:,<> ]*(> \S+|< \S+)$|({names}) < \S+$", around))


def _is_variable(code: Code, index: int) -> bool:
    is_member = code[index - 1] in (".", "->", "::") and code[index - 2] not in ("self", "this")
    is_a_call = code[index + 1] == "("
    return code.kind(index) == "name" and not (is_a_call or is_member or _is_type(code, index))


def _is_type(code: Code, index: int) -> bool:
    is_in_brackets = code[index - 1] == "<" and _is_template_bracket(code, index - 1)
    is_before_a_name = code.kind(index + 1) == "name" or _is_template_bracket(code, index + 1)
    return not code.is_python and (is_in_brackets or is_before_a_name)


@functools.lru_cache(256)
def _type_of(code: Code, name: str) -> str:
    """Roughly, by its declaration. An edit that mixes types would only fail to compile."""
    declared = (at for at, token in enumerate(code.tokens) if token.text == name)
    at = next((at for at in declared if _is_declared(code, at)), None)
    if at is None:
        return NUMBER if code.is_python or not name.istitle() or len(name) == 1 else name
    before = code[at - 1 - (code[at - 1] == "&")]
    if code[at + 1] == "[" or before in ("*", "]"):
        return "array"
    return NUMBER if before in (*TYPES, ",", "size_t", "var") else before


def _is_in_a_table(code: Code, index: int) -> bool:
    opening = code.opening[index]
    is_call = code.kind(opening - 1) in ("name", "keyword") or code[opening - 1] == "]"
    is_list = code[opening] == "{" and code.statement_at[index].first <= opening
    return (
        code.kind(index) == "number"
        and opening >= 0
        and (is_list or not is_call)
        and bool({code[index - 1], code[index + 1]} & {","})
    )


def _scope(code: Code, statement: Statement) -> Statement:
    """The function that a statement is in, or else the whole program."""
    while statement.parent:
        statement = statement.parent
        word = code[statement.first]
        is_block = word in ("if", "else", "for", "while", "do", "switch", "try", "catch", "{")
        if word == "def" or not (code.is_python or is_block):
            break
    return statement


def _variables(code: Code, scope: Statement) -> list[str]:
    """The most used first."""
    indexes = range(scope.first, scope.last + 1)
    own = (at for at in indexes if _scope(code, code.statement_at[at]) is scope or scope.parent)
    uses = Counter(code[at] for at in own if _is_variable(code, at))
    return [name for name, _ in uses.most_common(12) if name not in ("sys", "self", "System")]
