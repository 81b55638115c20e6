"""Joins a Rust crate's modules into one file, without what only its tests use."""

from __future__ import annotations

import re
from pathlib import Path

from harness.cli.script import JudgeError

HEADER = (
    "// knight-dialer as one file, for `rustc -O`. Made by judge/bundle.py: edit src/ instead.\n\n"
)
INDENT = "    "

# Everything in which a brace or the word `mod` means nothing.
NOT_CODE = re.compile(
    r"""//[^\n]*
    | /\*
    | \b[bc]?r(?P<hashes>\#*)".*?"(?P=hashes)
    | "(?:\\.|[^"\\])*"
    | '(?:\\.[^']*|[^'\\])'
    """,
    re.VERBOSE | re.DOTALL,
)
COMMENT_MARK = re.compile(r"/\*|\*/")
TEST_ONLY = re.compile(r"^(?:[ \t]*#\[.*\]\n)*[ \t]*#\[cfg\(test\)\]", re.MULTILINE)
MODULE = re.compile(r"^(?P<head>(?:pub(?:\([^)]*\))? )?mod (?P<name>\w+));", re.MULTILINE)
UNSUPPORTED = re.compile(
    r"#\[path\b|\binclude(?:_str|_bytes)?!|^[ \t]+(?:pub\S* )?mod \w+;", re.MULTILINE
)


def bundle(source_folder: Path) -> str:
    return HEADER + _module_text(source_folder / "main.rs", source_folder)


def _module_text(path: Path, children: Path) -> str:
    try:
        text = _without_tests(path.read_text(encoding="utf-8-sig"), path)
    except UnicodeDecodeError as error:
        raise JudgeError(f"{path}: byte {error.start + 1} is not UTF-8") from None
    code = _masked(text)
    if found := UNSUPPORTED.search(code):
        raise JudgeError(f"{path}: `{found[0].strip()}` cannot be bundled")
    modules = list(MODULE.finditer(code))
    for module in reversed(modules):
        inner = _module_text(_file_of(module["name"], children), children / module["name"])
        gap = "" if text[module.end() :].startswith("\n\n") and module is modules[-1] else "\n"
        inline = f"{module['head']} {{\n{_indented(inner)}}}{gap}"
        text = text[: module.start()] + inline + text[module.end() :]
    return text.rstrip("\n") + "\n"


def _file_of(name: str, folder: Path) -> Path:
    for path in (folder / f"{name}.rs", folder / name / "mod.rs"):
        if path.is_file():
            return path
    raise JudgeError(f"{folder} has neither {name}.rs nor {name}/mod.rs")


def _masked(text: str) -> str:
    """The text with each character of its comments and literals replaced by a NUL."""
    pieces, position = [], 0
    while found := NOT_CODE.search(text, position):
        end = _comment_end(text, found.start()) if found[0] == "/*" else found.end()
        pieces += [text[position : found.start()], "\0" * (end - found.start())]
        position = end
    return "".join(pieces) + text[position:]


def _comment_end(text: str, start: int) -> int:
    depth = 0
    for mark in COMMENT_MARK.finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(text)


def _without_tests(text: str, path: Path) -> str:
    while found := TEST_ONLY.search(code := _masked(text)):
        # The item's own doc comment would otherwise pass to the next item.
        before = re.sub(r"(?m)(?:^[ \t]*///.*\n)+\Z", "", text[: found.start()])
        text = before + text[_item_end(code, found.end(), path) :].removeprefix("\n")
    return text


def _item_end(code: str, start: int, path: Path) -> int:
    depth = 0
    for mark in re.compile(r"\};?|[{\[\]();]").finditer(code, start):
        depth += (mark[0] in "{[(") - (mark[0][0] in "}])")
        if depth == 0 and mark[0][0] in "};":
            return mark.end()
    raise JudgeError(f"{path}: an item under #[cfg(test)] never ends")


def _indented(text: str) -> str:
    """A line that continues a string stays as it is, since its spaces would be part of it."""
    code = _masked(text)

    def indent(line_start: re.Match[str]) -> str:
        return "" if code[line_start.start() - 1] == "\0" else INDENT

    return re.sub(r"(?m)^(?=.)", indent, text)
