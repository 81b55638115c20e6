"""The dialer's own finders. None of them runs the program."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from harness.model.case import read_start
from harness.model.hint import Hint, Strength
from harness.model.problem import Failure, Finder, Trials
from harness.model.verdict import WRONG_ANSWER
from harness.paths import EXAMPLE, LECTURE
from harness.problems.dialer.likeness import looks_dialled, looks_like_a_dialer
from harness.problems.dialer.pairs import parse_pairs
from harness.problems.dialer.reference import Pair
from harness.problems.keypad import KNIGHT_MOVES, spoken
from harness.text import counted, filled_lines, quoted

MAX_STUDIED_BYTES = 64 << 10


def one_line_each(failure: Failure, trials: Trials) -> Iterator[Hint]:
    small = [each for each in trials.seen if each.size < MAX_STUDIED_BYTES]
    counts = [(len(filled_lines(each.printed)), len(parse_pairs(each.input))) for each in small]
    if len(counts) > 1 and all(lines == pairs for lines, pairs in counts):
        yield Hint("one-line-each", "It prints one line for each pair, not a list of numbers.")


def wrong_lines(failure: Failure, _trials: Trials) -> list[Hint]:
    """The first line that cannot be a number of its pair."""
    trial = failure.smallest
    pairs = parse_pairs(trial.input) if trial.size < MAX_STUDIED_BYTES else []
    if len(pairs) != 1 or trial.outcome.verdict != WRONG_ANSWER:
        return []
    lines = Counter(filled_lines(trial.printed[:MAX_STUDIED_BYTES]))
    facts = (_fact(line, times, pairs[0]) for line, times in lines.items())
    return list(filter(None, facts))[:1]


def other_problem(failure: Failure, trials: Trials) -> Iterator[Hint]:
    source = failure.source
    if source and looks_like_a_dialer(source.content):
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


def public_inputs(_failure: Failure, trials: Trials) -> Iterator[Hint]:
    """A student who has tried only these would not suspect the program."""
    passed = {each.input for each in trials.seen if each.passed}
    if all(read_start(folder / "input.txt") in passed for folder in (EXAMPLE, LECTURE)):
        sentence = "The course's example and the lecture's input pass, so they do not show this."
        yield Hint("public-inputs-pass", sentence)


def _fact(line: str, times: int, pair: Pair) -> Hint | None:
    subject = f"{quoted(line)}, printed for `{pair}`,"
    if not (line.isascii() and line.isdigit()):
        return Hint("not-a-number", f"{subject} is not made of digits alone.")
    if len(line) != pair.hops:
        digits = counted(len(line), "digit")
        return Hint("wrong-length", f"{subject} has {digits} instead of {pair.hops}.")
    if line[0] != pair.start:
        return Hint("wrong-first-digit", f"{subject} does not begin with {pair.start}.")
    if moves := [a + b for a, b in zip(line, line[1:]) if a + b not in KNIGHT_MOVES]:
        return Hint("not-a-move", f"{subject} goes from {spoken(moves[0])}, as no knight does.")
    return Hint("repeats", f"{subject} comes {times} times.") if times > 1 else None


FINDERS: tuple[Finder, ...] = (
    (Strength.SEEN, one_line_each),
    (Strength.SEEN, wrong_lines),
    (Strength.NOTE, other_problem),
    (Strength.NOTE, public_inputs),
)
