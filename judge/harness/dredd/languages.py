"""dredd's languages.

In a command, FILE is the file's name, NAME is that without its extension, and TYPES is the folder
of Node's type declarations.
"""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path

from harness.dredd.tools import TOOLS
from harness.model.source import Language, Source

DREDD_SECONDS = 10
DREDD_TYPE_ROOTS = "/usr/lib/node_modules/@types"

_COMMANDS = (
    Language(
        "C",
        ".c",
        "gcc -std=gnu17 -O2 -o NAME FILE -lm",
        "./NAME",
        "GCC (Debian: build-essential; macOS: xcode-select --install)",
        "#include <stdio.h>\nint main(void) {}",
        warning_flags="-Wall -Wextra",
    ),
    Language(
        "C++",
        ".cc .cpp",
        "g++ -std=gnu++17 -O2 -o NAME FILE -lm",
        "./NAME",
        "G++ (Debian: build-essential; macOS: xcode-select --install)",
        "#include <cstdio>\nint main() {}",
        warning_flags="-Wall -Wextra",
    ),
    Language("Python", ".py", "", "python3 FILE", "Python 3 (Debian: python3)"),
    Language(
        "Rust",
        ".rs",
        "rustc -O FILE",
        "./NAME",
        "Rust, with rustup",
        "fn main() {}",
        nondeterminism=r"Hash|Random|\b(?:unsafe|time|thread|process|fs|env|ptr)\b|_ptr|\*const|:p}",
    ),
    Language(
        "Java",
        ".java",
        "javac FILE",
        "java -cp . NAME",
        "a JDK (Debian: default-jdk)",
        "class program { public static void main(String[] words) {} }",
        home_flags=("-Duser.home=HOME", "-Djava.io.tmpdir=HOME"),
        # A hash table keeps its order from run to run, but `Set.of` and `Map.of` do not.
        nondeterminism=r"[Rr]andom|shuffle|Time|Date|Instant|Clock|Thread|[Cc]oncurrent|parallel"
        r"|File|Process|Runtime|identityHash|\b(?:Set|Map)\s*\.\s*(?:of|copyOf)|toUnmodifiable",
    ),
    Language(
        "JavaScript",
        ".js",
        "",
        "node FILE",
        "Node.js (Debian: nodejs)",
        nondeterminism=r"[Rr]andom|Date|[Tt]ime|performance|Interval|crypto|[Ww]orker|child_|pid",
    ),
    Language(
        "TypeScript",
        ".ts",
        "tsc --typeRoots TYPES FILE",
        "node NAME.js",
        "Node.js and TypeScript (npm install -g typescript@5.8 @types/node@22)",
        "process.exit(0);",
    ),
    Language(
        "Go",
        ".go",
        "go build FILE",
        "go run FILE",
        "Go (Debian: golang-go)",
        "package main\nfunc main() {}",
    ),
    Language("Ruby", ".rb", "", "ruby FILE", "Ruby (Debian: ruby)"),
    Language("Bash", ".sh", "", "bash FILE", "Bash"),
    Language("Haskell", ".hs", "ghc -o NAME FILE", "./NAME", "GHC (Debian: ghc)", "main = pure ()"),
    Language("OCaml", ".ml", "ocamlc -o NAME FILE", "./NAME", "OCaml (Debian: ocaml-nox)"),
    Language(
        "C#",
        ".cs",
        "mcs -out:NAME FILE",
        "mono NAME",
        "Mono (Debian: mono-mcs)",
        "class Program { static void Main() {} }",
    ),
    Language("Common Lisp", ".lisp .cl", "", "sbcl --script FILE", "SBCL (Debian: sbcl)"),
    Language("Scheme", ".scm", "", "guile -s FILE", "Guile (Debian: guile-2.2)"),
    Language("Swift", ".swift", "swiftc -O FILE", "./NAME", "the Swift toolchain"),
)

LANGUAGES = [each._replace(tool=TOOLS.get(each.name)) for each in _COMMANDS]
BY_EXTENSION = {ending: each for each in LANGUAGES for ending in each.extensions.split()}
# The public names in Python 3.12's sys.stdlib_module_names that need neither Tk nor Windows.
_PYTHON_LIBRARY = """
abc aifc antigravity argparse array ast asyncio atexit audioop base64 bdb binascii bisect builtins
bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall
concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses
datetime dbm decimal difflib dis doctest email encodings ensurepip enum errno faulthandler fcntl
filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob
graphlib grp gzip hashlib heapq hmac html http imaplib imghdr importlib inspect io
ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal
math mimetypes mmap modulefinder multiprocessing netrc nis nntplib ntpath
nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb pickle pickletools pipes
pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile pyclbr
pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched
secrets select selectors shelve shlex shutil signal site smtplib sndhdr socket socketserver spwd
sqlite3 sre_compile sre_constants sre_parse ssl stat statistics string stringprep struct
subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib tempfile termios
textwrap this threading time timeit token tokenize tomllib trace traceback tracemalloc tty
types typing unicodedata unittest urllib uu uuid venv warnings wave weakref
webbrowser wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo
"""
PYTHON_LIBRARY = frozenset(_PYTHON_LIBRARY.split())
# The image's three packages, and those that requests needs.
PYTHON_PACKAGES = frozenset(
    ["tornado", "requests", "yaml", "urllib3", "idna", "certifi", "chardet", "charset_normalizer"]
)


def language_of(source: Source) -> Language:
    return source.language or BY_EXTENSION[source.extension]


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
