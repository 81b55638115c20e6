"""The dialer's own finders. None of them runs the program."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.model.case import read_start
from harness.model.failure import Failure
from harness.model.hint import Hint, Strength
from harness.model.problem import OwnFinder, SeenTrials
from harness.paths import CASE_FOLDERS, EXAMPLE, LECTURE
from harness.problems.dialer.likeness import looks_dialled, looks_like_a_dialer
from harness.problems.slowness import timing_sentence

MAX_STUDIED_BYTES = 64 << 10
MIN_GROWTH = 3  # The answer itself grows 2.3 times.


def slowness(failure: Failure, _trials: SeenTrials) -> Iterator[Hint]:
    if timing := timing_sentence(failure.growth, 1, MIN_GROWTH):
        yield Hint("too-slow", f"{timing} The answer grows 2.3 times with each digit.")


def other_problem(failure: Failure, trials: SeenTrials) -> Iterator[Hint]:
    source = failure.source
    has_users_case = any(case.input.parent.parent not in CASE_FOLDERS for case in failure.passed)
    if has_users_case or (source and looks_like_a_dialer(source.content)):
        return
    outputs = [each.printed for each in trials.seen]
    outputs += [each.run.errors for each in trials.seen if each.ended_normally]
    right = {word for word in failure.case.expected[:MAX_STUDIED_BYTES].split() if len(word) > 2}
    printed = re.findall(rb"[0-9]+", failure.case.printed[:MAX_STUDIED_BYTES])
    if right.isdisjoint(printed) and not any(map(looks_dialled, outputs)):
        yield Hint(
            "not-a-dialer",
            "It was checked as a Knight's Dialer, and printed nothing like one. For another "
            "challenge, put an input.txt and its output.txt beside it, or pass --fixtures. For "
            "LeetCode 935, pass --problem count.",
        )


def public_inputs(_failure: Failure, trials: SeenTrials) -> Iterator[Hint]:
    """A student who has tried only these would not suspect the program."""
    passed = {each.input for each in trials.seen if each.passed}
    if all(read_start(folder / "input.txt") in passed for folder in (EXAMPLE, LECTURE)):
        sentence = "The course's example and the lecture's input pass, so they do not show this."
        yield Hint("public-inputs-pass", sentence)


FINDERS: tuple[OwnFinder, ...] = (
    (Strength.BOUNDARY, slowness),
    (Strength.NOTE, other_problem),
    (Strength.NOTE, public_inputs),
)
