"""Hints about dredd's own traps: the ways its build differs from a student's."""

import re
from collections.abc import Iterator

from harness.dredd.file_names import usable_name
from harness.dredd.languages import BY_EXTENSION, language_of
from harness.encoding import utf16_encoding
from harness.model.hint import Hint
from harness.model.source import Source
from harness.text import quoted

COMMENT = r"//.*|/\*[\s\S]*?\*/"
CLASS_NAME = r"\b(?:class|enum|interface|record)\s+([\w$]+)"
RUST_EDITION = Hint(
    "rust-edition",
    "This compiles as Rust 2021, but dredd's bare `rustc -O` means edition 2015. There `TryFrom` "
    "and `TryInto` need a `use`, and `use` paths start at the crate root.",
)


def start_hints(source: Source, compiler_message: str) -> Iterator[Hint]:
    """Why a program does not compile, or crashes before it reaches its own code."""
    if utf16_encoding(source.content):
        yield Hint("utf16-source", "The source is saved as UTF-16. Save it as UTF-8.")
    elif language_of(source) is BY_EXTENSION[".java"]:
        yield from _java_hints(source, usable_name(source), compiler_message)
    elif re.search(r"environment variable `CARGO_\w+` not defined", compiler_message):
        yield Hint("no-cargo", "dredd builds without Cargo, so `env!` finds none of its variables.")


def _java_hints(source: Source, file_name: str, compiler_message: str) -> Iterator[Hint]:
    code = re.sub(COMMENT, "", source.text)
    name = file_name.removesuffix(".java")
    declared = re.findall(CLASS_NAME, code)
    if (declared and name not in declared) or "should be declared in a file" in compiler_message:
        yield Hint(
            "class-name",
            f"dredd runs the class named after the file, so {quoted(file_name)} needs "
            f"{quoted(name)} as its main class, and no other public one.",
        )
    if re.search("(?:unnamed|implicitly declared) classes", compiler_message):
        yield Hint("class-name", f"dredd's Java needs the code inside `class {name} {{ ... }}`.")
    if re.search(r"(?m)^\s*package\s+[\w.]+\s*;", code):
        sentence = "dredd runs the class outside any package, so remove the `package` line."
        yield Hint("java-package", sentence)
