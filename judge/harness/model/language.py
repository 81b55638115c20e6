"""How a source is built and run."""

from __future__ import annotations

from typing import NamedTuple

Version = tuple[int, ...]


class Tool(NamedTuple):
    """A compiler or an interpreter of dredd's."""

    name: str
    ask: str  # This command prints the version.
    dredds: Version  # A version is compared only as far as this one goes.
    version_errors: str = ""  # This pattern finds the errors that an older version could cause.
    exact: str = ""  # This command is dredd's version, on a machine that has several.
    newer: tuple[int, str] | None = None  # From this version on, these flags make it like dredd's.
    clang_errors: tuple[str, ...] = ()  # clang refuses these, and dredd's tool only warns.

    @property
    def command(self) -> str:
        return self.ask.split()[0]


class Language(NamedTuple):
    name: str
    extensions: str
    compile: str
    run: str
    install: str
    # A right program that does nothing. If it fails too, the toolchain is at fault.
    trivial: str = ""
    tool: Tool | None = None  # The one on this machine is made to behave like this one.
    flags: str = ""  # These are added to every build.
    driver: str = ""  # This script is run in the program's place, and gets its name.
