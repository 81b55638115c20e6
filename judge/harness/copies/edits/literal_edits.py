"""Edits of strings and tables, guided by how the output differs from the answer."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterator
from itertools import accumulate, product

from harness.copies.edits.edit import Edit, Splice, in_several_places, replacing
from harness.copies.syntax import Code
from harness.text import common_length

WINDOW = 300
MAX_MATCHES = 4
MAX_MENDED_CHARACTERS = 8
TEXT, FORMAT = "a change to the text", "a different format"
# A place in a string where a value is filled in.
FIELD = r"(%[-0-9.*]*l{0,2}[dfcsiug]|\{[^{}]*\})"
VALUE = r"(?: *-?\d+(?:\.\d+)?|\w+|.)"
ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "'": "\\'"}
FORMATS = {
    r"%d": ("%ld", "%f", "%c"),
    r"%[.0-9]*l?f": ("%d", "%lf", "%f"),
    r"%c": (" %c", "%d"),
    r"%s": ("%c",),
}

Digits = tuple[str, str]  # one that is missing from the output, and one that is extra


class Difference:
    """How to turn what was printed into the answer, near the first place where they differ."""

    def __init__(self, printed: str, expected: str) -> None:
        start = printed.rfind("\n", 0, max(0, common_length(printed, expected) - 1)) + 1
        self.printed, self.expected = (text[start : start + WINDOW] for text in (printed, expected))
        left, right = (re.findall(r"(?s)\d+|.", text) for text in (self.printed, self.expected))
        offsets = [0, *accumulate(map(len, left))]
        self.added: dict[int, str] = {}
        self.removed: set[int] = set()
        for change, a, b, c, d in difflib.SequenceMatcher(None, left, right, False).get_opcodes():
            if change != "equal":
                # A number is computed, so it is never pasted into a string.
                self.added[offsets[a]] = re.sub(r"-?\d[\d.]*", "", "".join(right[c:d]))
                self.removed.update(range(offsets[a], offsets[b]))

    def mended(self, start: int, end: int, at_start: bool, at_end: bool) -> str:
        """A part of what was printed, with the changes in it and perhaps those at its ends."""
        text = "".join(
            self.added.get(at, "") * (at > start or at_start)
            + self.printed[at] * (at not in self.removed)
            for at in range(start, end)
        )
        return text + self.added.get(end, "") * at_end


def literal_edits(code: Code, differences: list[Difference]) -> Iterator[Edit]:
    first_mends: dict[int, Splice] = {}
    decimals = {len(x) for each in differences for x in re.findall(r"\d\.(\d+)", each.expected)}
    printed, expected = differences[0].printed, differences[0].expected
    digits = _last_digit(expected, printed), _last_digit(printed, expected)
    for index, (kind, text, start, end) in enumerate(code.tokens):
        if kind == "string":
            start += text.index(text[-1]) + 1  # past a prefix and the quote
            end, text = end - 1, code.text[start : end - 1]
            is_any_length = code.is_python or code.text[end] == '"'
            is_read = "scanf" in code[index - 2]
            for mended in (x for each in differences if not is_read for x in _mends(text, each)):
                if is_any_length or len(mended.lstrip("\\")) == 1:
                    first_mends.setdefault(start, Splice(start, end, mended))
                    yield replacing(0, TEXT, start, end, mended)
            for cost, sort, other in _other_strings(text, decimals, digits):
                if other != text and (is_any_length or len(other.lstrip("\\")) == 1):
                    yield replacing(cost, sort, start, end, other)
        elif text in ("[", "{", "(") and index in code.partner:
            yield from _table_edits(code, index, digits)
    if len(first_mends) > 1:
        yield in_several_places(0.5, TEXT, list(first_mends.values()))


def _mends(literal: str, difference: Difference) -> Iterator[str]:
    parts = re.split(FIELD, literal)
    for plain, escaped in ESCAPES.items():
        parts[::2] = [part.replace(escaped, plain) for part in parts[::2]]
    pattern = VALUE.join(f"({re.escape(part)})" for part in parts[::2])
    matches = list(re.finditer(pattern, difference.printed))[:MAX_MATCHES] if literal else []
    for match, at_end, at_start in product(matches, (True, False), (True, False)):
        spans = map(match.span, range(1, len(parts[::2]) + 1))
        mended = [difference.mended(*span, at_start, at_end) for span in spans]
        if mended != parts[::2] and _is_small("".join(parts[::2]), "".join(mended)):
            new = list(parts)
            new[::2] = ["".join(ESCAPES.get(x, x) for x in part) for part in mended]
            yield "".join(new)


def _is_small(old: str, new: str) -> bool:
    """More of its letters stay than change, so that no answer is pasted in."""
    old, new = old.lower(), new.lower()
    blocks = difflib.SequenceMatcher(None, old, new, False).get_matching_blocks()
    kept = "".join(new[b : b + size] for _, b, size in blocks)
    kept_letters, letters = (sum(map(str.isalnum, text)) for text in (kept, new))
    return len(new) - len(kept) <= MAX_MENDED_CHARACTERS and letters <= 2 * kept_letters


def _other_strings(
    text: str, decimals: set[int], digits: Digits
) -> Iterator[tuple[float, str, str]]:
    for pattern, others in FORMATS.items():
        for field, other in product(re.finditer(pattern, text), others):
            yield 3.5, FORMAT, text[: field.start()] + other + text[field.end() :]
        yield from ((3.5, FORMAT, re.sub(pattern, other, text)) for other in others)
    for places in sorted(decimals):
        yield 1, FORMAT, re.sub(r"([%:])[.0-9]*(l?f)", rf"\1.{places}\2", text)
    if len(fields := re.findall(FIELD, text)) and not re.search("[a-zA-Z]{3}", text):
        yield 3, FORMAT, " ".join(fields)
    for end in ("\\n", " "):
        yield 4, TEXT, text.removesuffix(end) if text.endswith(end) else text + end
    if len(text) == 1 and text.isalnum():
        for other in (text.swapcase(), chr(ord(text) + 1), chr(ord(text) - 1)):
            yield 3, TEXT, other
    if text.isdigit() and len(text) < 6:
        for items in _other_lists(list(text), digits):
            yield 3, TEXT, "".join(items)


def _table_edits(code: Code, opening: int, digits: Digits) -> Iterator[Edit]:
    """For a short list of digits, such as a row in a table of moves."""
    start, end = code.tokens[opening].end, code.tokens[code.partner[opening]].start
    match = re.fullmatch(r"""\s*(["']?)\d\1(?:,\s*\1\d\1){0,4},?\s*""", code.text[start:end])
    if match and code[opening - 1] in (":", ",", "[", "{", "return"):
        for other in _other_lists(re.findall(r"\d", match[0]), digits):
            text = ", ".join(f"{match[1]}{digit}{match[1]}" for digit in other)
            yield replacing(
                3, "a change to the list", start, end, text + "," * (code[opening] == "(")
            )


def _other_lists(items: list[str], digits: Digits) -> Iterator[list[str]]:
    missing, extra = digits
    rest = [item for item in items if item != extra]
    added = [] if missing in ("", *items) else [missing]
    for other in (sorted(items), rest, sorted(items + added), sorted(rest + added)):
        if other != items:
            yield other


def _last_digit(lines: str, others: str) -> str:
    """Of the first number that the other output lacks."""
    return next((x[-1] for x in lines.split() if x not in others.split() and x.isdigit()), "")
