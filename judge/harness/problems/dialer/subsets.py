"""Rules that choose which of the right numbers are printed, or how often."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.problems.dialer import reference
from harness.problems.dialer.outputs import MIN_EVIDENCE, Blocks, wrong_blocks
from harness.problems.dialer.reference import Pair
from harness.problems.keypad import KEYS
from harness.text import common_length, counted, quoted

Choose = Callable[[list[str]], list[str]]


def subset_hints(blocks: Blocks) -> list[Hint]:
    expected = {pair: list(reference.numbers(*pair)) for pair in blocks}
    if any(not set(block) <= set(expected[pair]) for pair, block in blocks.items()):
        return []
    short = [pair for pair in wrong_blocks(blocks) if set(blocks[pair]) != set(expected[pair])]
    if not any(blocks[pair] for pair in short):
        return _no_moves_hints(blocks)
    for sentence, choose in _rules(blocks):
        if all(sorted(blocks[pair]) == choose(expected[pair]) for pair in blocks):
            lost = min(set(expected[short[0]]) - set(blocks[short[0]]))
            return [Hint("subset", f"{sentence}: `{short[0]}` lacks `{lost}`.")]
    return _untried_branch_hints(blocks, short[0])


def silence_hints(seen: list[Trial]) -> list[Hint]:
    """For a program that has printed no number at all. Its blank lines show how far it gets."""

    def blanks(trial: Trial) -> int:
        return trial.printed.count(b"\n") - trial.input.count(b"\n")

    several = [trial for trial in seen if trial.input.count(b"\n") > 1]
    if any(trial.printed.strip() or not trial.ended_normally for trial in seen) or not several:
        return []
    if all(blanks(trial) in (-1, 0) for trial in seen):
        sentence = (
            "It prints the blank lines between pairs, so it reads them all, but never a number, "
            "not even when HOPS is 1. So no number is ever finished, or none reaches the code "
            "that prints."
        )
        return [Hint("numbers-lost", sentence)] if any(b" 1\n" in t.input for t in seen) else []
    if all(trial.printed.count(b"\n") == trial.expected.count(b"\n") for trial in seen):
        sentence = (
            "It prints one line for each number, but every line is empty. So the search is right, "
            "and a number's digits are gone by the time it is printed."
        )
        return [Hint("numbers-lost", sentence)]
    return []


def repeat_hints(blocks: Blocks) -> list[Hint]:
    for pair, block in wrong_blocks(blocks).items():
        for number, times in Counter(block).items():
            if times > 1:
                return [Hint("repeats", f"{quoted(number)} is printed {times} times for `{pair}`.")]
    return []


def _rules(blocks: Blocks) -> Iterator[tuple[str, Choose]]:
    longest = max(map(len, blocks.values()))
    some = counted(longest, "number")
    yield f"It prints only the first {some} of a pair", lambda every: every[:longest]
    yield f"It prints only the last {some} of a pair", lambda every: every[-longest:]
    yield "The first number of each pair is left out", lambda every: every[1:]
    yield "The last number of each pair is left out", lambda every: every[:-1]
    yield "Every second number is left out", lambda every: every[::2]
    yield "Every second number is left out", lambda every: every[1::2]
    sentence = "It never goes straight back to the key it came from, but a knight may"
    yield sentence, partial(_those, lambda n: all(a != b for a, b in zip(n, n[2:])))
    sentence = "It never comes back to the start key, but keys may repeat"
    yield sentence, partial(_those, lambda n: n[0] not in n[1:])
    sentence = "It never revisits a key that it has moved to, but keys may repeat"
    yield sentence, partial(_those, lambda n: len(set(n[1:])) == len(n) - 1)
    sentence = "It never makes the same move twice in a number, but a knight may"
    yield sentence, partial(_those, lambda n: len(set(zip(n, n[1:]))) == len(n) - 1)
    sentence = "Once a key is visited it stays barred, even in later numbers, but keys may repeat"
    yield sentence, partial(_visited_once, marks_ends=True)
    yield sentence, partial(_visited_once, marks_ends=False)
    for key in KEYS:
        yield f"Numbers that end in {key} are left out", partial(_not_ending_in, key)
    sentence = "Of the numbers that end on the same key, it keeps only one, but all of them count"
    yield sentence, lambda every: sorted({n[-1]: n for n in every}.values())
    yield sentence, lambda every: sorted({n[-1]: n for n in reversed(every)}.values())


def _those(is_kept: Callable[[str], bool], numbers: list[str]) -> list[str]:
    return list(filter(is_kept, numbers))


def _not_ending_in(key: str, numbers: list[str]) -> list[str]:
    return [number for number in numbers if number[-1] != key]


def _visited_once(numbers: list[str], *, marks_ends: bool) -> list[str]:
    """What a search prints that marks each key as visited, and never takes a mark back."""
    visited: dict[str, str] = {}  # for each key, the way by which it was first reached
    return [
        number
        for number in numbers
        if all(
            visited.setdefault(number[end - 1], number[:end]) == number[:end]
            if end < len(number) or marks_ends
            else number[-1] not in visited
            for end in range(1, len(number) + 1)
        )
    ]


def _no_moves_hints(blocks: Blocks) -> list[Hint]:
    long = [pair for pair in blocks if pair.hops > 1 and reference.count(pair)]
    is_right_at_1 = all(blocks[pair] == [pair.start] for pair in blocks if pair.hops == 1)
    if any(blocks[pair] for pair in long) or len({pair.start for pair in long}) < MIN_EVIDENCE:
        return []
    if not is_right_at_1 or not any(blocks.values()):
        return []
    sentence = (
        "It is right when HOPS is 1, which needs no move, and prints no number for any longer "
        "pair. So it finds no move from a key, or loses what it finds after one."
    )
    return [Hint("no-moves", sentence)]


def _untried_branch_hints(blocks: Blocks, pair: Pair) -> list[Hint]:
    """A move that it makes elsewhere and leaves out here is not missing from its table."""
    lost = min(set(reference.numbers(*pair)) - set(blocks[pair]))
    kept = max(common_length(lost, number) for number in ["", *blocks[pair]])
    move = lost[kept - 1 : kept + 1]
    uses = ((each, number) for each in blocks for number in blocks[each] if move in number)
    if not kept or repeat_hints(blocks) or not (use := next(uses, None)):
        return []
    sentence = (
        f"All that it prints is right, but it leaves branches out. For `{pair}` it reaches "
        f"`{lost[:kept]}` and never goes on to `{lost[: kept + 1]}`, though it makes that move in "
        f"`{use[1]}` for `{use[0]}`. So the move is in its table, and the search skips it."
    )
    return [Hint("branch-skipped", sentence)]
