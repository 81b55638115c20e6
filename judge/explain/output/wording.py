"""Tells a fault in how an answer is written from a fault in its values."""

import re
from decimal import Decimal

from harness.model.outcome import Trial
from harness.model.source import Source
from harness.text import decode

NUMBER, WORD = r"-?\d+(?:\.\d+)?", r"[^\W\d]+"


def has_wrong_form(expected: str, actual: str) -> bool:
    """Whether a line has the right numbers and words, with other punctuation or no label."""
    numbers, words = _numbers(expected), _words(expected)
    if numbers != _numbers(actual):
        return False
    if not numbers:
        return bool(words) and _words(actual) == words
    return _words(actual) in (words, [])


def is_about_wording(failed: Trial, wrong: int, source: Source) -> bool:
    """Whether the first wrong line differs only in its spacing, its form or its fixed words."""
    if not failed.is_whole:
        return False
    if failed.printed.split() == failed.expected.split():
        return True
    expected, actual = (_line(output, wrong) for output in (failed.expected, failed.printed))
    if not actual.strip() or _numbers(expected) != _numbers(actual):
        return False
    if has_wrong_form(expected, actual):
        return len(expected) != len(actual)  # In a line of a grid, the punctuation is the value.
    in_source, in_input = set(_words(source.text)), set(_words(decode(failed.input)))
    lacks_a_word = not set(_words(expected)) <= in_source | in_input
    prints_own_words = bool(_words(actual)) and set(_words(actual)) <= in_source - in_input
    return lacks_a_word and prints_own_words


def _line(output: bytes, index: int) -> str:
    return decode(b"".join(output.splitlines()[index : index + 1]))


def _numbers(text: str) -> list[Decimal]:
    return list(map(Decimal, re.findall(NUMBER, text)))


def _words(text: str) -> list[str]:
    return re.findall(WORD, text.lower())
