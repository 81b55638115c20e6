"""Edits of strings and tables, guided by how the output differs from the answer."""

import difflib
import re
from collections.abc import Iterable, Iterator
from itertools import product

from explain.edits import costs
from explain.edits.edit import Edit, in_several_places, replacing
from explain.edits.site import Site, TextDiff

MAX_MATCHES = 4
MAX_FIXED_CHARACTERS = 8
MAX_DIGITS = 5
# A field is a place in a string where a value is filled in.
FIELD = r"(%[-0-9.*]*l{0,2}[dfcsiug]|\{[^{}]*\})"
FILLED_FIELD = r"(?: *-?\d+(?:\.\d+)?|\w+|.)"
ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "'": "\\'"}
FORMATS = {
    r"%d": ("%ld", "%f", "%c"),
    r"%[.0-9]*l?f": ("%d", "%lf", "%f"),
    r"%c": (" %c", "%d"),
    r"%s": ("%c",),
}
LIST_OF_DIGITS = r"""\s*(?P<quote>["']?)\d\1(?:,\s*\1\d\1){0,4},?\s*"""


def fix_text(site: Site) -> Iterator[Edit]:
    """The edits to a string that would turn the output into the answer."""
    if site.literal and "scanf" not in site.code[site.index - 2]:
        for difference in site.differences:
            yield from _as_strings(site, costs.FIXED_TEXT, _fixes(site.literal.text, difference))


def fix_every_text(site: Site) -> Iterator[Edit]:
    """One edit that fixes all the strings. It is made only at the first token."""
    if site.index > 0:
        return
    indexes = range(len(site.code.tokens))
    sites = (Site(site.code, index, site.language, site.differences) for index in indexes)
    likeliest = (next(fix_text(each), None) for each in sites)
    splices = [edit.splices[0] for edit in likeliest if edit]
    if len(splices) > 1:
        yield in_several_places(costs.ALL_TEXTS_FIXED, splices)


def change_format(site: Site) -> Iterator[Edit]:
    """Edits to one field of a format, and then to all the fields of that kind."""
    if not site.literal:
        return
    text = site.literal.text
    for pattern, others in FORMATS.items():
        for field, other in product(re.finditer(pattern, text), others):
            changed = text[: field.start()] + other + text[field.end() :]
            yield from _as_strings(site, costs.OTHER_FORMAT, [changed])
        yield from _as_strings(site, costs.OTHER_FORMAT, (re.sub(pattern, x, text) for x in others))


def change_ending(site: Site) -> Iterator[Edit]:
    if not site.literal:
        return
    text = site.literal.text
    for ending in ("\\n", " "):
        other = text.removesuffix(ending) if text.endswith(ending) else text + ending
        yield from _as_strings(site, costs.OTHER_ENDING, [other])


def change_string_of_digits(site: Site) -> Iterator[Edit]:
    text = site.literal.text if site.literal else ""
    if text.isdigit() and len(text) <= MAX_DIGITS:
        others = map("".join, _other_digits(list(text), site.differences[0]))
        yield from _as_strings(site, costs.OTHER_CHARACTERS, others)


def change_list_of_digits(site: Site) -> Iterator[Edit]:
    """Edits to a short list of digits, such as a row in a table."""
    is_a_list = site.text in ("[", "{", "(") and site.before in (":", ",", "[", "{", "return")
    if not is_a_list or site.index not in site.code.partner:
        return
    end = site.code.tokens[site.code.partner[site.index]].start
    if found := re.fullmatch(LIST_OF_DIGITS, site.code.text[site.end : end]):
        quote = found["quote"]
        tuple_comma = "," if site.text == "(" else ""
        for digits in _other_digits(re.findall(r"\d", found[0]), site.differences[0]):
            text = ", ".join(quote + digit + quote for digit in digits) + tuple_comma
            yield replacing(costs.OTHER_LIST, site.end, end, text)


def _as_strings(site: Site, cost: float, texts: Iterable[str]) -> Iterator[Edit]:
    literal = site.literal
    for text in texts:
        if not literal or text == literal.text:
            continue
        if not literal.is_one_character or len(text.lstrip("\\")) == 1:
            yield replacing(cost, literal.start, literal.end, text)


def _fixes(literal: str, difference: TextDiff) -> Iterator[str]:
    """The string's text, with the changes that the answer makes to it in the output."""
    if not literal:
        return
    parts = re.split(FIELD, literal)
    texts = [_unescaped(part) for part in parts[::2]]
    pattern = FILLED_FIELD.join(f"({re.escape(text)})" for text in texts)
    matches = list(re.finditer(pattern, difference.printed))[:MAX_MATCHES]
    for match, at_end, at_start in product(matches, (True, False), (True, False)):
        spans = map(match.span, range(1, len(texts) + 1))
        fixed = [difference.fixed(*span, at_start, at_end) for span in spans]
        if fixed != texts and _is_small("".join(texts), "".join(fixed)):
            parts[::2] = ["".join(ESCAPES.get(each, each) for each in text) for text in fixed]
            yield "".join(parts)


def _unescaped(text: str) -> str:
    for plain, escaped in ESCAPES.items():
        text = text.replace(escaped, plain)
    return text


def _is_small(old: str, new: str) -> bool:
    """Whether more of its letters stay than change, so that no answer is pasted in."""
    old, new = old.lower(), new.lower()
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    kept = "".join(new[start : start + size] for _, start, size in blocks)
    kept_letters, letters = sum(map(str.isalnum, kept)), sum(map(str.isalnum, new))
    return len(new) - len(kept) <= MAX_FIXED_CHARACTERS and letters <= 2 * kept_letters


def _other_digits(digits: list[str], difference: TextDiff) -> Iterator[list[str]]:
    rest = [digit for digit in digits if digit != difference.extra_digit]
    added = [] if difference.missing_digit in ("", *digits) else [difference.missing_digit]
    for other in (sorted(digits), rest, sorted(digits + added), sorted(rest + added)):
        if other != digits:
            yield other
