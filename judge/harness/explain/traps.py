"""Hints about dredd's own traps: the ways its build differs from a student's."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.cli.sources import Source, name_problem
from harness.dredd.languages import BY_EXTENSION
from harness.encoding import utf16_encoding
from harness.run.program import Program
from harness.text import decode, quoted

JAVA_COMMENT = re.compile(r"//.*|/\*[\s\S]*?\*/")


def file_hints(source: Source) -> Iterator[str]:
    """These hold whatever the verdict."""
    if problem := name_problem(source):
        yield f"{problem}."
    if source.extension not in BY_EXTENSION:
        yield f"dredd tells the language by the extension, one of: {' '.join(BY_EXTENSION)}."
    if source.extension == ".swift":
        yield "dredd lists Swift but has no Swift compiler, so it cannot grade this file."


def build_hints(program: Program, compiler_message: str | None) -> Iterator[str]:
    """For a program that does not compile or, with no message, that crashes."""
    source = program.source
    if utf16_encoding(source.content):
        yield "The source is saved as UTF-16. Save it as UTF-8."
    elif source.extension == ".java":
        yield from _java_hints(program, compiler_message or "")
    elif source.extension == ".rs" and compiler_message is not None:
        yield from _rust_hints(program, compiler_message)


def _java_hints(program: Program, compiler_message: str) -> Iterator[str]:
    code = JAVA_COMMENT.sub("", decode(program.source.content))
    name = program.file_name.removesuffix(".java")
    declared = re.findall(r"\b(?:class|enum|interface|record)\s+([\w$]+)", code)
    if (declared and name not in declared) or "should be declared in a file" in compiler_message:
        yield (
            f"dredd runs the class named after the file, so {quoted(program.file_name)} needs "
            f"{quoted(name)} as its main class, and no other public one."
        )
    if re.search(r"(?m)^\s*package\s+[\w.]+\s*;", code):
        yield "dredd runs the class outside any package, so remove the `package` line."


def _rust_hints(program: Program, compiler_message: str) -> Iterator[str]:
    if re.search(r"environment variable `CARGO_\w+` not defined", compiler_message):
        yield "dredd builds without Cargo, so `env!` finds none of Cargo's variables."
    elif program.compile("--edition=2021", "--emit=metadata") is None:
        yield (
            "This compiles as Rust 2021, but dredd's bare `rustc -O` means edition 2015. There "
            "`TryFrom` and `TryInto` need a `use`, and `use` paths start at the crate root."
        )
