"""Prints this Python's version, and the public names in the modules that are its arguments.

A name is `module.name`, `Class.attribute`, or `function(keyword=)`.
"""

import contextlib
import importlib
import inspect
import pkgutil
import sys
import warnings
from collections.abc import Iterator
from types import ModuleType


def modules(names: list[str]) -> Iterator[ModuleType]:
    for name in names:
        with contextlib.suppress(ImportError):
            module = importlib.import_module(name)
            yield module
            parts = [part.name for part in pkgutil.iter_modules(getattr(module, "__path__", []))]
            yield from modules([f"{name}.{part}" for part in parts if is_public(part)])


def is_public(name: str) -> bool:
    return not name.startswith(("_", "test"))


def members(owner: object) -> Iterator[tuple[str, object]]:
    for name in filter(is_public, dir(owner)):
        value = getattr(owner, name, None)
        if not isinstance(value, ModuleType):
            yield name, value


def keywords(name: str, function: object) -> Iterator[str]:
    with contextlib.suppress(TypeError, ValueError, AttributeError):  # Some have no signature.
        for parameter in inspect.signature(function).parameters.values():
            if parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                yield f"{name}({parameter.name}=)"


def names_in(module: ModuleType) -> Iterator[str]:
    for name, value in members(module):
        yield f"{module.__name__}.{name}"
        yield from keywords(name, value)
        for attribute, member in members(value) if isinstance(value, type) else ():
            yield f"{value.__name__}.{attribute}"
            yield from keywords(attribute, member)


warnings.simplefilter("ignore")
print("{}.{}".format(*sys.version_info))
print(*{name for module in list(modules(sys.argv[1:])) for name in names_in(module)})
