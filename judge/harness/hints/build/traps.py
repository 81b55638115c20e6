"""Hints about dredd's own traps: the ways its build differs from a student's."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.encoding import utf16_encoding
from harness.evidence.evidence import Evidence
from harness.evidence.messages.compiler import Compiled
from harness.model.hint import Hint
from harness.run.program import Program
from harness.text import quoted

JAVA_COMMENT = r"//.*|/\*[\s\S]*?\*/"


def failed_start(evidence: Evidence) -> Iterator[Hint]:
    failure, program = evidence.failure, evidence.subject.program
    if not failure or not program:
        return
    if not failure.smallest.run.started:
        yield Hint("cannot-start", "The build leaves no program to start, as with a library.")
    if b"please define the main method as" in failure.smallest.run.errors:
        sentence = "dredd's Java starts a class only at `public static void main(String[] args)`."
        yield Hint("java-main", sentence)
    crash = failure.crash
    has_reached_own_code = crash and crash.line and crash.kind != "syntax"
    if failure.smallest.has_crashed and not has_reached_own_code:
        yield from build_hints(program, evidence.compiled)


def build_hints(program: Program, compiled: Compiled) -> Iterator[Hint]:
    """For a program that does not compile, or that crashes before it reaches its own code."""
    source = program.source
    if utf16_encoding(source.content):
        yield Hint("utf16-source", "The source is saved as UTF-16. Save it as UTF-8.")
    elif source.extension == ".java" and not source.driver:
        yield from _java_hints(program, compiled.message)
    elif source.extension == ".rs" and compiled.has_failed and not source.wrap:
        yield from _rust_hints(compiled)


def _java_hints(program: Program, compiler_message: str) -> Iterator[Hint]:
    code = re.sub(JAVA_COMMENT, "", program.source.text)
    name = program.file_name.removesuffix(".java")
    declared = re.findall(r"\b(?:class|enum|interface|record)\s+([\w$]+)", code)
    if (declared and name not in declared) or "should be declared in a file" in compiler_message:
        yield Hint(
            "class-name",
            f"dredd runs the class named after the file, so {quoted(program.file_name)} needs "
            f"{quoted(name)} as its main class, and no other public one.",
        )
    if re.search("(?:unnamed|implicitly declared) classes", compiler_message):
        yield Hint("class-name", f"dredd's Java needs the code inside `class {name} {{ ... }}`.")
    if re.search(r"(?m)^\s*package\s+[\w.]+\s*;", code):
        sentence = "dredd runs the class outside any package, so remove the `package` line."
        yield Hint("java-package", sentence)


def _rust_hints(compiled: Compiled) -> Iterator[Hint]:
    if re.search(r"environment variable `CARGO_\w+` not defined", compiled.message):
        yield Hint("no-cargo", "dredd builds without Cargo, so `env!` finds none of its variables.")
    elif compiled.needs_rust_2021:
        yield Hint(
            "rust-edition",
            "This compiles as Rust 2021, but dredd's bare `rustc -O` means edition 2015. There "
            "`TryFrom` and `TryInto` need a `use`, and `use` paths start at the crate root.",
        )
