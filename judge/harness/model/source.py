"""The one file that is graded or sent."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness.text import decode, encode


class Source(NamedTuple):
    name: str
    content: bytes
    path: Path | None = None  # The bundle has none.
    # For a pasted function: what makes a program of its text, and a script or class to run.
    wrap: Callable[[str], str] | None = None
    driver: str = ""

    @property
    def as_built(self) -> bytes:
        return encode(self.wrapped(self.text)) if self.wrap else self.content

    def wrapped(self, text: str) -> str:
        """Its text, or an edited copy, as a whole program that other text may come before."""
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
        """A lone carriage return ends a line for the compilers too."""
        return re.sub("\r(?!\n)", "\n", decode(self.content))

    @property
    def label(self) -> str:
        return str(self.path) if self.path else f"{self.name} (this project's own solver)"
