"""What a program printed for some pairs, as lines."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from harness.model.verdicts import WRONG_ANSWER
from harness.problems.dialer.reference import Pair
from harness.problems.dialer.trials import KEPT_BYTES, Trial
from harness.text import decode

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
FEW_NUMBERS = 5_000  # any solution lists so many at once
MOST_NUMBERS = 100_000  # in all, which bounds memory
NUMBER_ENDS = (b"\n", b"\r", b" ", b"\t", b",")


class Answer(NamedTuple):
    pairs: Sequence[Pair]
    lines: list[str]  # stripped, so a blank line is ""

    @property
    def numbers(self) -> list[str]:
        return [line for line in self.lines if line]


def answers_to_study(seen: list[Trial]) -> list[Answer]:
    """The whole outputs for small inputs, and one for a larger if no small one is wrong."""
    whole = [each for each in seen if each.ended_normally and len(each.printed) < KEPT_BYTES]
    wrong = [each for each in whole if each.outcome.verdict == WRONG_ANSWER]
    if not wrong:
        return []
    smallest_wrong = min(wrong, key=lambda each: each.numbers_due)
    chosen = [each for each in whole if each.numbers_due <= FEW_NUMBERS or each is smallest_wrong]
    answers, room = [], MOST_NUMBERS
    for each in chosen:
        size = max(each.numbers_due, *map(each.printed.count, NUMBER_ENDS))
        if size <= room:
            answers.append(read_answer(each.pairs, each.printed))
            room -= size
    return answers


def read_answer(pairs: Sequence[Pair], printed: bytes) -> Answer:
    """Looks past the faults of format, which have hints of their own."""
    text = COLOUR_CODE.sub("", decode(printed).removeprefix("\ufeff"))
    lines = re.split(r"\r{0,2}\n|\r", text)
    return Answer(pairs, [line.strip() for line in (lines if lines[-1] else lines[:-1])])


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()
