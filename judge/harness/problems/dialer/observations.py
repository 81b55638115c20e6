"""What can be said of an output that no known mistakes reproduce."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from harness.problems.dialer import fitting, reference
from harness.problems.dialer.fit_hints import order_hint, wrong_move_hint
from harness.problems.dialer.outputs import Answer
from harness.problems.dialer.reference import Pair
from harness.text import counted, quoted

Block = tuple[Pair, list[str]]


def plain_facts(answers: list[Answer]) -> list[str]:
    """The first example of each kind. Each holds of the output, whatever bug is behind it."""
    blocks = [
        block for answer in answers if not _is_reshuffled(answer) for block in _blocks(answer)
    ]
    kinds = (_wrong_length, _wrong_start, _wrong_move, _repeat, _disorder)
    return [hint for kind in kinds if (hint := next(kind(blocks), None))]


def _is_reshuffled(answer: Answer) -> bool:
    return len(answer.pairs) > 1 and sorted(answer.lines) == sorted(reference.lines(answer.pairs))


def _blocks(answer: Answer) -> list[Block]:
    """Empty unless the blank lines leave no doubt which pair a number was printed for."""
    blocks: list[list[str]] = [[]]
    for line in answer.lines:
        if line:
            blocks[-1].append(line)
        else:
            blocks.append([])
    if len(blocks) == len(answer.pairs) + 1 and not blocks[-1]:
        blocks.pop()
    paired = list(zip(answer.pairs, blocks))
    is_shifted = any(bool(block) != bool(reference.count(pair)) for pair, block in paired)
    if len(blocks) != len(answer.pairs) or is_shifted:
        return []
    # A number that is right for another pair may only be misplaced.
    due = set(reference.lines(answer.pairs))
    for pair, block in paired:
        if any(number in due and (number[0], len(number)) != pair for number in block):
            return []
    return paired


def _wrong_length(blocks: list[Block]) -> Iterator[str]:
    for pair, block in blocks:
        for number in block:
            if (
                pair.start == "0"
                and len(number) == pair.hops - 1
                and number[0] in reference.MOVES["0"]
            ):
                yield f"{quoted(number)}, printed for `{pair}`, has lost its leading zero."
            elif len(number) != pair.hops:
                yield (
                    f"{quoted(number)} has {counted(len(number), 'digit')}, but HOPS counts "
                    f"digits, so `{pair}` has {pair.hops}."
                )


def _wrong_start(blocks: list[Block]) -> Iterator[str]:
    for pair, block in blocks:
        for number in block:
            if len(number) == pair.hops and number[0] != pair.start:
                yield f"{quoted(number)}, printed for `{pair}`, does not begin with {pair.start}."


def _wrong_move(blocks: list[Block]) -> Iterator[str]:
    for pair, block in blocks:
        for number in block:
            if len(number) == pair.hops and number[0] == pair.start:
                for move in sorted(fitting.moves_in([number]) - fitting.KNIGHT_MOVES):
                    yield wrong_move_hint(number, move)


def _repeat(blocks: list[Block]) -> Iterator[str]:
    for pair, block in blocks:
        for number, times in Counter(block).items():
            if times > 1:
                yield f"{quoted(number)} is printed {times} times for `{pair}`."


def _disorder(blocks: list[Block]) -> Iterator[str]:
    # Among repeats or strays, the order is a symptom rather than the bug.
    for pair, block in blocks:
        if len(set(block)) == len(block) and set(block) <= set(reference.numbers(*pair)):
            yield from filter(None, [order_hint(pair, block)])
