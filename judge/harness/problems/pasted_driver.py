"""Runs a pasted `knightDialer` or `knight_dialer` as a program: `pasted_driver.py FILE`.

It runs under the user's python3.
"""

import bisect
import builtins
import collections
import copy
import ctypes
import functools
import heapq
import itertools
import math
import operator
import os
import random
import re
import statistics
import string
import sys
import threading
import types
import typing

from harness.languages.python_launcher import execute

# LeetCode lets a solution use these modules, and the names in them, without an import. Where two
# have the same name, the later one wins.
OPENED = (
    *(string, re, sys, operator, random, statistics),
    *(typing, functools, collections, itertools, copy, math, heapq, bisect),
)
FUNCTION_NAMES = ("knightDialer", "knight_dialer")
STACK_BYTES = 256 << 20
FRAMES_PER_DIGIT = 20


class ModuleOrFunction:
    """A name such as `bisect` or `copy`, which stands for a module and for a function in it."""

    def __init__(self, module: types.ModuleType) -> None:
        vars(self).update(vars(module))
        self._function = getattr(module, module.__name__)

    def __call__(self, *arguments: object, **keywords: object) -> typing.Any:
        return self._function(*arguments, **keywords)


def preloaded() -> dict[str, typing.Any]:
    names: dict[str, typing.Any] = {}
    for module in OPENED:
        public = getattr(module, "__all__", [name for name in dir(module) if name[0] != "_"])
        names.update((name, getattr(module, name)) for name in public if name not in vars(builtins))
    for module in OPENED:
        is_also_a_function = hasattr(module, module.__name__)
        names[module.__name__] = ModuleOrFunction(module) if is_also_a_function else module
    return names


def function_in(names: dict[str, typing.Any]) -> typing.Any:
    classes = [each for each in (names.get("Solution"), *names.values()) if isinstance(each, type)]
    for owner, name in itertools.product(classes, FUNCTION_NAMES):
        if name in vars(owner):
            return getattr(owner(), name)
    name = next(filter(names.__contains__, FUNCTION_NAMES), FUNCTION_NAMES[0])
    function = names[name]
    if getattr(function, "__wrapped__", function).__code__.co_varnames[0] != "self":
        return function
    return getattr(type("Solution", (), names)(), name)  # The methods came without their class.


def answer(path: str, answers: typing.TextIO) -> None:
    lengths = list(map(int, sys.stdin.read().split()))
    depth = 1000 + FRAMES_PER_DIGIT * max(lengths, default=0)
    sys.setrecursionlimit(depth)
    # Python 3.12 and 3.13 also limit calls through C, as through `cache` or `sum`, and have no
    # setting for that. Each call below raises that limit by one, for this thread.
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        for _ in range(depth):
            ctypes.pythonapi.Py_LeaveRecursiveCall()
    names = execute(path, module_name="solution", names=preloaded())
    sys.setrecursionlimit(max(depth, sys.getrecursionlimit()))
    for length in lengths:
        print(function_in(names)(length), file=answers, flush=True)


def with_advice(error: BaseException) -> BaseException:
    # A name with a dot is a missing part of a package that is installed already.
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        error.msg += f"; in a virtual environment, run `pip install {error.name}`"
    return error


def main(path: str) -> None:
    sys.path[0] = ""
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    errors: list[typing.Any] = []
    threading.excepthook = lambda failure: errors.append(failure.exc_value)
    threading.stack_size(STACK_BYTES)
    thread = threading.Thread(target=answer, args=(path, answers), daemon=True)
    thread.start()
    thread.join()
    if errors:
        raise with_advice(errors[0])


if __name__ == "__main__":
    main(sys.argv[1])
