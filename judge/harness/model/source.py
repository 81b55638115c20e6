"""The one file that is graded or sent, and how its language is built and run."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness.model.hint import Quote
from harness.text import decode, encode, printable, shortened

Version = tuple[int, ...]
QUOTE_WIDTH = 110


class Addition(NamedTuple):
    """Something that an older tool lacks, and how to tell that a program has failed on it."""

    since: Version
    name: str  # It completes "... needs Python 3.12". `\1` is the error's first group.
    error: str  # An older tool stops with an error that matches this,
    code: str = ""  # and on the line that failed, the code matches this.


class Tool(NamedTuple):
    """A compiler or an interpreter of dredd's."""

    name: str
    ask: str  # This command prints the version.
    dredds: Version  # A version is compared only as far as this one goes.
    additions: tuple[Addition, ...] = ()
    exact: str = ""  # This command is dredd's version, on a machine that has several.
    newer: tuple[int, str] | None = None  # From this version on, these flags make it like dredd's.
    clang_errors: tuple[str, ...] = ()  # clang refuses these, and dredd's tool only warns.
    oldest: Version = ()  # The judge does not know what a version before this one lacks.
    conda_packages: str = ""  # These install dredd's version.
    brew_formula: str = ""
    lists_its_files: str = ""  # With these flags, it lists the files that it has read.

    @property
    def command(self) -> str:
        return self.ask.split()[0]


class OtherFile(NamedTuple):
    """How a source names another file, as with `#include`."""

    pattern: str
    endings: tuple[str, ...] = ("",)  # One of these follows that name on disk.


class Language(NamedTuple):
    name: str
    extensions: str
    run: str
    install: str
    compile: str = ""
    # A right program that does nothing. If it fails too, the toolchain is at fault.
    trivial: str = ""
    tool: Tool | None = None  # The one on this machine is made to behave like this one.
    flags: str = ""  # These are added to every build.
    warning_flags: str = ""  # These are added to dredd's build, and change only its messages.
    driver: str = ""  # This script is run in the program's place, and gets its name.
    # Its runtime ignores HOME and TMPDIR, and needs these flags instead. HOME is the run's folder.
    home_flags: tuple[str, ...] = ()
    # Only a source that matches this pattern can give two results for one input.
    nondeterminism: str = ""
    # These patterns match a comment and a string, within which no comment starts. They suit C.
    comment: str = r"//[^\n]*|/\*.*?\*/"
    string: str = r'"(?:\\.|[^"\\])*"' r"|'(?:\\.[^'\n]{0,9}|[^'\\\n])'"
    has_bare_strings: bool = False  # Any word is a string, with or without quotes.
    has_preprocessor: bool = False
    other_file: OtherFile | None = None
    # This pattern matches the start of its runtime's report of a crash. Its groups are the message.
    crash_report: str = ""
    names_the_crash_last: bool = False  # That report lists the innermost frame last.
    reserved_stems: tuple[str, ...] = ()  # A source with such a name breaks dredd's runner.


class Source(NamedTuple):
    name: str
    content: bytes
    path: Path | None = None  # The bundle has none.
    # A problem may make a whole program of a source that is none. These three say how.
    language: Language | None = None  # Without this, it has dredd's for its extension.
    wrap: Callable[[str], str] | None = None
    tidy_message: Callable[[str], str] = str  # It takes what was added out of a compiler's message.

    @property
    def as_built(self) -> bytes:
        return encode(self.wrapped(self.text)) if self.wrap else self.content

    def wrapped(self, text: str) -> str:
        """The source's text or a mutant's as a whole program, to which more can be prepended."""
        text = text.removeprefix("\ufeff")  # Only a file's start may have that mark.
        return self.wrap(text) if self.wrap else text

    @property
    def extension(self) -> str:
        return Path(self.name).suffix

    @property
    def stem(self) -> str:
        return Path(self.name).stem

    @property
    def text(self) -> str:
        """The text, in which a lone carriage return ends a line, as it does for compilers."""
        return re.sub("\r(?!\n)", "\n", decode(self.content))

    @property
    def label(self) -> str:
        return str(self.path) if self.path else f"{self.name} (this project's own solver)"

    def line(self, number: int) -> str:
        """The line, safe to print and without its indent."""
        line = b"".join(self.content.splitlines()[number - 1 : number])
        return printable(decode(line).removeprefix("\ufeff").strip().expandtabs(4))

    def place(self, line: int | None) -> str:
        return printable(f"{self.name}:{line}" if line else self.name)

    def own_line(self, number: int | None) -> int | None:
        """The number, or None if that line lies past the end of the source."""
        return number if number and number <= len(self.content.splitlines()) else None

    def quotes(self, number: int | None) -> tuple[Quote, ...]:
        """The line as a report quotes it, if there is such a line."""
        if not number or not self.own_line(number):
            return ()
        return (Quote(number, f"{number} | {shortened(self.line(number), QUOTE_WIDTH)}"),)
