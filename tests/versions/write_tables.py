"""Writes the tables in judge/harness/languages/library/ by asking the tools themselves.

The arguments are installation prefixes: that of dredd's tools, and then those of the older Pythons,
oldest first. .ci/run shows the command, and fails if a table differs from what this writes.
"""

from __future__ import annotations

import re
import subprocess
import sys
import textwrap
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "judge"))

from harness.languages.library import (  # noqa: E402
    PYTHON_LIBRARY,
    TABLES,
)

# Importing the first two does something. The names of the rest depend on the system's libraries.
SKIPPED_MODULES = {"antigravity", "this", "curses", "dbm", "pyexpat", "readline", "sqlite3", "ssl"}
JAVA_RELEASES = ("17", "18", "19", "20", "21")
MACRO_HEADERS = ("cassert", "cfloat", "climits", "cmath", "cstdint")
EVERYTHING = "bits/stdc++.h"


def output_of(*command: str | Path, given: str = "", check: bool = True) -> str:
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=check)
    return done.stdout if check else done.stderr


def added_names(names_by_version: dict[str, set[str]]) -> dict[str, list[str]]:
    """The newest version's names that some older one lacks, under the version that added each."""
    *older, newest = versions = list(names_by_version)
    added = defaultdict(list)
    for name in names_by_version[newest]:
        if lacking := [version for version in older if name not in names_by_version[version]]:
            added[versions[versions.index(lacking[-1]) + 1]].append(name)
    return added


def python_table(prefixes: list[Path]) -> dict[str, list[str]]:
    names = {}
    for prefix in prefixes:
        modules = sorted(PYTHON_LIBRARY - SKIPPED_MODULES)
        listing = output_of(prefix / "bin/python3", "-I", HERE / "python_names.py", *modules)
        version, *rest = listing.split()
        names[version] = set(rest)
    return added_names(names)


def java_table(prefix: Path) -> dict[str, list[str]]:
    """JDK 21 carries the signatures of earlier releases, for `javac --release`."""
    java, lister = prefix / "bin/java", HERE / "JavaNames.java"
    return added_names({x: set(output_of(java, lister, x).split()) for x in JAVA_RELEASES})


class Gcc:
    def __init__(self, prefix: Path) -> None:
        self.command = [prefix / "bin/g++", "-std=gnu++17", "-O2", "-x", "c++", "-"]
        searched = output_of(*self.command, "-E", "-v", check=False)
        listed = searched.split("<...> search starts here:\n")[1].split("End of")[0].split()
        # The prefix's own folder holds other packages' headers.
        self.folders = [x for x in map(Path, listed) if x.resolve() != prefix.resolve() / "include"]

    def headers(self) -> set[str]:
        paths = ((folder, path) for folder in self.folders for path in folder.rglob("*"))
        return {str(path.relative_to(folder)) for folder, path in paths if path.is_file()}

    def standard_headers(self) -> list[str]:
        """Those that bits/stdc++.h includes in C++17, and the C spelling of each that has one."""
        expanded = self.expanded(EVERYTHING, "-dI")
        names = set(re.findall(r"(?m)^#include <(\w+)>", expanded))
        return sorted(
            names | ({f"{name[1:]}.h" for name in names if name[0] == "c"} & self.headers())
        )

    def expanded(self, header: str, *flags: str) -> str:
        return output_of(*self.command, "-E", "-P", *flags, given=f"#include <{header}>\n")

    def macros(self, header: str) -> set[str]:
        return set(re.findall(r"#define ([A-Za-z]\w*)", self.expanded(header, "-dM")))

    def declared(self, header: str, scope: str, names: set[str]) -> set[str]:
        """Those of the names that the header declares in a scope. Each gets a line to fail on."""
        by_line = dict(enumerate(sorted(names), 2))
        lines = [f"namespace n{line} {{ using {scope}::{x}; }}" for line, x in by_line.items()]
        given = "\n".join([f"#include <{header}>", *lines])
        errors = output_of(*self.command, "-fsyntax-only", "-w", given=given, check=False)
        failed = {int(line) for line in re.findall(r"<stdin>:(\d+):\d+: error", errors)}
        return {name for line, name in by_line.items() if line not in failed}


def defined_classes(text: str) -> set[str]:
    names = re.findall(r"\b(?:class|struct)\s+(\w+)\s*(?::[^;{:][^;{]*)?\{", text)
    return {*names, *(name.removeprefix("basic_") for name in names)}


def cpp_table(gcc: Gcc) -> dict[str, list[str]]:
    """The library's names, under the headers that each make them usable, the smallest first."""
    whole = gcc.expanded(EVERYTHING)
    # Of GCC's own names, programs use only those that come with <algorithm>, such as `__gcd`.
    words = {
        *re.findall(r"\b[A-Za-z]\w*", whole),
        *re.findall(r"\b__[a-z]\w*", gcc.expanded("algorithm")),
    }
    names, classes = gcc.declared(EVERYTHING, "std", words), defined_classes(whole)
    macros = {name for header in MACRO_HEADERS for name in gcc.macros(header)}
    macros = {name for name in macros if re.fullmatch(r"assert|M_[A-Z0-9_]+|\w+_(?:MAX|MIN)", name)}

    def usable(header: str) -> tuple[int, str, set[str]]:
        text = gcc.expanded(header)
        present = names & set(re.findall(r"\w+", text))
        declared = gcc.declared(header, "std", present) | gcc.declared(header, "", present)
        incomplete = classes - defined_classes(text)
        return len(text), header, (declared - incomplete) | (gcc.macros(header) & (macros | names))

    with ThreadPoolExecutor() as pool:
        headers = sorted(pool.map(usable, gcc.standard_headers()))
    table = defaultdict(list)
    for name in names | macros:
        if providers := [header for _, header, provided in headers if name in provided]:
            table[" ".join(providers)].append(name)
    return table


def write(name: str, table: dict[str, list[str]]) -> None:
    lines = ["# Written by tests/versions/write_tables.py."]
    for key in sorted(table):
        names = " ".join(sorted(table[key]))
        lines += [
            f"[{key}]",
            *textwrap.wrap(names, 100, break_on_hyphens=False, break_long_words=False),
        ]
    (TABLES / f"{name}.txt").write_text("\n".join(lines) + "\n")


def main() -> None:
    dredds, *older_pythons = map(Path, sys.argv[1:])
    gcc = Gcc(dredds)
    write("python", python_table([*older_pythons, dredds]))
    write("java", java_table(dredds))
    write("cpp", cpp_table(gcc))
    write("headers", {"13": list(gcc.headers())})


if __name__ == "__main__":
    main()
