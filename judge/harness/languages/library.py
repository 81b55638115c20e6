"""What dredd's libraries have, and which of that an error says is missing here.

The tables in library/ are generated from the tools themselves. Each has keys in square brackets,
with names under each key. A key is the version that added the names, or in cpp.txt the headers that
each make them usable in GCC 13.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from harness.model.language import Feature, Version

TABLES = Path(__file__).with_name("library")
INCLUDE = r'(?m)^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)'
ALL_HEADERS = "bits/stdc++.h"
# These are GCC's and clang's words for a name that is not declared. `.` stands for a quote.
UNDECLARED = (
    r"error: (?:.(?:std::)?(\w+). (?:was not declared|has not been declared|does not name a"
    r"|is not a member of .std[^:]|in namespace .std. does not)"
    r"|(?:use of undeclared identifier|unknown type name) .(\w+)"
    r"|no \w+ named .(\w+).(?: in namespace .std[^:]|;|$))"
)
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


@functools.cache
def table(name: str) -> dict[str, str]:
    """Each name in a table, with its key."""
    _, *parts = re.split(r"(?m)^\[(.*)\]$", (TABLES / f"{name}.txt").read_text(encoding="ascii"))
    return {each: key for key, names in zip(parts[::2], parts[1::2]) for each in names.split()}


def added_in(name: str, table_name: str) -> Version:
    """The version that added a name. It is empty for an old name, and for one that dredd lacks."""
    return tuple(map(int, re.findall(r"\d+", table(table_name).get(name, ""))))


def newer_than(version: Version, names: Iterable[str], table_name: str) -> Iterator[Feature]:
    for name in names:
        if version < (since := added_in(name, table_name)):
            yield Feature(f"`{re.sub(r'^builtins.|/.*', '', name)}`", since)


def missing_in_python(error: str, code: str) -> Iterator[str]:
    """The names that Python's error may be about, as the table spells them."""
    if found := re.match(r"ImportError: cannot import name '(\w+)' from '([\w.]+)'", error):
        yield f"{found[2]}.{found[1]}"
    elif found := re.match(r"AttributeError: module '([\w.]+)' has no attribute '(\w+)'", error):
        yield f"{found[1]}.{found[2]}"
    elif found := re.match(
        r"AttributeError: .*?(\w+)' (?:object )?has no attribute '(\w+)'", error
    ):
        yield from (f"{owner}.{found[2]}" for owner in _with_its_bases(found[1], code))
    elif found := re.match(r"NameError: name '(\w+)'", error):
        opened = re.findall(r"from +([\w.]+) +import *\*", code)
        yield from (f"{module}.{found[1]}" for module in ("builtins", *opened))
    elif found := re.match(r"TypeError: .*?(\w+)\(\)", error):
        keywords = re.findall(r"'(\w+)'", error) or re.findall(r"[(,]\s*(\w+) *=[^=]", code)
        if "keyword argument" in error or "at most" in error:
            yield from (f"{found[1]}({keyword}=)" for keyword in keywords)


def missing_in_java(error: str, code: str) -> Iterator[str]:
    """The names that javac's error may be about, as the table spells them."""
    if found := re.search(r"symbol: +(?:static |\w+ )(?:<.*>)?(\w+)", error):
        yield found[1]
        if place := re.search(r"location: (?:variable \w+ of type|\w+) ([\w.]+)", error):
            owners = _with_its_bases(place[1].rpartition(".")[2], code)
            yield from (f"{owner}.{found[1]}" for owner in owners)
    elif found := re.search(r"no suitable method found for (\w+)\((.*)\)", error):
        count = len(re.sub(r"<[^()]*?>+", "", found[2]).split(","))
        for owner in re.findall(rf"method (\w+)\.(?:<.*>)?{found[1]}\(", error):
            yield f"{owner}.{found[1]}/{count}"


def _with_its_bases(name: str, code: str) -> list[str]:
    """A class, and if it is the program's own, the classes that its header names."""
    header = re.search(rf"\bclass\s+{name}\b([^:{{]*)", code)
    return re.findall(r"\w+", header[1]) if header else [name]


def undeclared_in_cpp(message: str) -> list[str]:
    return ["".join(groups) for groups in re.findall(f"(?m){UNDECLARED}", message)]


def headers_for(name: str) -> list[str]:
    """The headers of GCC 13 that each make a name usable, the smallest first."""
    return table("cpp").get(name, "").split()


def usual_header(name: str) -> str:
    """The header to include for a name: the smallest, and `cstdio` rather than `stdio.h`."""
    return min(headers_for(name), key=lambda header: header.endswith(".h"))


def is_included(name: str, code: str) -> bool:
    """Whether GCC 13's library has this name, and the code's headers bring it in."""
    headers = headers_for(name)
    return bool(headers) and not {ALL_HEADERS, *headers}.isdisjoint(re.findall(INCLUDE, code))


def names_without_a_header(code: str) -> set[str]:
    """The code's words that are library names which GCC 13 would not know. Some may be its own."""
    included = set(re.findall(INCLUDE, code))
    if ALL_HEADERS in included:
        return set()
    if not included <= set(" ".join(set(table("cpp").values())).split()):
        return set()  # Another header, such as unistd.h, may declare anything.
    words = set(re.findall(r"(?<![\w.])(?<!->)\w+", re.sub(INCLUDE, "", code)))
    return {word for word in words if headers_for(word) and included.isdisjoint(headers_for(word))}
