"""Runs a Python program with a call after each statement, and saves a deep copy of its variables.

It shares no code and no method with the judge's tracer, whose steps are checked against it.
"""

import ast
import copy
import io
import sys
import types
from contextlib import redirect_stdout, suppress

SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete)
NO_DATA = (types.ModuleType, types.FunctionType, types.GeneratorType, io.IOBase)


def call(kind, line, value="None"):
    return ast.parse(f"_note({kind!r}, {line}, {value}, locals(), globals())").body[0]


class Noting(ast.NodeTransformer):
    def visit(self, node):
        self.generic_visit(node)
        if isinstance(node, SIMPLE):
            return [call("before", node.lineno), node, call("after", node.lineno)]
        if isinstance(node, ast.Return):
            noted = call("return", node.lineno).value
            noted.args[2] = node.value or ast.Constant(None)
            return ast.Return(noted)
        if isinstance(node, ast.Yield):
            noted = call("yield", node.lineno).value
            noted.args[2] = node.value
            return ast.Yield(noted)
        if isinstance(node, (ast.FunctionDef, ast.For, ast.While, ast.If, ast.With)):
            node.body.insert(0, call("enter", node.lineno))
        if isinstance(node, (ast.If, ast.While)):
            node.orelse.insert(0, call("enter", node.lineno))
        return [node, call("enter", node.lineno)] if isinstance(node, ast.ClassDef) else node


def copied(value):
    """deepcopy shares a class, though its attributes can change."""
    if isinstance(value, type):
        fields = {k: v for k, v in vars(value).items() if isinstance(v, (int, list))}
        return type(value.__name__, (), {**copy.deepcopy(fields), "__module__": "__main__"})
    return copy.deepcopy(value)


def record(source, question):
    """Each entry has its kind, its line, the value returned or yielded, and the variables."""
    entries = []

    def note(kind, line, value, own, shared):
        variables = {}
        for name, item in {**shared, **own}.items():
            if not name.startswith(("__", "_note")) and not isinstance(item, NO_DATA):
                with suppress(TypeError):
                    variables[name] = copied(item)
        entries.append((kind, line, copy.deepcopy(value), variables))
        return value

    tree = ast.fix_missing_locations(Noting().visit(ast.parse(source)))
    # Unparsing gives the added calls valid positions. Each has its true line as an argument.
    code = compile(ast.unparse(tree), "noted", "exec")
    given, sys.stdin = sys.stdin, io.StringIO(question)
    try:
        with redirect_stdout(io.TextIOWrapper(io.BytesIO())), suppress(Exception):
            exec(code, {"__name__": "__main__", "_note": note})
    finally:
        sys.stdin = given
    return entries
