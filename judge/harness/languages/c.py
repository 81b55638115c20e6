"""C and C++, and how another GCC, or a Mac's clang, is made to behave like dredd's GCC 13."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import partial

from harness.languages import library, release_notes
from harness.model.language import (
    READ_FILES,
    Compile,
    Feature,
    InstalledTool,
    KnownDifference,
    Language,
    OtherFile,
    Tool,
)
from harness.model.source import Source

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

UNCAUGHT_CPP = (
    r"terminate called after throwing an instance of '(.*)'\n(?: +what\(\): +(.*))?"
    r"|.*terminating \w+ (?:to )?uncaught exception of type (.*)"
)
NARROWING = r"(?m)^(\S+?:(\d+):(\d+): )warning: (.* cannot be narrowed .*)"
CONSTANT = r"(?m)#\s*define\s+(\w+)\s+[-+*/()\d.eE ]+$|\bconstexpr\b[\w\s]+?(\w+)\s*="
# A name that is declared so is the program's own, which saves the build that would show that.
PLAIN_DECLARATION = r"\b(?:int|long|char|bool|double|auto|void|size_t|string|struct)[ &*]+(\w+)"
RENAMED = "knight_"

DIFFERENCES = (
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


def _flags(clang_errors: tuple[str, ...], newer: tuple[int, str], installed: InstalledTool) -> str:
    hardening = ""
    if "CS_GNU_LIBC_VERSION" in os.confstr_names:  # It needs glibc, and level 3 a newer compiler.
        hardening = HARDENING.format(3 if installed.version >= (12,) else 2)
    if installed.is_clang:
        warnings = " ".join(f"-Wno-error={name}" for name in clang_errors)
        # GCC also reports every error, where clang stops at 20.
        return f"{hardening} -ferror-limit=0 -Wno-unknown-warning-option {warnings}"
    since, flags = newer
    return f"{hardening} {flags}" if installed.version >= (since,) else hardening


def _missing_features(
    source: Source, _installed: InstalledTool, error: str, _line: int | None
) -> Iterator[Feature]:
    code = C.without_comments(source.text)
    header = re.search(r"fatal error: '?([^\s':]+)(?:: No such file|' file not found)", error)
    if header and header[1] in library.table("headers"):
        yield Feature(f"the header `{header[1]}`", GCC.dredds)
    is_visible = re.search(r"using\s+namespace\s+std\b", code) or re.search(r"\Wstd[^:]", error)
    for name in library.undeclared_in_cpp(error):
        if is_visible and library.is_included(name, code):
            yield Feature(f"`{name}` with only these headers", GCC.dredds)


def _headers_that_dredd_lacks(code: str) -> list[str]:
    included = re.findall(library.INCLUDE, code)
    return [x for x in included if x[0] != "/" and x not in library.table("headers")]


def _missing_include(code: str, compile_text: Compile) -> str:
    """GCC 13's error, if a library name compiles here only because other headers bring it in.

    The suspects are renamed. One that the program declares itself then still compiles.
    """
    suspects = library.names_without_a_header(code) - set(re.findall(PLAIN_DECLARATION, code))
    if not suspects:
        return ""
    pattern = rf"{library.INCLUDE}|(?<![\w.])(?<!->)(?P<name>{'|'.join(suspects)})\b"

    def rename(found: re.Match[str]) -> str:
        return RENAMED + found[0] if found["name"] else found[0]

    command = CPP.compile.replace("-o NAME", "-fsyntax-only")
    message = compile_text(command, re.sub(pattern, rename, code))
    for line in message.splitlines():
        for name in library.undeclared_in_cpp(line):
            if name.startswith(RENAMED) and (place := re.match(r"[^:]+:\d+", line)):
                name = name.removeprefix(RENAMED)
                header = library.usual_header(name)
                words = f"with dredd's GCC 13, '{name}' needs '#include <{header}>'"
                return f"{place[0]}: error: {words}\n"
    return ""


def _narrowing_error(message: str, code: str) -> str:
    """The first warning that GCC 13 gives as an error, and what follows it. It may be empty.

    GCC 13 refuses a constant that is narrowed in braces, as in `int a[] = {1e9}`, and only warns
    about a variable. clang has one flag for both.
    """
    lines = code.split("\n")
    constants = {"std", "pow", *map("".join, re.findall(CONSTANT, code))}
    for found in re.finditer(NARROWING, message):
        place, line, column, words = found.groups()
        rest = "".join(lines[int(line) - 1 : int(line)])[int(column) - 1 :]
        value = re.match(r"(?:\([^()]*\)|[^,}])*", rest)
        names = re.findall(r"(?<![\w.])[^\W\d]\w*", value[0] if value else "")
        is_a_constant = words.startswith("type") and rest and constants.issuperset(names)
        if is_a_constant or words.startswith("constant expression"):
            return f"{place}error: {words}{message[found.end() :]}"
    return ""


GCC = Tool(
    "GCC",
    "gcc --version",
    (13,),
    release_notes.GCC,
    exact="gcc-13",
    conda_packages="gcc=13.3 gxx=13.3",
    brew_formula="gcc@13",
    lists_its_files=f"-MMD -MF {READ_FILES}",
    clang_lacks=release_notes.ONLY_GCC,
    differences=DIFFERENCES,
    flags=partial(_flags, CLANG_ERRORS_IN_C, OLD_C),
    missing_features=_missing_features,
    absent_headers=_headers_that_dredd_lacks,
    error_in_warnings=_narrowing_error,
)
GXX = GCC._replace(
    ask="g++ --version",
    exact="g++-13",
    flags=partial(_flags, CLANG_ERRORS_IN_CPP, UNUSED_TEMPLATES),
    error_from_a_probe=_missing_include,
)

C = Language(
    name="C",
    extensions=".c",
    compile="gcc -std=gnu17 -O2 -o NAME FILE -lm",
    run="./NAME",
    install="GCC (Debian: build-essential; macOS: xcode-select --install)",
    trivial="#include <stdio.h>\nint main(void) {}",
    tool=GCC,
    flags="-pipe",  # It gives the same program a little sooner.
    warning_flags="-Wall -Wextra",
    has_preprocessor=True,
    other_file=OtherFile(r'(?m)^\s*#\s*include\s*["<]([^">\n]+)'),
)
CPP = C._replace(
    name="C++",
    extensions=".cc .cpp",
    compile="g++ -std=gnu++17 -O2 -o NAME FILE -lm",
    install="G++ (Debian: build-essential; macOS: xcode-select --install)",
    trivial="#include <cstdio>\nint main() {}",
    tool=GXX,
    other_file=OtherFile(r'(?m)^\s*#\s*include\s*["<]([^">\n]+\.\w+)'),
    crash_report=UNCAUGHT_CPP,
)
