"""An input, and the output expected for it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

MAX_HELD_INPUT = 4 << 20
MAX_SECONDS = 86_400
NO_ANSWER = Path(os.devnull)  # A case with this as its answer can only crash or hang.
NAMINGS = (
    "two files whose paths differ only in the words `in` and `out`, such as input2.txt and "
    "output2.txt or a.in and a.out, or else NAME.in with NAME.ans"
)


class Case(NamedTuple):
    name: str
    input: Path
    expected: Path
    command: str = ""  # For a generated case, this shell command prints its input.
    seconds: float | None = None  # This limit replaces the usual one.

    @property
    def has_answer(self) -> bool:
        return self.expected != NO_ANSWER

    @property
    def size(self) -> int:
        return self.input.stat().st_size + self.expected.stat().st_size


class CaseFiles(NamedTuple):
    """A user's input, which may lack its expected output."""

    name: str
    given_input: Path  # These two are the user's own files.
    given_answer: Path | None
    input: Path  # These two may be copies.
    expected: Path | None
    limit_file: Path | None = None  # It holds the time limit for this case.


def read_start(path: Path, size: int = MAX_HELD_INPUT + 1) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
