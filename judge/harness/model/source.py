"""The one file that is graded or sent."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from harness.text import decode


class Source(NamedTuple):
    name: str
    content: bytes
    path: Path | None = None  # None for the bundle
    driver: Path | None = None  # a script that is run in its place, and is given its name

    @property
    def extension(self) -> str:
        return Path(self.name).suffix

    @property
    def stem(self) -> str:
        return Path(self.name).stem

    @property
    def text(self) -> str:
        return decode(self.content)

    @property
    def label(self) -> str:
        return str(self.path) if self.path else f"{self.name} (this project's own solver)"
