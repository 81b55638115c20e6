"""dredd's languages, with one record for each. To add one, add its record to LANGUAGES.

A language whose record needs functions has a file of its own.

In a command, FILE is the file's name, NAME is that without its extension, and TYPES is the folder
of Node's type declarations.
"""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path

from harness.languages import release_notes
from harness.languages.c import CPP, C
from harness.languages.java import JAVA
from harness.languages.python import PYTHON
from harness.languages.rust import RUST
from harness.model.language import BACK, DOUBLE, SINGLE, Language, OtherFile, Tool
from harness.model.source import Source

DREDD_SECONDS = 10
DREDD_TYPE_ROOTS = "/usr/lib/node_modules/@types"

NODE_IMPORT = r"""(?:require\(|from )\s*['"](\.[^'"\n]+)"""
JAVASCRIPT = Language(
    name="JavaScript",
    extensions=".js",
    run="node FILE",
    install="Node.js (Debian: nodejs)",
    tool=Tool("Node", "node --version", (22,), release_notes.NODE),
    nondeterminism=r"[Rr]andom|Date|[Tt]ime|performance|Interval|crypto|[Ww]orker|child_|pid",
    string=f"{DOUBLE}|{SINGLE}|{BACK}",
    other_file=OtherFile(NODE_IMPORT, ("", ".js")),
    crash_report=r"(?:.*:\d+\n.*\n[ \t^]*\n+)?^(\w*Error\b.*)"
    r"(?=(?:\n(?:Require stack:|- .*))*\n+ +at )|FATAL ERROR: .*(JavaScript heap out of memory)",
)
TYPESCRIPT = JAVASCRIPT._replace(
    name="TypeScript",
    extensions=".ts",
    compile="tsc --typeRoots TYPES FILE",
    run="node NAME.js",
    install="Node.js and TypeScript (npm install -g typescript@5.8 @types/node@22)",
    trivial="process.exit(0);",
    tool=Tool("TypeScript", "tsc --version", (5, 8)),
    nondeterminism="",
    other_file=OtherFile(NODE_IMPORT, ("", ".ts")),
)
GO = Language(
    name="Go",
    extensions=".go",
    compile="go build FILE",
    run="go run FILE",
    install="Go (Debian: golang-go)",
    trivial="package main\nfunc main() {}",
    tool=Tool("Go", "go version", (1, 22), release_notes.GO),
    string=f"{DOUBLE}|{SINGLE}|{BACK}",
    crash_report=r"(?:panic|fatal error): (?:runtime error: )?(.*)",
)
RUBY = Language(
    name="Ruby",
    extensions=".rb",
    run="ruby FILE",
    install="Ruby (Debian: ruby)",
    tool=Tool("Ruby", "ruby --version", (3, 2), release_notes.RUBY),
    comment=r"#[^\n]*|^=begin.*?^=end",
    string=f"{DOUBLE}|{SINGLE}",
    other_file=OtherFile(r"require_relative\W+([\w./]+)", ("", ".rb")),
    crash_report=r".*?:\d+:in .*?': (.*)|.*\.rb:\d+: (syntax error.*)",
)
BASH = Language(
    name="Bash",
    extensions=".sh",
    run="bash FILE",
    install="Bash",
    tool=Tool("Bash", "bash --version", (5, 2), release_notes.BASH),
    comment=r"(?<![^\s;])#[^\n]*",
    string=rf"{DOUBLE}|'[^']*'|\\.",
    has_bare_strings=True,
    other_file=OtherFile(r"(?m)^\s*(?:source|\.)\s+([\w./-]+)"),
    crash_report=r"\S+: line \d+: ([^`\n].*)",
    names_the_crash_last=True,
)
HASKELL = Language(
    name="Haskell",
    extensions=".hs",
    compile="ghc -o NAME FILE",
    run="./NAME",
    install="GHC (Debian: ghc)",
    trivial="main = pure ()",
    tool=Tool("GHC", "ghc --version", (9, 4)),
    comment=r"--[^\n]*|\{-.*?-\}",
    other_file=OtherFile(r"(?m)^import\s+(?:qualified\s+)?(\w+)", (".hs",)),
)
OCAML = Language(
    name="OCaml",
    extensions=".ml",
    compile="ocamlc -o NAME FILE",
    run="./NAME",
    install="OCaml (Debian: ocaml-nox)",
    tool=Tool("OCaml", "ocamlc -version", (4, 14)),
    comment=r"\(\*.*?\*\)",
)
CSHARP = Language(
    name="C#",
    extensions=".cs",
    compile="mcs -out:NAME FILE",
    run="mono NAME",
    install="Mono (Debian: mono-mcs)",
    trivial="class Program { static void Main() {} }",
    tool=Tool("Mono", "mcs --version", (6, 8)),
)
LISP = Language(
    name="Common Lisp",
    extensions=".lisp .cl",
    run="sbcl --script FILE",
    install="SBCL (Debian: sbcl)",
    tool=Tool("SBCL", "sbcl --version", (2, 2)),
    comment=r";[^\n]*|#\|.*?\|#",
    string=rf"{DOUBLE}|#\\.",
)
SCHEME = LISP._replace(
    name="Scheme",
    extensions=".scm",
    run="guile -s FILE",
    install="Guile (Debian: guile-2.2)",
    tool=Tool("Guile", "guile --version", (2, 2)),
)
SWIFT = Language(
    name="Swift",
    extensions=".swift",
    compile="swiftc -O FILE",
    run="./NAME",
    install="the Swift toolchain",
    is_on_dredd=False,
)

LANGUAGES = [
    *(C, CPP, PYTHON, RUST, JAVA, JAVASCRIPT, TYPESCRIPT, GO, RUBY, BASH),
    *(HASKELL, OCAML, CSHARP, LISP, SCHEME, SWIFT),
]
BY_EXTENSION = {ending: each for each in LANGUAGES for ending in each.extensions.split()}


def language_of(source: Source) -> Language:
    return source.language or BY_EXTENSION[source.extension]


def code_of(source: Source) -> str:
    """The source's text, with spaces in place of its comments."""
    return BY_EXTENSION.get(source.extension, C).without_comments(source.text)


def strings_in(source: Source, code: str | None = None) -> list[str]:
    """What stands between the quotes of each string, in the source or in this part of its code."""
    code = code_of(source) if code is None else code
    language = BY_EXTENSION.get(source.extension, C)
    if language.has_bare_strings:
        return [code]
    return [found.strip("\"'`") for found in re.findall(f"(?s){language.string}", code)]


def command(template: str, file_name: str) -> list[str]:
    def value(match: re.Match[str]) -> str:
        if match[0] == "TYPES":
            return _type_roots()
        return file_name if match[0] == "FILE" else Path(file_name).stem

    return [re.sub("FILE|NAME|TYPES", value, word) for word in template.split()]


def missing_tools(*templates: str, path: str | None = None) -> list[str]:
    tools = [template.split()[0] for template in templates if template]
    return [tool for tool in tools if tool != "./NAME" and not shutil.which(tool, path=path)]


def _type_roots() -> str:
    """The folder of Node's types, which stands beside the typescript package."""
    compiler = Path(os.path.realpath(shutil.which("tsc") or "tsc"))
    beside = (folder / "@types" for folder in compiler.parents)
    return next((str(types) for types in beside if (types / "node").is_dir()), DREDD_TYPE_ROOTS)
