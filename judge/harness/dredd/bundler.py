"""Joins a Rust crate's modules into one ASCII file, without what only its tests use."""

import re
from collections.abc import Iterator
from pathlib import Path

from harness.errors import JudgeError
from harness.text import escape

HEADER = """\
// Knight's Dialer: prints every number that a chess knight can dial. Run it with --help for more.
//
// This is the knight-dialer project's solver, joined into one file for `rustc -O`. Read `main`,
// then `keypad` for the moves and `list` for the listing. The modules after those read input,
// write output, count and draw. To change it, edit src/ and run `make bundle`.

"""
READ_FIRST = ("keypad", "list")

ATTRIBUTES = r"(?:[ \t]*#\[.*\]\n)*"
TEST_ONLY = re.compile(rf"^{ATTRIBUTES}[ \t]*#\[cfg\(test\)\]", re.MULTILINE)
MODULE = re.compile(rf"^{ATTRIBUTES}(?:pub(?:\([^)]*\))? )?mod (?P<name>\w+);", re.MULTILINE)
ANY_MODULE = re.compile(r"\bmod\s+[\w#]+\s*;")
# Modules are reordered, which would undo `macro_use`.
UNSUPPORTED = re.compile(
    r"#\[(?:path|macro_use)\b|\b(?:include(?:_str|_bytes)?|env)!|\bextern\s+crate\b"
)
INDENT = "    "
# Everything in which a brace or the word `mod` means nothing.
NOT_CODE = r"""(?xs) //[^\n]*
    | /\*
    | \b[bc]?r(?P<hashes>\#*)".*?"(?P=hashes)
    | "(?:\\.|[^"\\])*"
    | '(?:\\.[^']*|[^'\\])'
    """


def bundle(crate: Path) -> str:
    if (crate / "lib.rs").exists():
        raise JudgeError(f"{crate / 'lib.rs'}: a library cannot be bundled, only main.rs's modules")
    return HEADER + _module_text(crate / "main.rs", crate)


def _module_text(path: Path, children: Path) -> str:
    """A module's own items, and then its children."""
    try:
        text = _without_tests(path.read_text(encoding="utf-8-sig"), path)
    except UnicodeDecodeError as error:
        raise JudgeError(f"{path}: byte {error.start + 1} is not UTF-8") from None
    code = masked(text)
    if found := UNSUPPORTED.search(code):
        raise JudgeError(f"{path}: `{found[0]}` cannot be bundled")
    if found := ANY_MODULE.search(MODULE.sub("", code)):
        raise JudgeError(f"{path}: `{found[0]}` can be bundled only at the start of a line")
    inline = {}
    for module in reversed(list(MODULE.finditer(code))):
        name, start = module["name"], _doc_start(text, module.start())
        inner = _module_text(_file_of(name, children), children / name)
        inline[name] = f"{text[start : module.end() - 1]} {{\n{indented(inner)}}}"
        text = _cut(text, start, module.end())
    order = [name for name in READ_FIRST if name in inline]
    order += sorted(inline.keys() - order)
    joined = "\n\n".join([text.strip("\n"), *(inline[name] for name in order)]) + "\n"
    return as_ascii(joined, path)


def _file_of(name: str, folder: Path) -> Path:
    for path in (folder / f"{name}.rs", folder / name / "mod.rs"):
        if path.is_file():
            return path
    raise JudgeError(f"{folder} has neither {name}.rs nor {name}/mod.rs")


def _without_tests(text: str, path: Path) -> str:
    while found := TEST_ONLY.search(code := masked(text)):
        text = _cut(text, _doc_start(text, found.start()), _item_end(code, found.end(), path))
    return text


def _doc_start(text: str, item: int) -> int:
    """Where an item starts, counting its doc comment."""
    return len(re.sub(r"(?m)(?:^[ \t]*///.*\n)+\Z", "", text[:item]))


def _cut(text: str, start: int, end: int) -> str:
    before, after = text[:start], text[end:].removeprefix("\n")
    return before + (after.lstrip("\n") if before.endswith("\n\n") else after)


def _item_end(code: str, start: int, path: Path) -> int:
    depth = 0
    for mark in re.compile(r"\};?|[{\[\]();]").finditer(code, start):
        if mark[0] in "{[(":
            depth += 1
        elif mark[0] != ";":
            depth -= 1
        if depth == 0 and mark[0][0] in "};":
            return mark.end()
    raise JudgeError(f"{path}: an item under #[cfg(test)] never ends")


def masked(text: str) -> str:
    """The text with each character of its comments and literals replaced by a NUL."""
    return "".join(piece if is_code else "\0" * len(piece) for piece, is_code in _pieces(text))


def indented(text: str) -> str:
    """The text with its lines indented. A line inside a string stays as it is."""
    code = masked(text)
    return re.sub(r"(?m)^(?=.)", lambda at: "" if code[at.start() - 1] == "\0" else INDENT, text)


def as_ascii(text: str, path: Path) -> str:
    """The text in ASCII, since the course's client reads a source in the system's encoding."""
    pieces = []
    for piece, is_code in _pieces(text):
        if (is_code or piece[0] in "bcr") and (found := re.search(r"[^\0-\x7f]", piece)):
            raise JudgeError(f"{path}: `{escape(found[0])}` in a name or raw string is not ASCII")
        pieces.append(re.sub(r"[^\0-\x7f]", lambda each: f"\\u{{{ord(each[0]):x}}}", piece))
    return "".join(pieces)


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    position = 0
    while found := re.compile(NOT_CODE).search(text, position):
        end = _comment_end(text, found.start()) if found[0] == "/*" else found.end()
        yield text[position : found.start()], True
        yield text[found.start() : end], False
        position = end
    yield text[position:], True


def _comment_end(text: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(text, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(text)
