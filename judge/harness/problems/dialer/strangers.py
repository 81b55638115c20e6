"""Recognises a program that was not written for this challenge."""

from __future__ import annotations

import re

from harness.explain.faults import SYNTAX
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.problem import Failure
from harness.model.source import Source
from harness.problems.count.pasted import pasted_function
from harness.problems.dialer.outputs import MAX_PAIRS
from harness.problems.dialer.pairs import parse_pairs

STUDIED_BYTES = 16 << 10
# Its words, or the moves from key 4 in any order.
OWN_SIGNS = rb"(?i)knight|hops|dial|keypad|\b(0\W*3\W*9|3\W*9\W*0|9\W*3\W*0)\b"

NOT_A_DIALER = Hint(
    "not-a-dialer",
    "It was checked as a Knight's Dialer, and nothing that it prints looks like one's. For another "
    "challenge, put an input.txt and its output.txt beside it, or pass --fixtures; for "
    "LeetCode 935, pass --problem count.",
)


def pasted_function_hint(source: Source | None) -> Hint | None:
    name = source and pasted_function(source)
    if not name:
        return None
    return Hint(
        "counting-function",
        f"It only defines `{name}`, which counts numbers, but was checked as a program that lists "
        "them. Check it with `--problem count` (for make, `PROBLEM=count`).",
    )


def is_stranger(failure: Failure, seen: list[Trial]) -> bool:
    """A dialer that crashes or is silent shows nothing, so then its source speaks for it."""
    if any(map(_looks_dialled, seen)) or failure.fault_kind == SYNTAX:
        return False
    failed, source = failure.failed, failure.source
    if failed.ended_normally and any(each.printed.strip() for each in seen if not each.passed):
        return True
    is_named_so = not source or re.search(OWN_SIGNS, source.content)
    return not is_named_so and not any(trial.passed and trial.printed.strip() for trial in seen)


def _looks_dialled(trial: Trial) -> bool:
    pairs = parse_pairs(trial.input) if trial.input.count(b"\n") <= MAX_PAIRS else []
    if trial.passed and len(pairs) > 1:
        return True
    printed = trial.printed[:STUDIED_BYTES]
    numbers = set(re.findall(rb"[0-9]{3,}", printed))
    numbers |= {re.sub(rb"[^0-9]", b"", line) for line in printed.splitlines()}
    # Three of them, since another challenge's one answer could look so by chance.
    return (
        any(
            sum(len(each) == pair.hops and each[:1] == pair.start.encode() for each in numbers) >= 3
            for pair in set(pairs)
        )
        or len(numbers & {each for each in trial.expected[:STUDIED_BYTES].split() if each[2:]}) > 0
    )
