"""Reads which variables each statement of a Python program may change. tracer.py uses it."""

from __future__ import annotations

import ast
import builtins
import types
from collections.abc import Iterator
from typing import NamedTuple

UNKNOWN = object()
INNER_BLOCKS = ("body", "orelse", "handlers", "finalbody", "cases")
ASSIGNMENTS = (ast.Assign, ast.AugAssign)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Target(NamedTuple):
    """A variable or an attribute, such as `self.path`."""

    name: str
    is_assigned: bool  # If not, it is only handed to a function that may change it.
    subscripts: tuple[str, ...] = ()  # These are the `i` and `j` of `table[i][j] = 0`.

    def value(self, frame: types.FrameType) -> object:
        """It runs none of the program's code, not even a property."""
        first, *attributes = self.name.split(".")
        value = frame.f_locals.get(first, UNKNOWN)
        if value is UNKNOWN and first not in frame.f_code.co_varnames:
            value = frame.f_globals.get(first, UNKNOWN)
        for attribute in attributes:
            value = getattr(value, "__dict__", {}).get(attribute, UNKNOWN)
        return value

    def item(self, frame: types.FrameType) -> tuple[str, object]:
        """The name and the value of the item that was just assigned. The name may be empty."""
        if not self.subscripts or any("(" in text for text in self.subscripts):
            return "", UNKNOWN
        try:
            keys = [eval(text, frame.f_globals, frame.f_locals) for text in self.subscripts]
            name = self.name + "".join(f"[{key!r}]" for key in keys)
            return name, eval(name, frame.f_globals, frame.f_locals)
        except Exception:  # Such as for a slice.
            return "", UNKNOWN


class WatchedLine(NamedTuple):
    """What starts on one line, without the blocks under it."""

    line: int
    targets: tuple[Target, ...] = ()
    always_assigns: bool = False
    loop_body: range = range(0)  # These are the lines under a `for`.
    loop_names: frozenset[str] = frozenset()  # These are the variables of a `for`.
    is_a_whole_loop: bool = False  # The loop's body is on this line too.
    returns: bool = False
    yields: bool = False


NO_STATEMENT = WatchedLine(0)


def read_statements(source: bytes) -> dict[int, WatchedLine]:
    """For each line of the source, the statement that it belongs to."""
    nodes = list(ast.walk(ast.parse(source)))
    # The program's own functions log their own changes, and the built-in ones make none.
    quiet = {node.name for node in nodes if isinstance(node, FUNCTIONS)} | set(vars(builtins))
    starting: dict[int, list[ast.stmt]] = {}
    for node in nodes:
        if isinstance(node, ast.stmt):
            starting.setdefault(node.lineno, []).append(node)
    statements = {}
    for line in sorted(starting):
        parts = [part for node in starting[line] for part in _own_parts(node)]
        statement = _statement(line, starting[line], parts, quiet)
        for part in parts:
            statements[getattr(part, "lineno", line)] = statement
    return statements


def _statement(
    line: int, nodes: list[ast.stmt], parts: list[ast.AST], quiet: set[str]
) -> WatchedLine:
    targets: dict[str, Target] = {}
    for part in parts:
        for target in _targets(part, quiet):
            targets.setdefault(target.name, target)
    first, is_single = nodes[0], len(nodes) == 1
    return WatchedLine(
        line=line,
        targets=tuple(targets.values()),
        always_assigns=is_single and isinstance(first, ASSIGNMENTS),
        loop_body=_loop_body(first) if is_single else range(0),
        loop_names=_loop_names(first),
        is_a_whole_loop=not is_single and isinstance(first, (ast.For, ast.While)),
        returns=any(isinstance(node, ast.Return) for node in nodes),
        yields=any(isinstance(part, ast.Yield) for part in parts),
    )


def _loop_body(node: ast.stmt) -> range:
    if not isinstance(node, ast.For):
        return range(0)
    return range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)


def _loop_names(node: ast.stmt) -> frozenset[str]:
    if not isinstance(node, ast.For):
        return frozenset()
    return frozenset(part.id for part in ast.walk(node.target) if isinstance(part, ast.Name))


def _own_parts(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all within it, but for inner blocks and the variables of a comprehension."""
    yield node
    for field, value in ast.iter_fields(node):
        if isinstance(node, ast.stmt) and field in INNER_BLOCKS:
            continue
        if isinstance(node, ast.comprehension) and field == "target":
            continue
        children = value if isinstance(value, list) else [value]
        for child in children:
            if isinstance(child, ast.AST):
                yield from _own_parts(child)


def _targets(node: ast.AST, quiet: set[str]) -> list[Target]:
    targets = []
    if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
        targets = [_target(node, is_assigned=True)]
    elif isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] not in quiet:
        handed = node.args[:1]
        if isinstance(node.func, ast.Attribute):
            handed.insert(0, node.func.value)
        targets = [_target(each, is_assigned=False) for each in handed]
    return [target for target in targets if target.name]


def _target(node: ast.AST, *, is_assigned: bool) -> Target:
    """An item, or an item's attribute, is watched through its container."""
    if isinstance(node, ast.Name):
        return Target(node.id, is_assigned)
    if not isinstance(node, (ast.Attribute, ast.Subscript)):
        return Target("", is_assigned)
    outer = _target(node.value, is_assigned=is_assigned)
    if isinstance(node, ast.Subscript):
        return outer._replace(subscripts=(*outer.subscripts, ast.unparse(node.slice)))
    if outer.subscripts or not outer.name:
        return outer
    return outer._replace(name=f"{outer.name}.{node.attr}")
