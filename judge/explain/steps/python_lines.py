"""Reads which statement each line of a Python program belongs to. python_tracer.py uses it."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

INNER_BLOCKS = ("body", "orelse", "handlers", "finalbody", "cases")


class WatchedLine(NamedTuple):
    """What starts on one line, without the blocks under it."""

    line: int
    assigned: tuple[str, ...] = ()  # These are shown even if they get the value that they had.
    used: tuple[str, ...] = ()  # These are shown if it crashes.
    inner: tuple[str, ...] = ()  # These belong to a comprehension or a lambda within it.
    loop_body: range = range(0)  # These are the lines of a `for`'s body.
    repeats: bool = False  # It is a loop with its body on the same line.
    returns: bool = False
    yields: bool = False


NO_STATEMENT = WatchedLine(0)


def read_statements(tree: ast.Module) -> dict[int, WatchedLine]:
    starting: dict[int, list[ast.stmt]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt):
            starting.setdefault(node.lineno, []).append(node)

    statements = {}
    for line in sorted(starting):
        parts = [part for node in starting[line] for part in _own_parts(node)]
        statement = _statement(line, starting[line], parts)
        for part in parts:
            statements[getattr(part, "lineno", line)] = statement
    return statements


def _statement(line: int, nodes: list[ast.stmt], parts: list[ast.AST]) -> WatchedLine:
    first, targets, loop_body = nodes[0], list[ast.expr](), range(0)
    if isinstance(first, ast.For):
        targets = [first.target]
        loop_body = range(first.body[0].lineno, (first.body[-1].end_lineno or 0) + 1)
    elif isinstance(first, ast.Assign):
        targets = first.targets
    elif isinstance(first, ast.AugAssign):
        targets = [first.target]
    inner = _inner_names(parts)
    return WatchedLine(
        line=line,
        assigned=_names((part for target in targets for part in ast.walk(target)), ast.Store),
        used=tuple(name for name in _names(parts, ast.Load) if name not in inner),
        inner=inner,
        loop_body=loop_body,
        repeats=len(nodes) > 1 and isinstance(first, (ast.For, ast.While)),
        returns=any(isinstance(node, ast.Return) for node in nodes),
        yields=any(isinstance(part, ast.Yield) for part in parts),
    )


def _inner_names(parts: list[ast.AST]) -> tuple[str, ...]:
    inner: list[str] = []
    for part in parts:
        if isinstance(part, ast.comprehension):
            inner += _names(ast.walk(part.target), ast.Store)
        elif isinstance(part, ast.arg):
            inner.append(part.arg)
    return tuple(inner)


def _names(nodes: Iterable[ast.AST], context: type) -> tuple[str, ...]:
    names = (node for node in nodes if isinstance(node, ast.Name))
    return tuple(dict.fromkeys(name.id for name in names if isinstance(name.ctx, context)))


def _own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all within it, but for inner blocks."""
    yield node
    for field, value in ast.iter_fields(node):
        if isinstance(node, ast.stmt) and field in INNER_BLOCKS:
            continue
        children = value if isinstance(value, list) else [value]
        for child in children:
            if isinstance(child, ast.AST):
                yield from _own_parts(child)
