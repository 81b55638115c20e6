"""The counting problem's smaller inputs, its own hints and its imitations."""

from collections.abc import Iterable, Iterator
from itertools import chain

from explain.model.failure import Failure
from explain.model.imitation import Mistake, Mistakes, Output
from explain.model.knowledge import Knowledge
from explain.problems.count import imitations
from explain.problems.shared import timing_sentence, without_a_part
from harness.model.hint import Hint, Strength
from harness.model.outcome import Trial
from harness.problems.count import MAX_N, Count, lines_of, parse_lengths

SWEPT = 64  # Up to here a failure can come and go with N, so every N is tried.
TIMED = range(4, 41, 2)
MIN_GROWTH = 1.7  # A polynomial grows far less by the time that it can be timed.


def deep_recursion(failure: Failure) -> Iterator[Hint]:
    length = min(parse_lengths(failure.smallest.input), default=0)
    if length > SWEPT and failure.crash and failure.crash.kind == "recursion":
        sentence = f"The stack runs out from about N = {length} on, and N goes up to {MAX_N}."
        yield Hint(
            "recursion-too-deep", f"{sentence} Count in a loop instead.", strength=Strength.BOUNDARY
        )


def no_result(failure: Failure) -> Iterator[Hint]:
    words = set(failure.smallest.printed.decode("latin-1").split())
    if failure.source and failure.source.wrap and words in ({"None"}, {"undefined"}):
        advice = ", not print it" if failure.smallest.run.errors else ""
        sentence = f"Its function returns {words.pop()}. It must return the count{advice}."
        yield Hint("returns-nothing", sentence, strength=Strength.IMITATION)


def slowness(failure: Failure) -> Iterator[Hint]:
    if timing := timing_sentence(failure.growth, TIMED.step, MIN_GROWTH):
        yield Hint(
            "no-memoisation",
            f"{timing} That is usual when every number is walked one by one. Remember the count "
            "for each key and length (memoisation), or count in a loop.",
            strength=Strength.BOUNDARY,
        )


class CountKnowledge(Count, Knowledge):
    survey = lines_of(range(1, 13))

    def queries(self, data: bytes) -> list[bytes]:
        return [lines_of([length]) for length in parse_lengths(data)]

    def smaller(self, data: bytes) -> Iterable[bytes]:
        return map(lines_of, _smaller(parse_lengths(data)))

    def series(self, data: bytes) -> list[bytes]:
        largest = max(parse_lengths(data), default=0)
        return [lines_of([length]) for length in TIMED if length <= largest]

    def place(self, data: bytes, line: int) -> str:
        lengths = parse_lengths(data)
        return f"for N = {lengths[line - 1]}" if line <= len(lengths) else ""

    def hints(self, failure: Failure, seen: tuple[Trial, ...]) -> Iterable[Hint]:
        return chain(no_result(failure), deep_recursion(failure), slowness(failure))

    def mistakes(self, outputs: list[Output]) -> list[Mistake]:
        return [*imitations.MISTAKES, *imitations.modulus_mistakes(outputs)]

    def imitate(self, query: bytes, mistakes: Mistakes) -> list[str]:
        return imitations.imitate(int(query), mistakes)


def _smaller(lengths: list[int]) -> Iterator[list[int]]:
    if len(lengths) > 1:
        yield from without_a_part(lengths)
    elif lengths and lengths[0] > 1:
        yield list(range(1, min(lengths[0], SWEPT + 1)))
        # The steps of one fixed bisection, so that those already passed are not run again.
        low, high = SWEPT, MAX_N + 1
        while lengths[0] > SWEPT and high - low > 1:
            middle = (low + high) // 2
            if middle < lengths[0]:
                yield [middle]
            low, high = (middle, high) if middle < lengths[0] else (low, middle)
