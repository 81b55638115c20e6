"""General ways in which printed numbers can come from the expected ones.

A relation is told only if it holds for every pair whose output was seen.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness.model.hint import Hint
from harness.problems.dialer import reference
from harness.problems.dialer.outputs import Blocks, is_number, wrong_blocks
from harness.problems.dialer.reference import Pair
from harness.problems.keypad import KEYS
from harness.text import counted, listed, quoted

MIN_CHANGED = 4  # fewer numbers than this could be related by chance
MAX_LEFTOVER_LINES = 100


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


def relation_hints(blocks: Blocks) -> list[Hint]:
    wrong = wrong_blocks(blocks)
    if sum(map(len, wrong.values())) < MIN_CHANGED:
        return []
    for find in (_rewritten, _decorated, _leftovers, _other_pair, _every_start, _all_alike):
        if hint := find(blocks, wrong):
            return [hint]
    return []


def mapping_hints(blocks: Blocks) -> list[Hint]:
    """Each digit is always printed as the same other text. The start may be spelt rightly."""
    for skip in (0, 1):
        mapping = _mapping(blocks, skip)
        changed = {key: text for key, text in sorted(mapping.items()) if key != text}
        if changed and len(mapping) > MIN_CHANGED:
            told = [f"{key} as {quoted(text)}" for key, text in changed.items()]
            how = _how_mapped(changed) if len(changed) > MIN_CHANGED else ""
            shown = ", ".join(told[:3]) + ", and so on" if len(told) > 3 else listed(told)
            which = "the digits after the first" if skip else "the digits"
            sentence = f"The moves are right, but it prints {which} wrongly: {shown}.{how}"
            return [Hint("wrong-characters", sentence)]
    return []


def _mapping(blocks: Blocks, skip: int) -> dict[str, str]:
    mapping: dict[str, str] = {}
    for pair, block in blocks.items():
        if len(block) != reference.count(pair):
            return {}
        for number, line in zip(reference.numbers(*pair), block):
            digits, text = number[skip:], line[skip:]
            width, rest = divmod(len(text), len(digits) or 1)
            if rest or line[:skip] != number[:skip] or bool(digits) != bool(width):
                return {}
            for place, digit in enumerate(digits):
                piece = text[place * width : (place + 1) * width]
                if mapping.setdefault(digit, piece) != piece:
                    return {}
    return mapping


def _how_mapped(mapping: dict[str, str]) -> str:
    if all(text == chr(int(key)) for key, text in mapping.items()):
        return " These are the bytes 0 to 9, not the characters `0` to `9`."
    if all(text == str(ord(key)) for key, text in mapping.items()):
        return " These are the characters' codes, printed as numbers."
    if all(text == chr(ord(key) + ord("0")) for key, text in mapping.items()):
        return " That is what adding `'0'` to a character that is already a digit gives."
    return ""


def _rewritten(blocks: Blocks, wrong: Blocks) -> Hint | None:
    """Sorting afterwards, or a set, may have changed the order and merged repeats."""
    for rewrite in _rewrites(max(len(line) for block in blocks.values() for line in block)):

        def originals(pair: Pair, rewrite: Rewrite = rewrite) -> Iterator[str]:
            return reference.numbers(pair.start, pair.hops + rewrite.extra_digits)

        if all(
            set(blocks[pair]) == set(map(rewrite.apply, originals(pair))) - {""} for pair in blocks
        ):
            changed = [(p, n) for p in wrong for n in originals(p) if rewrite.apply(n) != n]
            if len(changed) >= MIN_CHANGED:
                pair, number = changed[0]
                example = f"for `{pair}`, `{number}` comes out as `{rewrite.apply(number)}`"
                return Hint(rewrite.kind, f"{rewrite.sentence}: {example}.")
    return None


def _decorated(blocks: Blocks, wrong: Blocks) -> Hint | None:
    """Every line is its number, with the same text before it and after it, or between digits."""
    rows = [row for pair in blocks for row in zip(reference.numbers(*pair), blocks[pair])]
    if any(len(block) != reference.count(pair) for pair, block in blocks.items()):
        return None
    frames = {
        tuple(line.split(number, 1)) if number in line else ()
        for number, line in rows
        if number[2:]
    }
    is_framed = len(frames) == 1 and all(frames)
    is_spelt = all(re.sub("[^0-9]", "", line) == number for number, line in rows)
    changed = [(number, line) for number, line in rows if line != number]
    if not (is_framed or is_spelt) or 2 * len(changed) < len(rows):
        return None
    number, line = max(changed, key=lambda row: len(row[0]) == 3)
    more = f"{quoted(line)} for `{number}`"
    return Hint("decorated", f"The numbers are right, but each has more characters: {more}.")


def _leftovers(blocks: Blocks, wrong: Blocks) -> Hint | None:
    """The first number is right, and later ones hold theirs among digits of an earlier line."""
    for pair, block in wrong.items():
        expected = list(reference.numbers(*pair))
        if len(block) < 2 or len(block) > MAX_LEFTOVER_LINES:
            continue
        if (
            not all(map(is_number, block))
            or expected[:1] != [min(block, key=len)]
            or len(expected) < 2
        ):
            return None
        long = [line for line in block if len(line) > pair.hops]
        grows = all(later.startswith(earlier) for earlier, later in zip(block, block[1:]))
        holds = len(block) == len(expected) and all(
            any(_is_within(number, line) for line in block) for number in expected
        )
        if not long or not (grows or holds):
            return None
    shown = next(((p, b) for p, b in wrong.items() if 2 < len(b) <= MAX_LEFTOVER_LINES), None)
    return shown and Hint(
        "step-not-undone",
        "Digits of earlier numbers stay in later ones, so a step is not undone before the next is "
        f"tried: `{shown[0]}` gives {', then '.join(map(quoted, shown[1][:3]))}.",
    )


def _is_within(number: str, line: str) -> bool:
    rest = iter(line)
    return all(digit in rest for digit in number)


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
    if 2 * len(told) < len(wrong) or len(told) < 2 or max(o.hops for o in taken.values()) < 2:
        return None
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


def _all_alike(blocks: Blocks, wrong: Blocks) -> Hint | None:
    if any(len(b) != reference.count(pair) or len(set(b)) > 1 for pair, b in blocks.items()):
        return None
    pair, block = max(wrong.items(), key=lambda item: len(item[1]) > 2)
    if len(block) <= 2:
        return None
    return Hint(
        "all-alike",
        f"It prints the right number of lines, but all alike: {quoted(block[0])} {len(block)} "
        f"times for `{pair}`. So its results share one value that later steps change.",
    )
