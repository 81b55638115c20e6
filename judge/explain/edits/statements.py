"""Edits that delete, move or add a statement."""

from __future__ import annotations

import re
from collections.abc import Iterator

from explain.edits import costs
from explain.edits.edit import Edit, Splice, replacing
from explain.edits.site import Site
from explain.languages import Reversal
from explain.source.statements import Code, Statement
from explain.source.tokens import TYPES

LOOPS, BRANCHES = ("for", "while", "do"), ("if", "elif", "else")
MAX_UNDO_DISTANCE = 4
CONSTANT = r"(?:-?\d+(?:\.0)?|[Tt]rue|[Ff]alse|\"\"|''|\[\]|\{\}|set\(\))"


def remove_empty_body(site: Site) -> Iterator[Edit]:
    """The edit that fixes `if (a);`."""
    parent = site.statement and site.statement.parent
    if site.text == ";" and parent and parent.is_bare:
        yield site.becomes(costs.EMPTY_BODY_REMOVED, "")


def remove_statement(site: Site) -> Iterator[Edit]:
    if _is_movable(site):
        is_large = site.around.body or site.text == "return"
        cost = costs.BLOCK_REMOVED if is_large else costs.STATEMENT_REMOVED
        yield Edit(cost, site.start, (_removal(site),))


def move_out_of_block(site: Site) -> Iterator[Edit]:
    parent = site.around.parent
    if not _is_movable(site) or not parent or site.code[parent.first] not in LOOPS + BRANCHES:
        return
    if site.around is parent.body[-1]:
        yield _moved(site, costs.MOVED_PAST_A_BLOCKS_END, parent)
    if site.around is parent.body[0]:
        yield _moved(site, costs.MOVED_PAST_A_BLOCKS_START, parent, before=True)


def move_into_block(site: Site) -> Iterator[Edit]:
    if not _is_movable(site):
        return
    earlier, later = _siblings(site.around)
    if earlier and earlier[-1].body and site.code[earlier[-1].first] in LOOPS + BRANCHES:
        yield _moved(site, costs.MOVED_PAST_A_BLOCKS_END, earlier[-1].body[-1])
    if later and later[0].body and site.code[later[0].first] in LOOPS:
        yield _moved(site, costs.MOVED_PAST_A_BLOCKS_START, later[0].body[0], before=True)


def move_down(site: Site) -> Iterator[Edit]:
    later = _siblings(site.around)[1] if _is_movable(site) else []
    if later and site.code[later[0].first] not in ("else", "elif"):
        yield _moved(site, costs.MOVED_DOWN, later[0])
        if len(later) > 1:
            yield _moved(site, costs.MOVED_TO_THE_END, later[-1])


def use_result(site: Site) -> Iterator[Edit]:
    if site.statement and site.kind == "name" and site.after == "(":
        yield replacing(costs.RESULT_USED, site.start, site.start, "return ")
        if site.code.is_python:
            yield replacing(costs.RESULT_USED, site.start, site.start, "yield from ")


def add_jump(site: Site) -> Iterator[Edit]:
    if not _starts_a_block(site, BRANCHES):
        return
    code, last, outer = site.code, site.around.body[-1], _enclosing(site.around)
    if any(code[each.first] in LOOPS for each in outer):
        yield _added(code, costs.BREAK, last, "break")
        yield _added(code, costs.CONTINUE, last, "continue")
    if code.is_python or any("void" in code.source(each.first, each.head) for each in outer):
        yield _added(code, costs.RETURN, last, "return")
    else:
        yield _added(code, costs.RETURN_ZERO, last, "return 0")


def add_newline(site: Site) -> Iterator[Edit]:
    if _starts_a_block(site, LOOPS):
        loop, newline = site.around, site.language.newline
        yield _added(site.code, costs.NEWLINE_AFTER_A_LOOP, loop, newline)
        yield _added(site.code, costs.NEWLINE_IN_A_LOOP, loop.body[-1], newline)


def add_reset(site: Site) -> Iterator[Edit]:
    """Edits that reset a container that grows, or a variable that is set before a loop."""
    if not _starts_a_block(site, LOOPS):
        return
    code, loop = site.code, site.around
    constants = dict(re.findall(rf"(\w+) *= *({CONSTANT}) *[,;\r\n]", code.text[: site.start]))
    inside = code.source(loop.head, loop.last)
    resets = [
        f"{name} = {constants[name]}" for name in constants if re.search(rf"\b{name}\b", inside)
    ]
    resets += dict.fromkeys(reversal.clear for reversal in _reversals(site, 0, loop.last))
    for reset in resets:
        yield _added(code, costs.RESET, loop.body[0], reset, before=True)


