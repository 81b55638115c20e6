"""What every language's way of packing copies into a batch has in common."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness.model.source import Source
from harness.run.program import Program

DATA = "../data"  # The batch's own folder, as the compiler sees it.


class Copy(NamedTuple):
    number: int
    text: str
    shared: int = 0  # This much of its start is not its own, but is compiled once for all.


class Packed(NamedTuple):
    runner: Source
    compile: str
    files: dict[str, str]  # They go into the batch's own folder.


def in_one_group(_unedited: str, texts: dict[int, str]) -> list[Copy]:
    return [Copy(number, text) for number, text in texts.items()]


class Packer(NamedTuple):
    pack: Callable[[Program, str, list[Copy]], Packed]
    min_seconds: float  # The processor time that any copy may use.
    spare_bytes: int = 96 << 20  # The memory that any batch may use.
    grouped: Callable[[str, dict[int, str]], list[Copy]] = in_one_group


def runner(name: str) -> Source:
    return Source(name, (Path(__file__).with_name("runners") / name).read_bytes())
