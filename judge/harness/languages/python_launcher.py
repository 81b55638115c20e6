"""Runs a Python program as `python3 FILE` would: `python_launcher.py FILE`. It runs under the
user's python3, and imports nothing of the judge's. The scripts that mark, trace or wrap a program,
or run its mutants, all start it through `execute`.

On SIGPROF the program prints where it is, and goes on.

Python 3.14 works out an annotation only when it is asked for. dredd's 3.12 does so at once, and
fails on a name that is not defined, so here each annotation is also made a statement.

On a Mac and from 3.14 on, `multiprocessing` starts the program anew. Here it forks, as on dredd.

An older Python recurses less deeply than dredd's. Before 3.12 it counts KNIGHT_FRAMES_PER_CALL
frames for one call, so the limit is multiplied. Before 3.11 each call takes some of the C stack, so
with KNIGHT_LARGE_STACK the program runs in a thread, whose stack can be of any size even on a Mac.
"""

from __future__ import annotations

import ast
import faulthandler
import importlib.machinery
import os
import signal
import sys
import types
from collections.abc import Callable
from typing import Any

OWN_FRAMES = 3
LARGE_STACK_BYTES = 1 << 30
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class EagerAnnotations(ast.NodeTransformer):
    def __init__(self) -> None:
        self.is_in_a_function = False

    def visit(self, node: ast.AST) -> object:
        annotations, outer = self.annotations_of(node), self.is_in_a_function
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            self.is_in_a_function = isinstance(node, FUNCTIONS)
        self.generic_visit(node)
        self.is_in_a_function = outer
        statements = [ast.copy_location(ast.Expr(each), each) for each in annotations]
        if isinstance(node, ast.AnnAssign):
            return [node, *statements]
        return [*statements, node] if statements else node

    def annotations_of(self, node: ast.AST) -> list[ast.expr]:
        if isinstance(node, ast.AnnAssign) and not self.is_in_a_function:
            return [node.annotation]
        if not isinstance(node, FUNCTIONS) or getattr(node, "type_params", None):
            return []
        found = [each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg)]
        found.append(node.returns)
        # A string would become the docstring, and needs no working out.
        return [
            each for each in found if each and not isinstance(each, (ast.Starred, ast.Constant))
        ]


class ForkingFinder:
    """Changes the default once `multiprocessing` loads, since loading it early would be slow."""

    def find_spec(self, name: str, path: Any, _target: object = None) -> Any:
        if name != "multiprocessing.context":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_change(module: Any) -> None:
            load(module)
            module._default_context._default_context = module.ForkContext()

        spec.loader.exec_module = load_and_change
        return spec


def like_dredds(source: bytes, path: str) -> ast.Module:
    tree = ast.parse(source, path, feature_version=(3, 12))
    imports = (node for node in tree.body if isinstance(node, ast.ImportFrom))
    futures = [name.name for node in imports if node.module == "__future__" for name in node.names]
    if "annotations" not in futures:
        EagerAnnotations().visit(tree)
    return tree


def scale_recursion_limit(frames_per_call: int) -> None:
    set_limit = sys.setrecursionlimit

    def set_scaled_limit(limit: int) -> None:
        set_limit(min(limit * frames_per_call + OWN_FRAMES, max(limit, 2**31 - 1)))

    set_scaled_limit(sys.getrecursionlimit())
    if frames_per_call > 1:
        sys.setrecursionlimit = set_scaled_limit


def on_a_large_stack(function: Callable[[], object]) -> None:
    import threading  # Loading it would slow every other run.

    errors: list[BaseException] = []

    def call() -> None:
        try:
            function()
        except BaseException as error:
            errors.append(error)

    threading.stack_size(LARGE_STACK_BYTES)
    vars(threading)["stack_size"] = lambda size=0: 0  # The program's own threads get it too.
    thread = threading.Thread(target=call)
    thread.start()
    thread.join()
    if errors:
        raise errors[0]


def execute(
    path: str,
    prepare: Callable[[bytes], None] | None = None,
    module_name: str = "__main__",
    names: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """Runs a file as a module that starts with these names, and returns the names that it has then.

    `prepare` gets the source once it has compiled, just before it runs.
    """
    module = sys.modules[module_name] = types.ModuleType(module_name)
    vars(module).update(names or {}, __file__=path, __builtins__=sys.modules["builtins"])
    with open(path, "rb") as file:
        source = file.read()
    is_unlike_dredds = module_name == "__main__" and sys.version_info >= (3, 14)
    tree = like_dredds(source, path) if is_unlike_dredds else source
    code = compile(tree, path, "exec", dont_inherit=True)
    if prepare:
        prepare(source)
    exec(code, vars(module))
    return vars(module)


def program_path() -> str:
    """Makes `SCRIPT FILE` look like `FILE` to the program, and returns that file's full path."""
    del sys.argv[0]
    path = os.path.abspath(sys.argv[0])
    sys.path[0] = os.path.dirname(path)
    return path


def main() -> None:
    faulthandler.register(signal.SIGPROF)
    sys.meta_path.insert(0, ForkingFinder())
    path = program_path()
    scale_recursion_limit(int(os.environ.pop("KNIGHT_FRAMES_PER_CALL", 1)))
    if os.environ.pop("KNIGHT_LARGE_STACK", ""):
        on_a_large_stack(lambda: execute(path))
    else:
        execute(path)


if __name__ == "__main__":
    main()
