"""The search is right, and the fault lies in how its numbers become text."""

from __future__ import annotations

import re

from harness.model.hint import Hint
from harness.problems.dialer import reference
from harness.problems.dialer.outputs import (
    MIN_EVIDENCE,
    Blocks,
    aligned,
    compared,
    is_number,
)
from harness.text import a_few, listed, quoted

OBJECT_TEXT = r"@[0-9a-f]{4}|0x[0-9a-f]{4}|\[object |<\w+ object|#<"


def mapping_hints(blocks: Blocks) -> list[Hint]:
    """Each digit is always printed as the same other text. The start may be spelt rightly."""
    for skip in (0, 1):
        mapping = _mapping(blocks, skip)
        changed = {key: text for key, text in sorted(mapping.items()) if key != text}
        digits = sum(len(block) * (pair.hops - skip) for pair, block in blocks.items())
        if changed and MIN_EVIDENCE < len(mapping) <= digits // MIN_EVIDENCE:
            told = [f"{key} as {quoted(text)}" for key, text in changed.items()]
            how = _how_mapped(changed) if len(changed) > MIN_EVIDENCE else ""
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


def decoration_hint(blocks: Blocks, _wrong: Blocks) -> Hint | None:
    """Every line is its number, with the same text before it and after it, or between digits."""
    if not (rows := aligned(blocks)):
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
    more = compared(number, line)
    return Hint("decorated", f"The numbers are right, but each has more characters: {more}.")


def line_break_hint(blocks: Blocks, wrong: Blocks) -> Hint | None:
    pair, block = next(iter(wrong.items()))
    found = {pair: re.findall("[0-9]+", " ".join(blocks[pair])) for pair in blocks}
    if len(block) == 1 and all(found[each] == list(reference.numbers(*each)) for each in blocks):
        between = re.findall("[0-9]([^0-9]+)[0-9]", block[0])[:1]
        sentence = f"The numbers are right, but {a_few(between)} parts them, not a newline"
        return (
            Hint("one-line", f"{sentence}: `{pair}` gives {quoted(block[0])}.") if between else None
        )
    if any("".join(blocks[pair]) != "".join(reference.numbers(*pair)) for pair in blocks):
        return None
    if all(len(line) == 1 for each in blocks.values() for line in each):
        how = "each digit has a line of its own"
    else:
        how = "no newline parts the numbers" if len(block) == 1 else "the lines end in wrong places"
    return Hint(
        "line-breaks", f"The digits are all right, but {how}: `{pair}` gives {a_few(block)}."
    )


def object_hint(blocks: Blocks, _wrong: Blocks) -> Hint | None:
    rows = aligned(blocks)
    if not rows or any(is_number(line) for number, line in rows if len(number) > 1):
        return None
    number, line = max(rows, key=lambda row: len(row[0]) == 3)
    is_object = re.search(OBJECT_TEXT, line)
    return Hint(
        "not-the-digits",
        f"It prints one line for each number, but not its digits: {compared(number, line)}."
        + (" That is how an array, a pointer or an object is printed whole." if is_object else ""),
    )
