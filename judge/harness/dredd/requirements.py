"""What works here and would not on dredd, which gets one file and builds it in its own way."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from harness.dredd.file_names import usable_name
from harness.encoding import utf16_encoding
from harness.languages.languages import BY_EXTENSION, JAVA, PYTHON, code_of, language_of
from harness.languages.library import PYTHON_LIBRARY, PYTHON_PACKAGES
from harness.languages.python_source import imported_modules
from harness.model.hint import Hint
from harness.model.source import Source
from harness.text import quoted

MAX_WARNINGS = 3
CLASS_NAME = r"\b(?:class|enum|interface|record)\s+([\w$]+)"
RUST_EDITION = Hint(
    "rust-edition",
    "This compiles as Rust 2021, but dredd's bare `rustc -O` means edition 2015. There `TryFrom` "
    "and `TryInto` need a `use`, and `use` paths start at the crate root.",
)


def upload_warnings(source: Source) -> list[Hint]:
    if source.language:  # It is built in another way, so it is not meant for dredd.
        return []
    if source.extension not in BY_EXTENSION:
        taken = "" if source.extension else "A file without one is compiled as C#. "
        sentence = f"dredd tells the language by the extension. {taken}It takes: "
        return [Hint("extension", f"{sentence}{' '.join(BY_EXTENSION)}.")]
    needs = _python_needs(source) if language_of(source) is PYTHON else _other_needs(source)
    return list(dict.fromkeys(needs))[:MAX_WARNINGS]


def missing_modules(source: Source) -> dict[str, str]:
    """Files to put beside a Python program, so that an import fails here if it does on dredd."""
    if language_of(source) is not PYTHON:
        return {}
    return {
        f"{module}.py": f"raise ModuleNotFoundError({f'No module named {module!r}'!r})\n"
        for module in imported_modules(source, even_if_guarded=True)
        if not _is_on_dredd(module) and module != source.stem
    }


def _python_needs(source: Source) -> Iterator[Hint]:
    for module in imported_modules(source):
        if name := _beside(source, module, (".py", "/__init__.py")):
            yield _not_uploaded(name)
        elif not _is_on_dredd(module):
            yield Hint(
                "missing-import",
                f"It imports {quoted(module)}, which dredd lacks. dredd has requests, tornado, "
                "yaml, and Python 3.12's library without `tkinter` and `turtle`.",
            )


def _is_on_dredd(module: str) -> bool:
    return module in PYTHON_LIBRARY | PYTHON_PACKAGES or module.startswith("_")


def _other_needs(source: Source) -> Iterator[Hint]:
    other_file = language_of(source).other_file
    if not other_file:
        return
    pattern, endings = other_file
    text = code_of(source)
    own = re.findall(CLASS_NAME, text)
    for reference in dict.fromkeys(re.findall(pattern, text)):
        if reference not in own and (name := _beside(source, reference, endings)):
            yield _not_uploaded(name)


def _beside(source: Source, reference: str, endings: tuple[str, ...]) -> str | None:
    for name in (reference + ending for ending in endings):
        if source.path and name != source.name and os.path.isfile(source.path.parent / name):
            return name
    return None


def _not_uploaded(name: str) -> Hint:
    return Hint(
        "not-uploaded",
        f"It uses {quoted(name)}, which lies beside it, but dredd gets only the one file. Copy "
        "what it needs into that file.",
    )


def start_hints(source: Source, compiler_message: str) -> Iterator[Hint]:
    """Why a program does not compile, or crashes before it reaches its own code."""
    if utf16_encoding(source.content):
        yield Hint("utf16-source", "The source is saved as UTF-16. Save it as UTF-8.")
    elif language_of(source) is JAVA:
        yield from _java_hints(source, usable_name(source), compiler_message)
    elif re.search(r"environment variable `CARGO_\w+` not defined", compiler_message):
        yield Hint("no-cargo", "dredd builds without Cargo, so `env!` finds none of its variables.")


def _java_hints(source: Source, file_name: str, compiler_message: str) -> Iterator[Hint]:
    code = code_of(source)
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
