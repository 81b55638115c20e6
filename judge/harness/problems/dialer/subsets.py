"""Rules that choose which of the right numbers are printed, or how often."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from harness.model.hint import Hint
from harness.problems.dialer import reference
from harness.problems.dialer.outputs import Blocks, wrong_blocks
from harness.problems.keypad import KEYS
from harness.text import counted, quoted

Choose = Callable[[list[str]], list[str]]


def subset_hints(blocks: Blocks) -> list[Hint]:
    expected = {pair: list(reference.numbers(*pair)) for pair in blocks}
    if any(not set(block) <= set(expected[pair]) for pair, block in blocks.items()):
        return []
    short = [pair for pair in wrong_blocks(blocks) if set(blocks[pair]) != set(expected[pair])]
    if not short or not any(blocks[pair] for pair in short):
        return []
    for sentence, choose in _rules(blocks):
        if all(sorted(blocks[pair]) == choose(expected[pair]) for pair in blocks):
            lost = min(set(expected[short[0]]) - set(blocks[short[0]]))
            return [Hint("subset", f"{sentence}: `{short[0]}` lacks `{lost}`.")]
    return _unfinished_search(blocks, expected[short[0]], short[0])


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
    for key in KEYS:
        yield f"Numbers that end in {key} are left out", partial(_not_ending_in, key)
    sentence = "Of the numbers that end on the same key, it keeps only one, but all of them count"
    yield sentence, lambda every: sorted({n[-1]: n for n in every}.values())
    yield sentence, lambda every: sorted({n[-1]: n for n in reversed(every)}.values())


def _those(is_kept: Callable[[str], bool], numbers: list[str]) -> list[str]:
    return list(filter(is_kept, numbers))


def _not_ending_in(key: str, numbers: list[str]) -> list[str]:
    return [number for number in numbers if number[-1] != key]


def _unfinished_search(blocks: Blocks, expected: list[str], pair: reference.Pair) -> list[Hint]:
    """A mark of "visited" that is never taken back lets each key be reached in one way only."""
    for each, block in blocks.items():
        prefixes = {number[:end] for number in block for end in range(1, each.hops + 1)}
        if len({(len(prefix), prefix[-1]) for prefix in prefixes}) < len(prefixes):
            return []
    lost = min(set(expected) - set(blocks[pair]))
    if max(map(len, blocks.values())) < 3:
        return []
    sentence = "Once it has reached a key, it never reaches that key at that place by another way"
    return [Hint("subset", f"{sentence}, but every way counts: `{pair}` lacks `{lost}`.")]
