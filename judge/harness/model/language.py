"""The records that say what the harness knows of a language and of its tool."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from harness.model.hint import Hint

if TYPE_CHECKING:
    from harness.model.source import Source

Version = tuple[int, ...]
Compile = Callable[[str, str], str]  # It builds a text with a command, and returns the messages.

READ_FILES = "../read.d"  # A compiler lists here the files that it has read.
DOUBLE, SINGLE, BACK = (rf"{quote}(?:\\.|[^{quote}\\])*{quote}" for quote in "\"'`")
CLASS_NAME = r"\b(?:class|enum|interface|record)\s+([\w$]+)"


class InstalledTool(NamedTuple):
    """The compiler or interpreter on this machine."""

    command: str = ""  # It is empty for a language whose version does not matter.
    version: Version = ()  # It is empty if the tool does not tell.
    other_family: str = ""  # This names a tool of another family, such as clang or PyPy.
    folder: str = ""  # It comes first on the PATH of each build and run.

    @property
    def is_clang(self) -> bool:
        return "clang" in self.other_family


class Feature(NamedTuple):
    """Something that a program needs, which dredd's tool has and the installed one lacks."""

    name: str
    since: Version


class Addition(NamedTuple):
    """Something that an older tool lacks, and how to tell that a program has failed on it."""

    since: Version
    name: str  # It completes "... needs Python 3.12". `\1` is the error's first group.
    error: str  # An older tool stops with an error that matches this,
    code: str = ""  # and on the line that failed, the code matches this.


class KnownDifference(NamedTuple):
    """With this, a program passes here and fails on dredd. docs/tools.md lists them all."""

    tool: str  # It applies if the name of the installed tool has this word.
    signs: tuple[str, ...]  # Each of these patterns is in the source, or in the build's warnings.
    sentence: str


class Edition(NamedTuple):
    compile: str
    hint: Hint  # It is given if that command builds a source which dredd's refuses.


class Launch(NamedTuple):
    variables: Mapping[str, str] = {}
    needs_the_launcher: bool = False


class Tool(NamedTuple):
    """A compiler or an interpreter of dredd's."""

    name: str
    ask: str  # This command prints the version.
    dredds: Version  # A version is compared only as far as this one goes.
    additions: tuple[Addition, ...] = ()
    exact: str = ""  # This command is dredd's version, on a machine that has several.
    conda_packages: str = ""  # These install dredd's version.
    brew_formula: str = ""
    lists_its_files: str = ""  # With these flags, it lists the files that it has read.
    newer_edition: Edition | None = None

    # These make the installed tool accept and refuse just what dredd's does.
    flags: Callable[[InstalledTool], str] | None = None
    # It gives files to put beside the source, so that an import fails here if it does on dredd.
    stubs: Callable[[Source], dict[str, str]] = lambda *_: {}
    absent_headers: Callable[[str], list[str]] | None = None  # The code includes these.
    # These two give the error of dredd's compiler for code that has compiled here, if any. The
    # first reads clang's warnings. The second compiles again, so it is not used for mutants.
    error_in_warnings: Callable[[str, str], str] = lambda *_: ""
    error_from_a_probe: Callable[[str, Compile], str] | None = None
    # It gives what dredd's runtime prints in place of running the build of this file, if anything.
    refusal: Callable[[Path, InstalledTool, Mapping[str, str]], bytes] = lambda *_: b""

    # These tell where the installed tool may still give another verdict.
    oldest: Version = ()  # The judge does not know what a version before this one lacks,
    errors_of_an_old_one: str = ""  # so it doubts a crash that matches this pattern.
    clang_lacks: tuple[Addition, ...] = ()
    differences: tuple[KnownDifference, ...] = ()
    # It gives what an error on a line shows to be missing, besides the additions.
    missing_features: Callable[[Source, InstalledTool, str, int | None], Iterable[Feature]] = (
        lambda *_: ()
    )
    # It names something in these outputs that dredd's tool cannot print, if there is anything.
    impossible_output: Callable[[Source, InstalledTool, Iterable[bytes]], str] = lambda *_: ""

    @property
    def command(self) -> str:
        return self.ask.split()[0]


class OtherFile(NamedTuple):
    """How a source names another file, as with `#include`."""

    pattern: str
    endings: tuple[str, ...] = ("",)  # One of these follows that name on disk.
    parse: Callable[[Source], Iterable[str]] | None = None  # It serves in place of the pattern.
    if_absent: Callable[[str], Iterable[Hint]] = lambda *_: ()  # No such file is beside the source.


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
    # This script makes a run like dredd's where `launch` asks for it, and can print the stack.
    launcher: str = ""
    launch: Callable[[Source, InstalledTool], Launch] | None = None
    # Its runtime ignores HOME and TMPDIR, and needs these flags instead. HOME is the run's folder.
    home_flags: tuple[str, ...] = ()
    # Only a source that matches this pattern can give two results for one input.
    nondeterminism: str = ""
    is_deterministic: Callable[[Source], bool] | None = None  # It serves in place of that pattern.
    # These patterns match a comment and a string, within which no comment starts. They suit C.
    comment: str = r"//[^\n]*|/\*.*?\*/"
    string: str = r'"(?:\\.|[^"\\])*"' r"|'(?:\\.[^'\n]{0,9}|[^'\\\n])'"
    has_bare_strings: bool = False  # Any word is a string, with or without quotes.
    has_preprocessor: bool = False
    other_file: OtherFile | None = None
    # This pattern matches the start of its runtime's report of a crash. Its groups are the message.
    crash_report: str = ""
    names_the_crash_last: bool = False  # That report lists the innermost frame last.
    # From a source, its file's name and the compiler's message, it tells why nothing starts.
    start_hints: Callable[[Source, str, str], Iterable[Hint]] = lambda *_: ()
    reserved_stems: tuple[str, ...] = ()  # A source with such a name breaks dredd's runner.
    allows_dots_in_a_stem: bool = True
    build_suffix: str = ""  # The build's file has this after NAME, which the run command omits.
    is_on_dredd: bool = True  # Otherwise dredd accepts the extension, and has no compiler for it.

    def without_comments(self, text: str) -> str:
        """The text with spaces in place of its comments, so that nothing moves."""

        def blanked(found: re.Match[str]) -> str:
            return re.sub(".", " ", found[0]) if found["comment"] else found[0]

        return re.sub(f"(?ms)(?P<comment>{self.comment})|{self.string}", blanked, text)
