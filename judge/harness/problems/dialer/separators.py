"""Names what is wrong with the blank lines, once it is known which numbers make each block."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from harness.model.hint import Hint
from harness.problems.dialer import reference
from harness.problems.dialer.reference import Pair
from harness.text import counted

RULE = "Exactly one blank line goes between two pairs."
ONLY_BETWEEN = "Blank lines go only between pairs."


class Gap(NamedTuple):
    """A run of blank lines, perhaps of none, between two blocks that have numbers."""

    before: Pair | None  # None at the start of the output
    empty: list[Pair]  # the pairs within it, which printed no numbers
    after: Pair | None  # None at the end of the output
    blanks: int


class Habits(NamedTuple):
    """The sizes of the gaps that hold no empty pair, by place."""

    leading: set[int]
    between: set[int]
    trailing: set[int]


def separator_hints(
    outputs: list[list[str]], pairs: list[Sequence[Pair]], blocks: list[list[list[str]]]
) -> Iterator[Hint]:
    """The three lists run in step, with one entry for each output."""
    gaps: list[Gap] = []
    for lines, its_pairs, its_blocks in zip(outputs, pairs, blocks):
        found = _gaps(lines, its_pairs, its_blocks)
        if isinstance(found, Pair):
            yield Hint(
                "blank-among", f"It prints blank lines among the numbers of `{found}`. {RULE}"
            )
            return
        gaps += found
    plain = [gap for gap in gaps if not gap.empty]
    leading = {gap.blanks for gap in plain if gap.after and not gap.before}
    trailing = {gap.blanks for gap in plain if gap.before and not gap.after}
    between = [gap for gap in plain if gap.before and gap.after]
    if any(leading):
        yield Hint("blank-first", f"It prints a blank line before the first block. {ONLY_BETWEEN}")
    if any(trailing):
        yield Hint("blank-last", f"It prints a blank line after the last block. {ONLY_BETWEEN}")
    if gap := next((gap for gap in between if gap.blanks != 1), None):
        blanks = counted(gap.blanks, "blank line") if gap.blanks else "no blank line"
        place = f"between the blocks of `{gap.before}` and `{gap.after}`"
        yield Hint(
            "blank-doubled" if gap.blanks else "blank-missing",
            f"It prints {blanks} {place}. {RULE}",
        )
    around_empty = (gap for gap in gaps if gap.empty and not any(map(reference.count, gap.empty)))
    habits = Habits(leading, {gap.blanks for gap in between}, trailing)
    yield from islice(filter(None, (_empty_pair_hint(gap, habits) for gap in around_empty)), 1)


def _empty_pair_hint(gap: Gap, habits: Habits) -> Hint | None:
    """Compares with the program's habits elsewhere, so that one fault is not named twice."""
    separators = len(gap.empty) - 1 + bool(gap.before) + bool(gap.after)
    parts = [habits.between] * separators
    parts += [] if gap.before else [habits.leading]
    parts += [] if gap.after else [habits.trailing]
    if any(len(habit) != 1 for habit in parts):
        if gap.blanks == separators:
            return None
        return Hint(
            "blank-count",
            f"Around `{gap.empty[0]}`, which has no numbers, it prints "
            f"{counted(gap.blanks, 'blank line')} instead of {separators}. {RULE}",
        )
    usual = sum(map(min, parts))
    if gap.blanks < usual:
        return Hint(
            "empty-pair-dropped",
            f"It drops the blank line for `{gap.empty[0]}`. A pair with no numbers still keeps "
            "its separator.",
        )
    if gap.blanks > usual:
        return Hint(
            "empty-pair-doubled",
            f"It prints an extra blank line for `{gap.empty[0]}`. A pair with no numbers has its "
            "separator and nothing else; printing an empty join adds a line.",
        )
    return None


def _gaps(lines: list[str], pairs: Sequence[Pair], blocks: list[list[str]]) -> list[Gap] | Pair:
    """The gaps in order, or else the first pair with a blank line inside its block."""
    gaps, position = [], 0
    before: Pair | None = None
    empty: list[Pair] = []
    for pair, block in zip(pairs, blocks):
        if not block:
            empty.append(pair)
            continue
        start = lines.index(block[0], position)
        if lines[start : start + len(block)] != block:
            return pair
        gaps.append(Gap(before, empty, pair, start - position))
        before, empty, position = pair, [], start + len(block)
    return [*gaps, Gap(before, empty, None, len(lines) - position)]
