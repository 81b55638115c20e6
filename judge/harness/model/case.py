"""An input, and the output expected for it."""

from pathlib import Path
from typing import NamedTuple

MAX_STUDIED_INPUT = 4 << 20


class Case(NamedTuple):
    name: str
    input: Path
    expected: Path


def read_start(path: Path, size: int = MAX_STUDIED_INPUT + 1) -> bytes:
    with path.open("rb") as file:
        return file.read(size)
