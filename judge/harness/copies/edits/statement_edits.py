"""Edits that delete, move or add a statement."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.copies.edits.edit import Edit, Splice, replacing
from harness.copies.syntax import TYPES, Code, Statement

LOOPS, BRANCHES = ("for", "while", "do"), ("if", "elif", "else")
MOVED = "moving the statement"
NEWLINE = {
    "Python": "print()",
    "C": 'printf("\\n");',
    "C++": "std::cout << '\\n';",
    "Java": "System.out.println();",
}
# For a method that adds to the container at the @: how to undo that, and how to empty it.
CONTAINERS = {
    "Python": {"append": ("@.pop()", "@.clear()"), "add": ("@.discard(#)", "@.clear()")},
    "C++": {"push_back": ("@.pop_back();", "@.clear();"), "insert": ("@.erase(#);", "@.clear();")},
    "Java": {
        "add": ("@.remove(@.size() - 1);", "@.clear();"),
        "append": ("@.setLength(@.length() - 1);", "@.setLength(0);"),
    },
}
CONSTANT = r"(?:-?\d+(?:\.0)?|[Tt]rue|[Ff]alse|\"\"|''|\[\]|\{\}|set\(\))"


def statement_edits(code: Code, language: str) -> Iterator[Edit]:
    end = "" if code.is_python else ";"
    for statement in code.root.walk():
        word, siblings = code[statement.first], statement.parent.body if statement.parent else []
        place = siblings.index(statement)
        later, start = siblings[place + 1 :], code.tokens[statement.first].start
        if word == ";" and statement.parent and statement.parent.is_bare:
            yield replacing(0, "removing the empty statement", start, start + 1, "")
        if _is_movable(code, statement):
            cost = 4 if statement.body or word == "return" else 2.5
            yield Edit(cost, "removing the statement", start, (_removed(code, statement),))
            yield from _moves(code, statement, siblings[:place], later)
        if code.kind(statement.first) == "name" and code[statement.first + 1] == "(":
            for opening in ("return ", "yield from ") if code.is_python else ("return ",):
                yield replacing(3.5, "using the call's result", start, start, opening)
        if word in BRANCHES and statement.body:
            for cost, jump in _jumps(code, statement):
                yield _added(code, cost, "a jump out of the block", statement.body[-1], jump + end)
        if word in LOOPS and statement.body:
            yield _added(code, 4, "printing a newline", statement, NEWLINE[language])
            yield _added(code, 5, "printing a newline", statement.body[-1], NEWLINE[language])
            for reset in _resets(code, statement, language):
                yield _added(code, 3, "resetting a variable", statement.body[0], reset, before=True)
        for undo, _ in _container_uses(code, statement.first, statement.head, language):
            for after in (x for each in later[:4] for x in (each, *each.body[-1:])):
                yield _added(code, 2, "undoing a step", after, undo)
        yield from _condition_edits(code, statement)


def _jumps(code: Code, branch: Statement) -> Iterator[tuple[float, str]]:
    outer: list[Statement] = []
    while branch.parent and branch.parent.parent:
        branch = branch.parent
        outer.append(branch)
    if any(code[each.first] in LOOPS for each in outer):
        yield from ((2.5, "break"), (3, "continue"))
    is_void = any("void" in code.source(each.first, each.head) for each in outer)
    yield (2, "return") if is_void or code.is_python else (3.5, "return 0")


def _moves(
    code: Code, statement: Statement, earlier: list[Statement], later: list[Statement]
) -> Iterator[Edit]:
    parent, targets = statement.parent, []  # each with whether it goes before that statement
    if parent and code[parent.first] in (*LOOPS, *BRANCHES):
        targets += [(3, parent, False)] * (not later) + [(4, parent, True)] * (not earlier)
    if earlier and earlier[-1].body and code[earlier[-1].first] in (*LOOPS, *BRANCHES):
        targets.append((3, earlier[-1].body[-1], False))
    if later and code[later[0].first] not in ("else", "elif"):
        targets.append((4, later[0], False))
        if later[0].body and code[later[0].first] in LOOPS:
            targets.append((4, later[0].body[0], True))
        if len(later) > 1:
            targets.append((5, later[-1], False))
    text = code.source(statement.first, statement.last)
    for cost, target, before in targets:
        moved = text.replace(f"\n{code.indent(statement.first)}", f"\n{code.indent(target.first)}")
        added = _added(code, cost, MOVED, target, moved, before=before).splices
        yield Edit(
            cost, MOVED, code.tokens[statement.first].start, (_removed(code, statement), *added)
        )


def _condition_edits(code: Code, statement: Statement) -> Iterator[Edit]:
    first, last = statement.first + 1 + (code[statement.first + 1] == "if"), statement.head - 1
    if code[first - 1] not in ("if", "elif", "while") or last < first + (not code.is_python):
        return
    first += not code.is_python  # past the parenthesis
    start, end = code.span(first, last)
    negation = "not" if code.is_python else "!"
    yield replacing(4, "a different condition", start, end, f"{negation} ({code.text[start:end]})")
    for index in range(first + 1, last):
        if code[index] in ("&&", "||", "and", "or") and code.opening[index] == code.opening[first]:
            for kept in (code.source(first, index - 1), code.source(index + 1, last)):
                yield replacing(3.5, "a different condition", start, end, kept)


def _resets(code: Code, loop: Statement, language: str) -> Iterator[str]:
    """For variables that get a constant before a loop, and containers that grow."""
    before, inside = code.text[: code.tokens[loop.first].start], code.source(loop.head, loop.last)
    for name, value in dict(re.findall(rf"(\w+) *= *({CONSTANT}) *[,;\r\n]", before)).items():
        if re.search(rf"\b{name}\b", inside):
            yield f"{name} = {value}" + ("" if code.is_python else ";")
    yield from {clear: 0 for _, clear in _container_uses(code, 0, loop.last, language)}


def _container_uses(code: Code, first: int, last: int, language: str) -> Iterator[list[str]]:
    methods = CONTAINERS.get(language, {})
    for at in range(first + 2, last):
        if code[at] in methods and code[at - 1] == "." and at + 1 in code.partner:
            item = code.source(at + 1, code.partner[at + 1])
            yield [each.replace("@", code[at - 2]).replace("#", item) for each in methods[code[at]]]


def _is_movable(code: Code, statement: Statement) -> bool:
    word = code[statement.first]
    if statement.body:
        return word in ("if", "for", "while")
    is_declaration = word in TYPES or code.kind(statement.first + 1) == "name" == code.kind(
        statement.first
    )
    is_inside = code.is_python or (statement.parent is not code.root and word != "static")
    return (
        is_inside and word not in (";", "import", "from") and (code.is_python or not is_declaration)
    )


def _removed(code: Code, statement: Statement) -> Splice:
    return Splice(*code.span(statement.first, statement.last), "pass" if code.is_python else ";")


def _added(
    code: Code, cost: float, sort: str, beside: Statement, text: str, *, before: bool = False
) -> Edit:
    start, end = code.span(beside.first, beside.last)
    is_bare = bool(beside.parent and beside.parent.is_bare)
    gap = "; " if is_bare else f"\n{code.indent(beside.first)}"
    gap = gap if code.is_python else " "
    left, right = (text + gap, "") if before else ("", gap + text)
    if is_bare and not code.is_python:
        left, right = "{" + left, right + "}"
    splices = (Splice(start, start, left), Splice(end, end, right))
    place = start if before or not beside.body else code.tokens[beside.last].start
    return Edit(cost, f"{sort} {'before' if before else 'after'}", place, splices)
