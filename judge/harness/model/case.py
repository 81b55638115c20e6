"""An input, and the output expected for it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

MAX_HELD_INPUT = 4 << 20
NO_ANSWER = Path(os.devnull)  # A case with this as its answer can only crash or hang.
NAMINGS = (
    "NAME.in with NAME.out or NAME.ans, NAME.input with NAME.output, or inputNAME.txt with "
    "outputNAME.txt, beside the program or under --fixtures"
)


class Case(NamedTuple):
    name: str
    input: Path
    expected: Path
    command: str = ""  # For a generated case, this shell command prints its input.

    @property
    def has_answer(self) -> bool:
        return self.expected != NO_ANSWER


class CaseFiles(NamedTuple):
    """A user's input, which may lack its expected output."""

    name: str
    given_input: Path  # These two are the user's own files.
    given_answer: Path | None
    input: Path  # These two may be copies.
    expected: Path | None
    is_required: bool = True  # If not, and it has no answer, it is left out with a note.


def read_start(path: Path, size: int = MAX_HELD_INPUT + 1) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
