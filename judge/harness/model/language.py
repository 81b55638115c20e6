"""The records that say what the harness knows of a language and of its tool."""

from __future__ import annotations

import re
from typing import NamedTuple

Version = tuple[int, ...]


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

    def without_comments(self, text: str) -> str:
        """The text with spaces in place of its comments, so that nothing moves."""

        def blanked(found: re.Match[str]) -> str:
            return re.sub(".", " ", found[0]) if found["comment"] else found[0]

        return re.sub(f"(?ms)(?P<comment>{self.comment})|{self.string}", blanked, text)
