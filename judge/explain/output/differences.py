"""How the lines and fields that were printed relate to the expected ones. These are only facts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from explain.facts import Facts
from explain.outputs import ADDRESS, differs_only_in_blank_lines
from harness.languages.languages import code_of
from harness.model.hint import Hint
from harness.model.results import WRONG_ANSWER, RecordedRun
from harness.text import counted, decode, quoted, quoted_input, split_lines

NUMBER = r"-?[0-9]{1,300}(?:\.[0-9]{1,300})?(?:e[-+]?[0-9]{1,2})?"
ROUNDING = 1e-3
SAME_VALUE = "it has the right value, written another way"
# These read the input in a way that not every file system shows.
REOPENS = r"/dev/stdin|/dev/fd/0|/fd/0|mmap|pread|seek|rewind"
MIN_BUFFER, MAX_BUFFER = 1 << 10, 64 << 10  # Runtimes' output buffers lie between these sizes.


def plain_difference(facts: Facts) -> Iterator[Hint]:
    """What the table of lines does not show. An output that is too long to hold gets no hint."""
    failed = facts.smallest
    if failed.graded.verdict != WRONG_ANSWER or not failed.is_whole:
        return
    expected, actual = split_lines(failed.expected), split_lines(failed.printed)
    if failed.expected.strip() and not failed.printed.strip():
        what = "only blank lines" if failed.printed else "nothing"
        yield Hint("no-answer", f"It printed {what} on standard output.")
    elif facts.record and facts.record.extra_lines:
        extra = counted(facts.record.extra_lines, "line")
        yield Hint("tally", f"For this part of the input, it prints {extra} too many.")
    elif len(actual) == len(expected):
        yield from _same_length_hints(expected, actual)
    elif " ".join(expected).split() == " ".join(actual).split() and "" not in expected + actual:
        counts = f"{counted(len(actual), 'line')} instead of {len(expected):,}"
        yield Hint("line-breaks", f"All the values are right, but they are on {counts}.")
    else:
        printed = counted(len(actual), "line")
        yield Hint("tally", f"It prints {printed}, and the answer has {len(expected):,}.")


def _same_length_hints(expected: list[str], actual: list[str]) -> list[Hint]:
    if sorted(expected) == sorted(actual):
        order = "reverse" if actual == expected[::-1] else "another"
        return [Hint("line-order", f"The right lines are all there, in {order} order.")]
    unequal = []
    for left, right in zip(map(str.split, expected), map(str.split, actual)):
        if len(left) != len(right):
            return []
        unequal += [(wanted, got) for wanted, got in zip(left, right) if wanted != got]
    rule = _relation(unequal) if unequal else None
    return [Hint("values", f"Wherever a number differs, {rule}.")] if rule else []


def _relation(fields: list[tuple[str, str]]) -> str | None:
    """The rule that relates each expected field to the one printed in its place, if any."""
    numbers = []
    for expected, actual in fields:
        if re.sub(NUMBER, "0", expected) != re.sub(NUMBER, "0", actual):
            return None
        both = zip(re.findall(NUMBER, expected), re.findall(NUMBER, actual))
        numbers += [(right, wrong) for right, wrong in both if right != wrong]
    values = [(float(right), float(wrong)) for right, wrong in numbers]
    if all(right == -wrong != 0 for right, wrong in values):
        return "it has the wrong sign"
    if re.search("[.e]", "".join(map("".join, numbers))):
        return _between_fractions(values)
    gaps = [int(wrong) - int(right) for right, wrong in numbers]
    if not any(gaps):
        return SAME_VALUE
    if all(gap % 2**32 == 0 for gap in gaps):
        return "it is the right one wrapped around, as in a 32-bit or 64-bit overflow"
    if len(gaps) > 1 and len(set(gaps)) == 1:
        return f"it is {abs(gaps[0]):,} too {'high' if gaps[0] > 0 else 'low'}"
    return None


def _between_fractions(values: list[tuple[float, float]]) -> str | None:
    if all(right == wrong for right, wrong in values):
        return SAME_VALUE
    if all(int(right) == wrong for right, wrong in values):
        return "it is the right one without its fraction"
    if all(abs(right - wrong) <= ROUNDING * max(1, abs(right)) for right, wrong in values):
        return "it is close to the right one, and differs only in its last digits"
    return None


def blank_lines(facts: Facts) -> Iterator[Hint]:
    """A hint if only blank lines differ. A problem whose answers are lists has its own."""
    if not differs_only_in_blank_lines(facts.smallest) or facts.problem.answers_are_lists:
        return
    wrong, record = facts.wrong, facts.record
    place = f"at line {wrong.before + 1:,} of the output"
    if record and record.lines_before and record.lines_before == wrong.filled_before:
        place = "between two answers"
    opening = "It is right but for its blank lines."
    expected = facts.smallest.expected.splitlines()
    if wrong.before < len(expected) and not expected[wrong.before].strip():
        yield Hint("blank-missing", f"{opening} One is missing {place}.")
    else:
        yield Hint("blank-count", f"{opening} There is one too many {place}.")


def unread_input(facts: Facts) -> Iterator[Hint]:
    recorded, source = facts.smallest, facts.source
    is_unread = not recorded.run.has_read and recorded.input.strip() and recorded.ended_normally
    if is_unread and source and not re.search(REOPENS, code_of(source)):
        yield Hint("input-unread", "It does not read its input, which is on standard input.")


def lost_end(facts: Facts) -> Iterator[Hint]:
    """A hint if every short answer is lost, and every long one lacks at most a buffer's worth."""
    wanted = [
        recorded
        for recorded in (facts.smallest, *facts.cases)
        if recorded.is_whole and recorded.expected.strip()
    ]
    if not all(map(_lacks_a_buffer, wanted)):
        return
    cut = next((recorded for recorded in wanted if recorded.printed), None)
    loses_short_answers = not all(recorded.printed for recorded in wanted)
    if cut and (len(cut.printed) % MIN_BUFFER == 0 or loses_short_answers):
        missing = counted(len(cut.expected) - len(cut.printed), "byte")
        yield Hint(
            "not-flushed",
            f"The end of its output is always missing: for {quoted_input(cut.input)}, all is right "
            f"but the last {missing}. The usual cause is a buffer that is never flushed.",
        )


def _lacks_a_buffer(recorded: RecordedRun) -> bool:
    lost = len(recorded.expected) - len(recorded.printed)
    is_cut = recorded.expected.startswith(recorded.printed) and 0 < lost <= MAX_BUFFER
    return is_cut and recorded.ended_normally and not 0 < len(recorded.printed) < MIN_BUFFER


def printed_object(facts: Facts) -> Iterator[Hint]:
    recorded, pattern = facts.smallest, re.compile(ADDRESS + rb"|\[object \w+\]")
    if recorded.ended_normally and not pattern.search(recorded.expected):
        for line in filter(pattern.search, recorded.printed.splitlines()):
            sentence = "It prints an object or an address, and not the value in it"
            yield Hint("not-the-digits", f"{sentence}: {quoted(decode(line))}.")
            return
