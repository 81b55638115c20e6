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
OWN_WORDS = rb"(?i)knight|hops|dial|keypad"

NOT_A_DIALER = Hint(
    "not-a-dialer",
    "It was checked as a Knight's Dialer, and nothing that it prints looks like one's. For another "
    "challenge, put an input.txt and its output.txt beside it, or pass --fixtures.",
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
    """A dialer that crashes at once prints nothing, so then its source speaks for it."""
    if any(map(_looks_dialled, seen)) or failure.fault_kind == SYNTAX:
        return False
    if any(trial.printed.strip() for trial in seen if not trial.passed):
        return True
    is_named_so = not failure.source or re.search(OWN_WORDS, failure.source.content)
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
