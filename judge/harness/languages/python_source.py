"""Facts about a Python program: what it imports, whether it can vary, and how it recurses."""

from __future__ import annotations

import ast
import functools
import re
import warnings
from collections.abc import Iterator

from harness.model.source import Source

# Nothing in these modules depends on the clock, on chance or on an address.
DETERMINISTIC_MODULES = """__future__ abc array bisect collections copy dataclasses decimal enum
fileinput fractions functools heapq io itertools math operator queue re statistics string sys
typing"""
# Strings and objects get new hashes in each run, which changes the order of a set.
NONDETERMINISTIC_NAMES = (
    "set",
    "frozenset",
    "hash",
    "__hash__",
    "id",
    "eval",
    "exec",
    "__import__",
)


COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp)


def is_deterministic(source: Source) -> bool:
    if not set(imported_modules(source, even_if_guarded=True)) <= {*DETERMINISTIC_MODULES.split()}:
        return False
    tree = _parsed(source.content)
    return tree is not None and not any(map(_is_nondeterministic, ast.walk(tree)))


def frames_per_call(source: Source) -> int:
    """How many frames an older Python counts for one call of a recursion, where 3.12 counts one.

    Before 3.12, a call through `functools.cache` and a comprehension each took a frame.
    """
    tree, frames = _parsed(source.content), 1
    for function in ast.walk(tree) if tree else ():
        if isinstance(function, ast.FunctionDef) and _calls(function, function.name):
            is_cached = any("cache" in ast.unparse(each) for each in function.decorator_list)
            inner = (node for node in ast.walk(function) if isinstance(node, COMPREHENSIONS))
            frames = max(frames, 1 + is_cached + any(_calls(each, function.name) for each in inner))
    return frames


def _calls(tree: ast.AST, name: str) -> bool:
    return any(isinstance(x, ast.Call) and _name_of(x.func) == name for x in ast.walk(tree))


def _is_nondeterministic(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and _name_of(node.func) == "open":
        return not any(ast.unparse(x) in ("0", "1", "'/dev/stdin'") for x in node.args[:1])
    if isinstance(node, ast.BinOp):  # `a.keys() & b` is a set too.
        calls = (side for side in (node.left, node.right) if isinstance(side, ast.Call))
        return any(_name_of(call.func) in ("keys", "items") for call in calls)
    return isinstance(node, (ast.Set, ast.SetComp)) or _name_of(node) in NONDETERMINISTIC_NAMES


def _name_of(node: ast.AST) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


@functools.lru_cache(1)
def _parsed(content: bytes) -> ast.Module | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are the program's to print.
        try:
            return ast.parse(content)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def imported_modules(source: Source, *, even_if_guarded: bool = False) -> Iterator[str]:
    """The modules. A guard is a `try` that allows for a missing one, or a type checker's `if`."""
    tree = _parsed(source.content)
    nodes: list[ast.AST] = [tree] if tree else []
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]
        elif even_if_guarded or not _is_guard(node):
            nodes += (each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.expr))


def _is_guard(node: ast.AST) -> bool:
    if isinstance(node, ast.Try):
        caught = (ast.dump(each.type) if each.type else "ImportError" for each in node.handlers)
        return any(re.search("ImportError|ModuleNotFound|'Exception", each) for each in caught)
    return isinstance(node, ast.If) and "TYPE_CHECKING" in ast.dump(node.test)
