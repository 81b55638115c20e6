"""How the lines and fields that were printed relate to the expected ones. These are only facts."""

from __future__ import annotations

from collections import Counter

from harness.evidence.trials import Trials
from harness.hints.output.numbers import relation
from harness.model.failure import Failure
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.verdict import WRONG_ANSWER
from harness.text import a_few, counted, listed, quoted, split_lines

TELLING_CHARACTERS = 40


def plain_difference(failure: Failure, _trials: Trials) -> list[Hint]:
    """The simplest true thing that can be said. An output that is too long to hold gets none."""
    failed = failure.smallest
    if failed.outcome.verdict != WRONG_ANSWER or not failed.is_whole:
        return []
    if failed.expected.strip() and not failed.printed.strip():
        return [_silence(failed)]
    expected, actual = split_lines(failed.expected), split_lines(failed.printed)
    if len(actual) == len(expected):
        return _same_length_hints(expected, actual)
    return [_other_length_hint(expected, actual)]


def _silence(failed: Trial) -> Hint:
    what = "only blank lines" if failed.printed else "nothing"
    return Hint("no-answer", f"It printed {what} on standard output.")


def _other_length_hint(expected: list[str], actual: list[str]) -> Hint:
    if any(map(str.strip, expected[len(actual) :])) and actual == expected[: len(actual)]:
        some = "the first line" if len(actual) == 1 else f"the first {len(actual):,} lines"
        sentence = f"It prints {some} of the answer, which has {len(expected):,}, and then stops."
        return Hint("stops-short", sentence)
    extra = _extra_lines(expected, actual)
    first = next(filter(str.strip, extra), None)
    if first and not _may_be_chance(expected, extra):
        more = f"{counted(len(extra), 'more line')}, such as {quoted(first)}"
        return Hint("more-lines", f"Every expected line is there, in order, with {more}.")
    if " ".join(expected).split() == " ".join(actual).split() and "" not in expected + actual:
        counts = f"{counted(len(actual), 'line')} instead of {len(expected):,}"
        return Hint("line-breaks", f"All the values are right, but they are on {counts}.")
    if first:  # A tally would say that no line is missing, which may be chance too.
        return Hint(
            "tally", f"It prints {len(actual):,} lines, and the answer has {len(expected):,}."
        )
    return Hint("tally", _tally(Counter(map(str.strip, expected)), Counter(map(str.strip, actual))))


def _may_be_chance(expected: list[str], extra: list[str]) -> bool:
    """A few short lines can turn up anywhere among many others."""
    return len("".join(expected)) < TELLING_CHARACTERS and len(extra) > 2 * len(expected)


def _tally(expected: Counter[str], actual: Counter[str]) -> str:
    parts = []
    for word, lines in (("missing", expected - actual), ("extra", actual - expected)):
        blanks = lines.pop("", 0)
        if lines:
            parts.append(f"{_are(sum(lines.values()), 'line')} {word} ({a_few(list(lines))})")
        if blanks:
            parts.append(f"{_are(blanks, 'blank line')} {word}")
    return f"Compared with the answer, {listed(parts)}."


def _are(number: int, noun: str) -> str:
    return f"{counted(number, noun)} {'is' if number == 1 else 'are'}"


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
    sentence = _first_field(*rows[0])
    if len(expected) > 1:
        verb = "differs" if len(rows) == 1 else "differ"
        some = f"{len(rows):,} of the" if len(rows) < len(expected) else "All"
        sentence = f"{some} {len(expected):,} lines of the output {verb}. {sentence}"
    return [Hint("field", sentence), *_values_hints(rows)]


def _values_hints(rows: list[tuple[int, list[str], list[str]]]) -> list[Hint]:
    unequal = []
    for _, expected, actual in rows:
        if len(expected) != len(actual):
            return []
        unequal += [(right, wrong) for right, wrong in zip(expected, actual) if right != wrong]
    rule = relation(unequal)
    return [Hint("values", f"Wherever a number differs, {rule}.")] if rule else []


def _first_field(line: int, expected: list[str], actual: list[str]) -> str:
    if sorted(expected) == sorted(actual):
        order = "reverse" if actual == expected[::-1] else "another"
        return f"Line {line:,} has the right values in {order} order."
    if len(expected) <= 1:
        return (
            f"Line {line:,} is {quoted(' '.join(actual))} instead of {quoted(''.join(expected))}."
        )
    for place, (left, right) in enumerate(zip(expected, actual), 1):
        if left != right:
            return f"In line {line:,}, value {place} is {quoted(right)} instead of {quoted(left)}."
    if len(actual) < len(expected):
        return f"Line {line:,} ends before {quoted(' '.join(expected[len(actual) :]))}."
    return f"Line {line:,} goes on with {quoted(' '.join(actual[len(expected) :]))}."
