"""Python, what dredd's 3.12 has, and how another version is made to behave like it."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness.languages import library, release_notes
from harness.languages.library import PYTHON_LIBRARY, PYTHON_PACKAGES
from harness.languages.python_f_strings import newer_f_string
from harness.languages.python_source import frames_per_call, imported_modules, is_deterministic
from harness.model.hint import Hint
from harness.model.language import (
    DOUBLE,
    SINGLE,
    Feature,
    InstalledTool,
    KnownDifference,
    Language,
    Launch,
    OtherFile,
    Tool,
    Version,
)
from harness.model.source import Source
from harness.text import quoted

DREDDS = 3, 12, 3
LAUNCHER = Path(__file__).with_name("python_launcher.py")
TRIPLE = r"(?:'''.*?'''|" r'""".*?""")'
# dredd's runner, and the modules that it loads from files on Python 3.12, directly or not.
RUNNERS_MODULES = """run _json _weakrefset collections contextlib copyreg enum functools getopt
gettext json keyword linecache locale logging operator re reprlib selectors signal string subprocess
textwrap threading token tokenize traceback types warnings weakref"""
# Python 3.12 refuses what these warnings are about. The key is a word that such a program has.
REMOVED_FROM_PYTHON = {
    r"collections\W+(?:import\b.*)?\b[A-Z](?!ounter|rderedDict)": "Using or importing the ABCs",
    "sample": "Sampling from a set",
    "factorial": "Using factorial() with floats",
    "randrange|randint": "non-integer arguments to randrange",
}
MAX_INT_DIGITS = 4300
# These are the first versions of Python 3.9 and 3.10 that have that limit.
INT_LIMIT_SINCE: dict[Version, Version] = {(3, 9): (3, 9, 14), (3, 10): (3, 10, 7)}
CACHED_RECURSION = KnownDifference(
    "Python",
    (r"@(?:functools\.)?(?:lru_)?cache\b", r"setrecursionlimit"),
    "On dredd, a recursion through `@cache` or `@lru_cache` stops at about 3,300 calls, "
    "whatever `setrecursionlimit` says.",
)


def _launch(source: Source, installed: InstalledTool) -> Launch:
    """What makes this Python behave like dredd's. The launcher's docstring has the reasons."""
    variables, version = {}, installed.version
    if (3, 9) <= version < (3, 12):
        code = PYTHON.without_comments(source.text)
        removed = [text for word, text in REMOVED_FROM_PYTHON.items() if re.search(word, code)]
        if removed:
            variables["PYTHONWARNINGS"] = ",".join(f"error:{warning}" for warning in removed)
        if (frames := frames_per_call(source)) > 1:
            variables["KNIGHT_FRAMES_PER_CALL"] = str(frames)
        if "setrecursionlimit" in code and (version < (3, 11) or frames > 1):
            variables["KNIGHT_LARGE_STACK"] = "1"
    has_settings = any(name.startswith("KNIGHT_") for name in variables)
    return Launch(variables, has_settings or sys.platform == "darwin" or version >= (3, 14))


def _missing_features(
    source: Source, installed: InstalledTool, error: str, line: int | None
) -> Iterator[Feature]:
    code, version = PYTHON.without_comments(source.text), installed.version
    may_be_an_f_string = error.startswith("SyntaxError") and version < (3, 12)
    if may_be_an_f_string and (name := newer_f_string(source.text, line or 0)):
        yield Feature(name, (3, 12))
    yield from library.newer_than(version, library.missing_in_python(error, code), "python")
    if error.startswith("RecursionError") and "cache" in code and (3, 12) <= version < DREDDS:
        yield Feature("a recursion of over 500 calls through a cache", DREDDS)


def _impossible_output(source: Source, installed: InstalledTool, outputs: Iterable[bytes]) -> str:
    since = INT_LIMIT_SINCE.get(installed.version[:2], ())
    if installed.version >= since or "max_str_digits" in source.text:
        return ""
    numbers = (number for output in outputs for number in re.findall(rb"\d+", output))
    is_too_long = any(len(number) > MAX_INT_DIGITS for number in numbers)
    return f"an int of over {MAX_INT_DIGITS:,} digits" if is_too_long else ""


def _stubs(source: Source) -> dict[str, str]:
    return {
        f"{module}.py": f"raise ModuleNotFoundError({f'No module named {module!r}'!r})\n"
        for module in imported_modules(source, even_if_guarded=True)
        if not _is_on_dredd(module) and module != source.stem
    }


def _missing_import(module: str) -> Iterator[Hint]:
    if not _is_on_dredd(module):
        yield Hint(
            "missing-import",
            f"It imports {quoted(module)}, which dredd lacks. dredd has requests, tornado, "
            "yaml, and Python 3.12's library without `tkinter` and `turtle`.",
        )


def _is_on_dredd(module: str) -> bool:
    return module in PYTHON_LIBRARY | PYTHON_PACKAGES or module.startswith("_")


PYTHON = Language(
    name="Python",
    extensions=".py",
    run="python3 FILE",
    install="Python 3 (Debian: python3)",
    tool=Tool(
        "Python",
        "python3 --version",
        DREDDS,
        release_notes.PYTHON,
        exact="python3.12",
        oldest=(3, 9),
        conda_packages="python=3.12.3",
        brew_formula="python@3.12",
        errors_of_an_old_one=r"(?:Syntax|Import|Attribute|Type)Error",
        differences=(CACHED_RECURSION,),
        missing_features=_missing_features,
        impossible_output=_impossible_output,
        stubs=_stubs,
    ),
    launcher=str(LAUNCHER),
    launch=_launch,
    is_deterministic=is_deterministic,
    other_file=OtherFile("", (".py", "/__init__.py"), imported_modules, _missing_import),
    comment=rf"#[^\n]*|^[ \t]*[rR]?{TRIPLE}",  # A docstring counts as a comment.
    string=f"{TRIPLE}|{DOUBLE}|{SINGLE}",
    crash_report=r"(?:Traceback \(most recent call last\):\n|(?=  File \"))(?: .*\n)+(\w.*)"
    r"|(SyntaxError: Non-UTF-8 code .* on line \d+)",
    names_the_crash_last=True,
    reserved_stems=tuple(RUNNERS_MODULES.split()),
)
