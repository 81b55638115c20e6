"""Guesses what a name is: a variable or a type, of which type, and in which function."""

import functools
import re
from collections import Counter

from explain.source.statements import Code, Statement
from explain.source.tokens import TYPES

NUMBER = "number"
MAX_VARIABLES, MAX_FIELDS = 12, 6


def is_template_bracket(code: Code, index: int) -> bool:
    if code.is_python or code[index] not in ("<", ">", ">>"):
        return False
    around = " ".join(code[at] for at in range(index - 8, index + 2))
    names = r"vector|map|set|pair|queue|stack|deque|list|array|List|Map|Set|Deque|Queue"
    return bool(re.search(rf"({names}) <[\w:,<> ]*(> \S+|< \S+)$|({names}) < \S+$", around))


def is_variable(code: Code, index: int) -> bool:
    is_member = code[index - 1] in (".", "->", "::") and code[index - 2] not in ("self", "this")
    is_a_call = code[index + 1] == "("
    return code.kind(index) == "name" and not (is_a_call or is_member or is_type(code, index))


def is_field(code: Code, index: int) -> bool:
    """Whether it is a member that is no method, as in `node->left`."""
    is_member = code.kind(index) == "name" and code[index - 1] in (".", "->")
    return is_member and code[index + 1] != "(" and not is_variable(code, index)


@functools.lru_cache(4)
def fields_in(code: Code) -> list[str]:
    """The fields, the most used first."""
    uses = Counter(code[at] for at in range(len(code.tokens)) if is_field(code, at))
    return [name for name, _ in uses.most_common(MAX_FIELDS)]


def is_type(code: Code, index: int) -> bool:
    is_in_brackets = code[index - 1] == "<" and is_template_bracket(code, index - 1)
    is_before_a_name = code.kind(index + 1) == "name" or is_template_bracket(code, index + 1)
    return not code.is_python and (is_in_brackets or is_before_a_name)


@functools.lru_cache(256)
def type_of(code: Code, name: str) -> str:
    """A variable's rough type. An edit that mixes types would only fail to compile."""
    declared = (at for at, token in enumerate(code.tokens) if token.text == name)
    at = next((at for at in declared if at in code.declared_names), None)
    if at is None:
        return NUMBER if code.is_python or not name.istitle() or len(name) == 1 else name
    before = code[at - 2] if code[at - 1] == "&" else code[at - 1]
    if code[at + 1] == "[" or before in ("*", "]"):
        return "array"
    return NUMBER if before in (*TYPES, ",", "size_t", "var") else before


def is_in_a_table(code: Code, index: int) -> bool:
    opening = code.opening[index]
    is_call = code.kind(opening - 1) in ("name", "keyword") or code[opening - 1] == "]"
    is_list = code[opening] == "{" and code.statement_at[index].first <= opening
    return (
        code.kind(index) == "number"
        and opening >= 0
        and code[index - 1] != "="
        and (is_list or not is_call)
        and bool({code[index - 1], code[index + 1]} & {","})
    )


def scope_of(code: Code, statement: Statement) -> Statement:
    """The function that a statement is in, or else the whole program."""
    while statement.parent:
        statement = statement.parent
        word = code[statement.first]
        is_block = word in ("if", "else", "for", "while", "do", "switch", "try", "catch", "{")
        if word == "def" or not (code.is_python or is_block):
            break
    return statement


@functools.lru_cache(64)
def variables_in(code: Code, scope: Statement) -> list[str]:
    """The variables of a scope, the most used first. Only Python has any outside functions."""
    if not scope.parent and not code.is_python:
        return []
    indexes = range(scope.first, scope.last + 1)
    own = (at for at in indexes if scope_of(code, code.statement_at[at]) is scope or scope.parent)
    uses = Counter(code[at] for at in own if is_variable(code, at))
    return [
        name for name, _ in uses.most_common(MAX_VARIABLES) if name not in ("sys", "self", "System")
    ]
