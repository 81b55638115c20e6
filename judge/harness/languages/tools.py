"""dredd's compilers and interpreters, and how those on a student's machine differ."""

import re
from typing import NamedTuple

from harness.languages import release_notes
from harness.model.language import Tool

# On a Mac, `gcc` and `g++` are clang. It refuses these, and GCC 13 only warns about them.
CLANG_ERRORS_IN_C = (
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
    "incompatible-function-pointer-types",
    "return-mismatch",
    "return-type",
)
CLANG_ERRORS_IN_CPP = ("c++11-narrowing", "register", "reserved-user-defined-literal")
# Ubuntu's GCC adds these to every build. They also bring a warning for each unchecked `scanf`.
HARDENING = "-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE={} -fstack-protector-strong -Wno-unused-result"
# GCC 14 made errors of six warnings about old C, such as a call without its header.
OLD_C = 14, "-fpermissive"
# GCC 15 looks for errors in templates that are never used.
UNUSED_TEMPLATES = 15, "-Wno-template-body"

READ_FILES = "../read.d"  # A compiler lists here the files that it has read.

# Python 3.12 refuses what these warnings are about. The key is a word that such a program has.
REMOVED_FROM_PYTHON = {
    r"collections\W+(?:import\b.*)?\b[A-Z](?!ounter|rderedDict)": "Using or importing the ABCs",
    "sample": "Sampling from a set",
    "factorial": "Using factorial() with floats",
    "randrange|randint": "non-integer arguments to randrange",
}

GCC = Tool(
    "GCC",
    "gcc --version",
    (13,),
    release_notes.GCC,
    exact="gcc-13",
    newer=OLD_C,
    clang_errors=CLANG_ERRORS_IN_C,
    conda_packages="gcc=13.3 gxx=13.3",
    brew_formula="gcc@13",
    lists_its_files=f"-MMD -MF {READ_FILES}",
)
GXX = GCC._replace(
    ask="g++ --version", exact="g++-13", newer=UNUSED_TEMPLATES, clang_errors=CLANG_ERRORS_IN_CPP
)


class KnownDifference(NamedTuple):
    tool: str  # It applies if the name of the tool here has this word.
    signs: tuple[str, ...]  # Each of these patterns is in the source, or in the build's warnings.
    sentence: str


# With these, a program passes here and fails on dredd. No flag fixes that, so the judge only names
# them. docs/tools.md has the same table.
DIFFERENCES = (
    KnownDifference(
        "Python",
        (r"@(?:functools\.)?(?:lru_)?cache\b", r"setrecursionlimit"),
        "On dredd, a recursion through `@cache` or `@lru_cache` stops at about 3,300 calls, "
        "whatever `setrecursionlimit` says.",
    ),
    KnownDifference(
        "clang",
        (r"sync_with_stdio\s*\(\s*(?:false|0)", r"\bcout\b", r"\b(?:printf|puts|putchar)\s*\("),
        "On dredd, after `sync_with_stdio(false)`, what `cout` and `printf` print can come out in "
        "another order.",
    ),
    KnownDifference(
        "clang",
        (r"warning: .* cannot be narrowed",),
        "It narrows a value inside braces, and GCC 13 refuses that for a constant.",
    ),
    KnownDifference(
        "clang",
        (r"\b(\w+)\(\)\s*,\s*\1\(\)",),
        "GCC works out the arguments of a call from the right, which matters if two of them read "
        "input.",
    ),
)


def known_differences(tool: str, source: str, warnings: str) -> list[str]:
    text = f"{source}\n{warnings}"
    return [
        each.sentence
        for each in DIFFERENCES
        if each.tool in tool and all(re.search(sign, text) for sign in each.signs)
    ]
