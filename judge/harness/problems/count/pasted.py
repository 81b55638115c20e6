"""Recognises a Python file that only defines the function, as on LeetCode and in interviews."""

from __future__ import annotations

import ast
import re
from pathlib import Path

from harness.explain.upload_warnings import python_tree
from harness.model.source import Source

DRIVER = Path(__file__).with_name("driver.py")


def pasted_function(source: Source) -> str | None:
    """Its name, if the file has one and reads no input of its own."""
    tree = python_tree(source) if source.extension == ".py" else None
    if not tree or any(map(_reads_input, ast.walk(tree))):
        return None
    for node in tree.body:
        if _is_function(node, "knight_dialer", 1):
            return "knight_dialer(n)"
        is_solution = isinstance(node, ast.ClassDef) and node.name == "Solution"
        if is_solution and any(_is_function(each, "knightDialer", 2) for each in ast.walk(node)):
            return "Solution.knightDialer"
    return None


def _is_function(node: ast.AST, name: str, parameters: int) -> bool:
    if not isinstance(node, ast.FunctionDef) or node.name != name:
        return False
    return 0 < len(node.args.args) - len(node.args.defaults) <= parameters


def _reads_input(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return bool(re.match(r"input\(|open\((0|'/dev/stdin)|fileinput\.", ast.unparse(node)))
    return getattr(node, "attr", None) == "stdin" or getattr(node, "id", None) == "stdin"
