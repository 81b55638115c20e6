"""Finds two answers for one input. The judge cannot know which of them is right."""

from __future__ import annotations

from itertools import islice
from pathlib import Path
from typing import BinaryIO

from harness.dredd.compare import compare, lines_before, text_from
from harness.model.case import MAX_HELD_INPUT, Case, read_start
from harness.model.results import WRONG_ANSWER
from harness.text import common_length, quoted

LEAD_IN = 20  # A long line is shown from this many characters before the difference.


def with_the_reference(name: str, saved: Path, answer: Path) -> str:
    difference = _first_wrong_line(saved, answer)
    if not difference:
        return ""
    number, first, second = difference
    return (
        f"the reference contradicts case {name}: on line {number:,}, the saved answer has {first}, "
        f"and the reference prints {second}. Fix the one that is wrong"
    )


def between_cases(cases: list[Case]) -> str:
    earlier: dict[int, Case] = {}
    for case in cases:
        data = read_start(case.input)
        other = earlier.setdefault(hash(data), case)
        if other is case or len(data) > MAX_HELD_INPUT:
            continue
        if difference := _first_wrong_line(other.expected, case.expected):
            number, first, second = difference
            return (
                f"cases {other.name} and {case.name} have the same input, but line {number:,} of "
                f"their answers is {first} and {second}. Remove the one that is wrong"
            )
    return ""


def _first_wrong_line(one: Path, other: Path) -> tuple[int, str, str] | None:
    """The number of the first line that differs beyond its format, and that line of each."""
    with one.open("rb") as left, other.open("rb") as right:
        difference = compare(left, right)
        if not difference or difference.verdict != WRONG_ANSWER:
            return None
        number = 1 + lines_before(left, difference.start) + difference.line
        first, second = (_line(file, difference.start, difference.line) for file in (left, right))
    start = max(0, common_length(first, second) - LEAD_IN)
    return number, _shown(first, start), _shown(second, start)


def _line(file: BinaryIO, offset: int, skip: int) -> str:
    with text_from(file, offset) as text:
        return next(islice(text, skip, None), "")


def _shown(line: str, start: int) -> str:
    if not line:
        return "nothing"
    return quoted(("..." if start else "") + line[start:].removesuffix("\n"))
