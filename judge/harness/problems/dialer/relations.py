"""General ways in which printed numbers can come from the expected ones.

A relation is told only if it holds for every pair whose output was seen.
"""

from __future__ import annotations

from harness.model.hint import Hint
from harness.problems.dialer import backtracking, reference, rewrites, spelling
from harness.problems.dialer.outputs import (
    MIN_EVIDENCE,
    Blocks,
    is_number,
    is_path,
    wrong_blocks,
)
from harness.problems.dialer.reference import Pair
from harness.problems.keypad import KEYS, MOVES
from harness.text import a_few, listed


def relation_hints(blocks: Blocks) -> list[Hint]:
    """What a bug prints where nothing is expected follows no pattern, so that may be left out."""
    telling = {pair: block for pair, block in blocks.items() if reference.count(pair)}
    return _related(blocks) or (
        _related(telling) if any(blocks[p] for p in blocks.keys() - telling) else []
    )


def _related(blocks: Blocks) -> list[Hint]:
    wrong = wrong_blocks(blocks)
    if sum(map(len, wrong.values())) < MIN_EVIDENCE:
        return []
    finders = (
        *(rewrites.rewrite_hint, rewrites.arithmetic_hint),
        *(spelling.decoration_hint, spelling.line_break_hint, spelling.object_hint),
        *(_unfinished, _other_pair, _every_start, _moves_from_elsewhere),
        *(backtracking.leftover_hint, backtracking.sharing_hint, backtracking.later_branch_hint),
    )
    return next(([hint] for find in finders if (hint := find(blocks, wrong))), [])


def _other_pair(blocks: Blocks, wrong: Blocks) -> Hint | None:
    """Each output is the right answer, but to another pair."""
    taken = {}
    for pair, block in wrong.items():
        if block:
            other = Pair(block[0][0], len(block[0]))
            is_pair = (
                is_number(block[0]) and other.hops < 20 and reference.count(other) == len(block)
            )
            if not is_pair or sorted(block) != list(reference.numbers(*other)):
                return None
            taken[pair] = other
    told = [f"`{pair}` as `{other}`" for pair, other in taken.items() if pair != other]
    if 2 * len(told) < len(wrong) or len(told) < 2:
        return None
    if all(other.hops == 1 for other in taken.values()):  # one digit is an answer too easily
        pair, is_start = next(iter(taken)), all(p.start == o.start for p, o in taken.items())
        is_start = is_start and all(len(block) <= 1 for block in blocks.values())
        sentence = f"It prints START and never moves: `{pair}` gives just `{pair.start}`."
        return Hint("no-moves", sentence) if is_start else None
    if len(set(taken.values())) == 1:
        what = "whatever the pair is"
    else:
        fields = {"START": any(p.start != o.start for p, o in taken.items())}
        fields["HOPS"] = any(p.hops != o.hops for p, o in taken.items())
        what = f"for another {listed([name for name in fields if fields[name]])}"
    examples = listed(list(dict.fromkeys([told[0], told[len(told) // 2], told[-1]])))
    return Hint("other-pair", f"It gives a right answer, but {what}: it answers {examples}.")


def _every_start(blocks: Blocks, wrong: Blocks) -> Hint | None:
    for pair, block in blocks.items():
        if sorted(block) != [n for key in KEYS for n in reference.numbers(key, pair.hops)]:
            return None
    pair = next(iter(wrong))
    return Hint("start-unused", f"It ignores START: `{pair}` gives the numbers from every key.")


def _unfinished(_blocks: Blocks, wrong: Blocks) -> Hint | None:
    for pair, block in wrong.items():
        extra = set(block).symmetric_difference(reference.numbers(*pair))
        if not extra or any(
            len(line) >= pair.hops or not is_path(line, pair.start) for line in extra
        ):
            return None
    pair, block = next(iter(wrong.items()))
    sentence = "Besides the right numbers, it prints unfinished ones"
    return Hint("unfinished-numbers", f"{sentence}: `{min(block, key=len)}` for `{pair}`.")


def _moves_from_elsewhere(blocks: Blocks, wrong: Blocks) -> Hint | None:
    """The right table, asked about the wrong key."""
    for words, place in (("the start key", slice(1)), ("the key before the last", slice(-2, None))):

        def walk(pair: Pair, place: slice = place) -> list[str]:
            level = [pair.start]
            for _ in range(min(pair.hops, 8) - 1):
                level = [number + key for number in level for key in MOVES[number[place][0]]]
            return level

        if all(sorted(blocks[pair]) == walk(pair) for pair in blocks if pair.hops <= 8):
            pair, block = next(iter(wrong.items()))
            sentence = f"Every move is made from {words}, not from the last key"
            return Hint("moves-from-elsewhere", f"{sentence}: `{pair}` gives {a_few(block)}.")
    return None
