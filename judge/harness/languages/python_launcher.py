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

import faulthandler
import os
import sys
import types

# Many runs load this file, and these imports would double the time that Python takes to start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any
if TYPE_CHECKING or sys.version_info >= (3, 14):
    import ast

SIGPROF = 27  # It is the same on Linux and macOS.
OWN_FRAMES = 3
LARGE_STACK_BYTES = 1 << 30


def make_annotations_eager(node: ast.AST, is_in_a_function: bool = False) -> None:
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        is_in_a_function = not isinstance(node, ast.ClassDef)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            make_annotations_eager(child, is_in_a_function)
    for field in ("body", "orelse", "finalbody"):
        block = getattr(node, field, [])
        block[:] = [x for each in block for x in with_its_annotations(each, is_in_a_function)]


def with_its_annotations(node: ast.stmt, is_in_a_function: bool) -> list[ast.stmt]:
    if isinstance(node, ast.AnnAssign) and not is_in_a_function:
        return [node, ast.copy_location(ast.Expr(node.annotation), node.annotation)]
    if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        return [node]
    if getattr(node, "type_params", None):
        return [node]
    found = [each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg)]
    found.append(node.returns)
    # A string would become the docstring, and needs no working out.
    needed = (each for each in found if each and not isinstance(each, (ast.Starred, ast.Constant)))
    return [*(ast.copy_location(ast.Expr(each), each) for each in needed), node]


class ForkingFinder:
    """Changes the default once `multiprocessing` loads, since loading it early would be slow."""

    def find_spec(self, name: str, path: Any, _target: object = None) -> Any:
        if name != "multiprocessing.context":
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path)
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
        make_annotations_eager(tree)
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
    faulthandler.register(SIGPROF)
    sys.meta_path.insert(0, ForkingFinder())
    path = program_path()
    scale_recursion_limit(int(os.environ.pop("KNIGHT_FRAMES_PER_CALL", 1)))
    if os.environ.pop("KNIGHT_LARGE_STACK", ""):
        on_a_large_stack(lambda: execute(path))
    else:
        execute(path)


if __name__ == "__main__":
    main()