def add_undo(site: Site) -> Iterator[Edit]:
    """Edits for a search that backs up without taking its last step back."""
    if not site.statement:
        return
    for reversal in _reversals(site, site.index, site.statement.head):
        for later in _siblings(site.statement)[1][:MAX_UNDO_DISTANCE]:
            for place in (later, *later.body[-1:]):
                yield _added(site.code, costs.UNDO, place, reversal.undo)


def halve_condition(site: Site) -> Iterator[Edit]:
    code = site.code
    first, last = _condition(site) or (0, 0)
    for index in range(first + 1, last):
        if code[index] in ("&&", "||", "and", "or") and code.opening[index] == code.opening[first]:
            for kept in (code.source(first, index - 1), code.source(index + 1, last)):
                yield replacing(costs.HALF_A_CONDITION, *code.span(first, last), kept)


def negate_condition(site: Site) -> Iterator[Edit]:
    if condition := _condition(site):
        text = f"{'not ' if site.code.is_python else '!'}({site.code.source(*condition)})"
        yield replacing(costs.OPPOSITE_CONDITION, *site.code.span(*condition), text)


def _condition(site: Site) -> tuple[int, int] | None:
    """The first and the last token of the condition of the statement that starts here."""
    keyword = site.index + 1 if site.after == "if" else site.index
    if not site.statement or site.code[keyword] not in ("if", "elif", "while"):
        return None
    first = keyword + 1 if site.code.is_python else keyword + 2  # It skips the parenthesis.
    last = site.statement.head - 1
    return (first, last) if first <= last else None


def _starts_a_block(site: Site, keywords: tuple[str, ...]) -> bool:
    return bool(site.statement and site.statement.body) and site.text in keywords


def _siblings(statement: Statement) -> tuple[list[Statement], list[Statement]]:
    """The statements before it in its block, and those after it."""
    block = statement.parent.body if statement.parent else [statement]
    place = block.index(statement)
    return block[:place], block[place + 1 :]


def _enclosing(statement: Statement) -> list[Statement]:
    outer = []
    while statement.parent and statement.parent.parent:
        statement = statement.parent
        outer.append(statement)
    return outer


def _reversals(site: Site, first: int, last: int) -> Iterator[Reversal]:
    code, methods = site.code, site.language.reversals
    for index in range(first + 2, last):
        if code[index] in methods and code[index - 1] == "." and index + 1 in code.partner:
            container, item = code[index - 2], code.source(index + 1, code.partner[index + 1])
            undo, clear = methods[code[index]]
            undo = undo.replace("@", container).replace("#", item)
            yield Reversal(undo, clear.replace("@", container))


def _is_movable(site: Site) -> bool:
    if not site.statement or site.text in (";", "import", "from"):
        return False
    if site.statement.body:
        return site.text in ("if", "for", "while")
    if site.code.is_python:
        return True
    is_declaration = site.text in TYPES or site.kind == site.code.kind(site.index + 1) == "name"
    return not is_declaration and site.text != "static" and site.around.parent is not site.code.root


def _removal(site: Site) -> Splice:
    nothing = "pass" if site.code.is_python else ";"
    return Splice(*site.code.span(site.around.first, site.around.last), nothing)


def _moved(site: Site, cost: float, target: Statement, *, before: bool = False) -> Edit:
    code = site.code
    text = code.source(site.around.first, site.around.last)
    text = text.replace(f"\n{code.indent(site.index)}", f"\n{code.indent(target.first)}")
    return Edit(cost, site.start, (_removal(site), *_insertion(code, target, text, before)))


def _added(code: Code, cost: float, beside: Statement, text: str, *, before: bool = False) -> Edit:
    statement = text if code.is_python else f"{text};"
    # After a block, the mark goes at its end.
    marked = beside.last if beside.body and not before else beside.first
    return Edit(cost, code.tokens[marked].start, _insertion(code, beside, statement, before))


def _insertion(code: Code, beside: Statement, text: str, before: bool) -> tuple[Splice, Splice]:
    start, end = code.span(beside.first, beside.last)
    is_bare = bool(beside.parent and beside.parent.is_bare)
    gap = " "
    if code.is_python:
        gap = "; " if is_bare else f"\n{code.indent(beside.first)}"
    left, right = (text + gap, "") if before else ("", gap + text)
    if is_bare and not code.is_python:
        left, right = "{" + left, right + "}"
    return Splice(start, start, left), Splice(end, end, right)
