"""How the lines and fields that were printed relate to the expected ones. These are only facts."""

from __future__ import annotations

import re

from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.problem import Failure
from harness.model.verdict import WRONG_ANSWER
from harness.text import counted, quoted, split_lines

NUMBER = r"-?[0-9]{1,300}(?:\.[0-9]{1,300})?(?:e[-+]?[0-9]{1,2})?"
ROUNDING = 1e-3


def differing_lines(failure: Failure, _trials: TrialRunner) -> list[Hint]:
    """Nothing, unless the two outputs are related in a simple way."""
    failed = failure.smallest
    if not failed.is_whole or failed.outcome.verdict != WRONG_ANSWER:
        return []
    expected, actual = split_lines(failed.expected), split_lines(failed.printed)
    if len(actual) == len(expected):
        return _same_length_hints(expected, actual)
    if any(map(str.strip, expected[len(actual) :])) and actual == expected[: len(actual)]:
        sentence = (
            f"It is right for {counted(len(actual), 'line')} of {len(expected):,}, and stops."
        )
        return [Hint("stops-short", sentence)]
    if any(map(str.strip, extra := _extra_lines(expected, actual))):
        first = next(filter(str.strip, extra))
        more = f"{counted(len(extra), 'more line')}, such as {quoted(first)}"
        sentence = f"Every expected line is there, in order, with {more}."
        return [Hint("more-lines", sentence)]
    if failed.expected.split() == failed.printed.split() and "" not in (*expected, *actual):
        counts = f"{counted(len(actual), 'line')} instead of {len(expected):,}"
        return [Hint("line-breaks", f"All the fields are right, but stand on {counts}.")]
    return []


def _extra_lines(expected: list[str], actual: list[str]) -> list[str]:
    """What it printed besides the expected lines, if those are all there and in order."""
    matched, extra = 0, []
    for line in actual:
        if expected[matched : matched + 1] == [line]:
            matched += 1
        else:
            extra.append(line)
    return extra if matched == len(expected) else []


def _same_length_hints(expected: list[str], actual: list[str]) -> list[Hint]:
    if sorted(expected) == sorted(actual):
        order = "reverse" if actual == expected[::-1] else "another"
        return [Hint("line-order", f"The right lines are all there, in {order} order.")]
    rows = [
        (number, left.split(), right.split())
        for number, (left, right) in enumerate(zip(expected, actual), 1)
        if left.split() != right.split()
    ]
    if not rows:
        return []
    verb = "differs" if len(rows) == 1 else "differ"
    share = f"{len(rows):,} of {counted(len(expected), 'line')} {verb}. "
    hints = [Hint("field", f"{share * (len(expected) > 1)}{_first_field(*rows[0])}")]
    if all(len(left) == len(right) for _, left, right in rows):
        unequal = [
            pair for _, left, right in rows for pair in zip(left, right) if len(set(pair)) > 1
        ]
        if relation := _relation(unequal):
            hints.append(Hint("values", f"Wherever a number differs, {relation}."))
    return hints


def _first_field(line: int, expected: list[str], actual: list[str]) -> str:
    if sorted(expected) == sorted(actual):
        order = "reverse" if actual == expected[::-1] else "another"
        return f"Line {line:,} has the right fields in {order} order."
    if len(expected) <= 1:
        return (
            f"Line {line:,} is {quoted(' '.join(actual))} instead of {quoted(''.join(expected))}."
        )
    for place, (left, right) in enumerate(zip(expected, actual), 1):
        if left != right:
            return f"In line {line:,}, field {place} is {quoted(right)} instead of {quoted(left)}."
    if len(actual) < len(expected):
        return f"Line {line:,} ends before {quoted(' '.join(expected[len(actual) :]))}."
    return f"Line {line:,} goes on with {quoted(' '.join(actual[len(expected) :]))}."


def _relation(fields: list[tuple[str, str]]) -> str | None:
    if any(re.sub(NUMBER, "0", left) != re.sub(NUMBER, "0", right) for left, right in fields):
        return None
    texts = [pair for each in fields for pair in zip(*(re.findall(NUMBER, side) for side in each))]
    texts = [(left, right) for left, right in texts if left != right]
    if all(float(left) == -float(right) != 0 for left, right in texts):
        return "it has the wrong sign"
    if not all(re.fullmatch("-?[0-9]+", side) for pair in texts for side in pair):
        return _fraction_relation([(float(left), float(right)) for left, right in texts])
    gaps = {int(right) - int(left) for left, right in texts}
    if gaps == {0}:
        return "it has the right value, written another way"
    if all(gap % 2**32 == 0 for gap in gaps):
        return "it is the right one wrapped around, as in a 32-bit or 64-bit overflow"
    if len(gaps) == 1 and len(texts) > 1:
        (gap,) = gaps
        return f"it is {abs(gap):,} too {'high' if gap > 0 else 'low'}"
    return None


def _fraction_relation(values: list[tuple[float, float]]) -> str | None:
    if all(left == right for left, right in values):
        return "it has the right value, written another way"
    if all(int(left) == right for left, right in values):
        return "it is the right one without its fraction"
    if all(abs(left - right) <= ROUNDING * max(1, abs(left)) for left, right in values):
        return "it is close to the right one, and differs only in its last digits"
    return None
