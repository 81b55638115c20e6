"""Rust, which dredd builds without Cargo and in its oldest edition."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.languages import release_notes
from harness.model.hint import Hint
from harness.model.language import READ_FILES, Edition, Language, OtherFile, Tool
from harness.model.source import Source

OLD_EDITION = Hint(
    "rust-edition",
    "This compiles as Rust 2021, but dredd's bare `rustc -O` means edition 2015. There `TryFrom` "
    "and `TryInto` need a `use`, and `use` paths start at the crate root.",
)


def _start_hints(_source: Source, _file_name: str, compiler_message: str) -> Iterator[Hint]:
    if re.search(r"environment variable `CARGO_\w+` not defined", compiler_message):
        yield Hint("no-cargo", "dredd builds without Cargo, so `env!` finds none of its variables.")


RUST = Language(
    name="Rust",
    extensions=".rs",
    compile="rustc -O FILE",
    run="./NAME",
    install="Rust, with rustup",
    trivial="fn main() {}",
    tool=Tool(
        "Rust",
        "rustc --version",
        (1, 87),
        release_notes.RUST,
        lists_its_files=f"--emit=link,dep-info={READ_FILES}",
        newer_edition=Edition("rustc --edition=2021 --emit=metadata FILE", OLD_EDITION),
    ),
    allows_dots_in_a_stem=False,
    start_hints=_start_hints,
    nondeterminism=r"Hash|Random|\b(?:unsafe|time|thread|process|fs|env|ptr)\b|_ptr|\*const|:p}",
    other_file=OtherFile(r"(?m)^\s*(?:pub\s+)?mod\s+(\w+)\s*;", (".rs", "/mod.rs")),
    crash_report=r"thread '.*panicked at .*\n(.*)|thread '.* (has overflowed its stack)"
    r"|(memory allocation of .*)|Error: (Os \{.*)",
)
