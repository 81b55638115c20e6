"""Runs a pasted `knight_dialer(n)` or `Solution.knightDialer` as a program: `driver.py FILE`.

It runs under the user's python3, and imports nothing of the judge's.
"""

import collections
import functools
import importlib
import itertools
import sys
import typing

# What those sites let a solution use without an import.
MODULES = ("bisect", "collections", "functools", "heapq", "itertools", "math", "sys", "typing")
OPENED = (collections, functools, itertools, typing)


def main(path: str) -> None:
    sys.path[0] = ""
    answers, sys.stdout = sys.stdout, sys.stderr  # the sites ignore what a solution prints
    names: dict[str, typing.Any] = {name: importlib.import_module(name) for name in MODULES}
    for module in OPENED:
        public = getattr(module, "__all__", [name for name in dir(module) if name[0] != "_"])
        names.update((name, getattr(module, name)) for name in public)
    names.update(Counter=collections.Counter, OrderedDict=collections.OrderedDict)
    names["__name__"] = "solution"
    sys.modules["solution"] = type(sys)("solution")  # dataclasses look their module up
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), names)
    is_method = hasattr(names.get("Solution"), "knightDialer")
    for word in sys.stdin.read().split():
        function = names["Solution"]().knightDialer if is_method else names["knight_dialer"]
        print(function(int(word)), file=answers, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
