"""The one file that is graded or sent."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness.model.hint import Quote
from harness.model.language import Language
from harness.text import decode, encode, printable, shortened

QUOTE_WIDTH = 110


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
