"""Each printed number is an expected one, changed in the same way."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness.model.hint import Hint
from harness.problems.dialer import reference
from harness.problems.dialer.outputs import (
    MIN_EVIDENCE,
    Blocks,
    aligned,
    compared,
    is_number,
)
from harness.problems.dialer.reference import Pair
from harness.text import counted


class Rewrite(NamedTuple):
    kind: str
    sentence: str
    apply: Callable[[str], str]
    extra_digits: int = 0  # of the numbers that it is applied to


def _wrapped(number: str, bits: int, *, signed: bool) -> str:
    half = 1 << (bits - 1) if signed else 0
    return str((int(number) + half) % (1 << bits) - half).zfill(len(number))


def _rewrites(width: int) -> Iterator[Rewrite]:
    """`width` is that of the longest line printed."""
    yield Rewrite("reversed", "Each number is right, but backwards", lambda n: n[::-1])
    yield Rewrite("piece-dropped", "Each number lacks its first digit", lambda n: n[1:])
    yield Rewrite("piece-dropped", "Each number lacks its last digit", lambda n: n[:-1])
    sentence = "The start key is left out, and one more move is made instead"
    yield Rewrite("piece-dropped", sentence, lambda n: n[1:], extra_digits=1)
    kept = counted(width, "digit")
    if width > 1:
        yield Rewrite("piece-dropped", f"A number keeps only its first {kept}", lambda n: n[:width])
    yield Rewrite("piece-dropped", f"A number keeps only its last {kept}", lambda n: n[-width:])
    yield Rewrite("piece-repeated", "The first digit is printed twice", lambda n: n[0] + n)
    yield Rewrite("piece-repeated", "The last digit is printed twice", lambda n: n + n[-1])
    sentence = "Each digit after the first is the key before the move, not the key after it"
    yield Rewrite("piece-repeated", sentence, lambda n: n[0] + n[:-1])
    sentence = "The start key comes last instead of first"
    yield Rewrite("digits-moved", sentence, lambda n: n[1:] + n[0])
    sentence = "The digits within each number are sorted"
    yield Rewrite("digits-moved", sentence, lambda n: "".join(sorted(n)))
    sentence = "The digits of a number are added up, not joined as text"
    yield Rewrite("digits-added", sentence, lambda n: str(sum(map(int, n))))
    sentence = "A number is held in a 32-bit integer, which overflows"
    yield Rewrite("overflow", sentence, lambda n: _wrapped(n, 32, signed=True))
    yield Rewrite("overflow", sentence, lambda n: _wrapped(n, 32, signed=False))
    sentence = "Every zero is lost, wherever it stands"
    yield Rewrite("piece-dropped", sentence, lambda n: n.replace("0", ""))


def rewrite_hint(blocks: Blocks, wrong: Blocks) -> Hint | None:
    """Sorting afterwards, or a set, may have changed the order and merged repeats."""
    width = max((len(line) for block in blocks.values() for line in block), default=1)
    for rewrite in _rewrites(width):

        def originals(pair: Pair, rewrite: Rewrite = rewrite) -> Iterator[str]:
            return reference.numbers(pair.start, pair.hops + rewrite.extra_digits)

        if all(
            set(blocks[pair]) == set(map(rewrite.apply, originals(pair))) - {""} for pair in blocks
        ):
            changed = [(p, n) for p in wrong for n in originals(p) if rewrite.apply(n) != n]
            if len(changed) >= MIN_EVIDENCE:
                pair, number = changed[0]
                example = f"for `{pair}`, `{number}` comes out as `{rewrite.apply(number)}`"
                return Hint(rewrite.kind, f"{rewrite.sentence}: {example}.")
    return None


def arithmetic_hint(blocks: Blocks, _wrong: Blocks) -> Hint | None:
    rows = aligned(blocks)
    if not rows or not all(is_number(line) and len(line) < 40 for _, line in rows):
        return None
    values = [(int(number), int(line)) for number, line in rows if int(number)]
    gaps = {actual - expected for expected, actual in values}
    factors = {divmod(actual, expected) for expected, actual in values}
    if gaps == {0}:
        how, rows = "given the wrong count of leading zeros", [r for r in rows if len(set(r)) > 1]
    elif len(gaps) == 1 and (gap := gaps.pop()):
        how = f"{abs(gap):,} too {'high' if gap > 0 else 'low'}"
    elif len(factors) == 1 and (factor := factors.pop()) > (1, 0) and not factor[1]:
        how = f"{factor[0]:,} times too large"
    else:
        return None
    if len(rows) < MIN_EVIDENCE:
        return None
    number, line = max(rows, key=lambda row: len(row[0]) == 3)
    sentence = f"The moves are right, but each number is {how}: {compared(number, line)}."
    return Hint("arithmetic", sentence)
