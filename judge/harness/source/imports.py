"""Finds the modules that a Python program imports."""

import ast
import re
import warnings
from collections.abc import Iterator

from harness.model.source import Source


def imported_modules(source: Source, *, even_if_guarded: bool = False) -> Iterator[str]:
    """The modules. A guard is a `try` that allows for a missing one, or a type checker's `if`."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are the program's to print.
        try:
            nodes: list[ast.AST] = [ast.parse(source.content)]
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            nodes = []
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
