"""The dialer's own hints."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.model.case import read_start
from harness.model.failure import Failure
from harness.model.hint import Hint, Strength
from harness.model.outcome import Trial
from harness.paths import CASE_FOLDERS, EXAMPLE, LECTURE
from harness.problems.dialer.likeness import looks_dialled, looks_like_a_dialer
from harness.problems.slowness import timing_sentence

MAX_READ_BYTES = 64 << 10
MIN_GROWTH = 3  # The answer itself grows 2.3 times.


def dialers_hints(failure: Failure, seen: tuple[Trial, ...]) -> Iterator[Hint]:
    if timing := timing_sentence(failure.growth, 1, MIN_GROWTH):
        sentence = f"{timing} The answer grows 2.3 times with each digit."
        yield Hint("too-slow", sentence, strength=Strength.BOUNDARY)
    if not is_a_dialer(failure, seen):
        yield Hint(
            "not-a-dialer",
            "It was checked as a Knight's Dialer, and printed nothing like one. For another "
            "challenge, put an input.txt and its output.txt beside it, or pass --fixtures. For "
            "LeetCode 935, pass --problem count.",
            strength=Strength.NOTE,
        )
    # A student who has tried only the public inputs would not suspect the program.
    passed = {each.input for each in seen if each.passed}
    if all(read_start(folder / "input.txt") in passed for folder in (EXAMPLE, LECTURE)):
        sentence = "The course's example and the lecture's input pass, so they do not show this."
        yield Hint("public-inputs-pass", sentence, strength=Strength.NOTE)


def is_a_dialer(failure: Failure, seen: tuple[Trial, ...]) -> bool:
    if any(case.input.parent.parent not in CASE_FOLDERS for case in failure.passed):
        return True  # The user has given cases for this problem.
    if failure.source and looks_like_a_dialer(failure.source.content):
        return True
    right = {word for word in failure.case.expected[:MAX_READ_BYTES].split() if len(word) > 2}
    if right.intersection(re.findall(rb"[0-9]+", failure.case.printed[:MAX_READ_BYTES])):
        return True
    outputs = [each.printed for each in seen]
    outputs += [each.run.errors for each in seen if each.ended_normally]
    return any(map(looks_dialled, outputs))
