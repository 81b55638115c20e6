"""What a program printed for some pairs, as lines and as one block a pair."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from harness.model.outcome import Trial
from harness.model.verdict import WRONG_ANSWER
from harness.problems.dialer import reference
from harness.problems.dialer.pairs import parse_pairs
from harness.problems.dialer.reference import Pair
from harness.problems.keypad import KNIGHT_MOVES
from harness.text import decode, quoted

COLOUR_CODE = r"\x1b\[[0-9;]*m"
FEW_NUMBERS = 5_000  # any solution lists so many at once
MAX_NUMBERS = 100_000  # in all, which bounds memory
MAX_PAIRS = 1_000
MIN_EVIDENCE = 4  # fewer numbers than this could fit a pattern by chance
NUMBER_ENDS = (b"\n", b"\r", b" ", b"\t", b",")

Blocks = dict[Pair, list[str]]


class Answer(NamedTuple):
    pairs: Sequence[Pair]
    lines: list[str]  # a blank line is ""

    @property
    def numbers(self) -> list[str]:
        return [line for line in self.lines if line]


def answers_to_study(seen: list[Trial]) -> list[Answer]:
    """The whole outputs for small inputs, and one for a larger if no small one is wrong."""
    whole = [each for each in seen if each.ended_normally and each.is_whole]
    whole = [each for each in whole if each.input.count(b"\n") <= MAX_PAIRS]
    wrong = [each for each in whole if each.outcome.verdict == WRONG_ANSWER]
    if not wrong:
        return []
    smallest_wrong = min(wrong, key=lambda each: len(each.expected))
    answers, room = [], MAX_NUMBERS
    for each in whole:
        expected = each.expected.count(b"\n")
        size = max(expected, *map(each.printed.count, NUMBER_ENDS))
        is_wanted = size <= room and (expected <= FEW_NUMBERS or each is smallest_wrong)
        if is_wanted and (pairs := parse_pairs(each.input)):
            answers.append(read_answer(pairs, each.printed))
            room -= size
    return answers


def read_answer(pairs: Sequence[Pair], printed: bytes) -> Answer:
    """Looks past the faults of format, which have hints of their own."""
    text = re.sub(COLOUR_CODE, "", decode(printed).removeprefix("\ufeff"))
    lines = re.split(r"\r{0,2}\n|\r", text)
    return Answer(pairs, [line.strip(" ") for line in (lines if lines[-1] else lines[:-1])])


def blocks_by_pair(answers: list[Answer]) -> Blocks:
    """Of outputs that leave no doubt which pair a line was printed for, the smallest first."""
    alone = {answer.pairs[0]: answer.numbers for answer in answers if len(answer.pairs) == 1}
    blocks = dict(alone)
    for answer in (answer for answer in answers if len(answer.pairs) > 1):
        for pair, block in zip(answer.pairs, _split(answer)):
            if blocks.setdefault(pair, block) != block:
                blocks = alone
                break
        if blocks is alone:
            break
    return dict(sorted(blocks.items(), key=lambda item: (item[0].hops, item[0].start != "6")))


def wrong_blocks(blocks: Blocks) -> Blocks:
    """Those of three digits first: shorter numbers hide most patterns."""
    wrong = [pair for pair in blocks if blocks[pair] != list(reference.numbers(*pair))]
    return {pair: blocks[pair] for pair in sorted(wrong, key=lambda pair: pair.hops < 3)}


def aligned(blocks: Blocks) -> list[tuple[str, str]]:
    """Each expected number with the line in its place. None, unless all the counts are right."""
    if any(len(block) != reference.count(pair) for pair, block in blocks.items()):
        return []
    return [row for pair in blocks for row in zip(reference.numbers(*pair), blocks[pair])]


def compared(number: str, line: str) -> str:
    return f"`{Pair(number[0], len(number))}` gives {quoted(line)} for `{number}`"


def is_path(line: str, start: str) -> bool:
    return line[:1] == start and all(a + b in KNIGHT_MOVES for a, b in zip(line, line[1:]))


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()


def _split(answer: Answer) -> list[list[str]]:
    blocks: list[list[str]] = [[]]
    for line in answer.lines:
        if line:
            blocks[-1].append(line)
        else:
            blocks.append([])
    if len(blocks) == len(answer.pairs) + 1 and not blocks[-1] and answer.pairs[-1].start != "5":
        blocks.pop()
    # With one blank line too many at the start and one too few later, the count would be right.
    is_shifted = not blocks[0] and answer.pairs[0].start != "5"
    return blocks if len(blocks) == len(answer.pairs) and not is_shifted else []
