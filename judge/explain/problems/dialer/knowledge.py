"""The dialer's smaller inputs, the places in its output, its own hints and its imitations."""

from collections.abc import Iterable, Iterator

from explain.model.failure import Failure
from explain.model.imitation import Imitated, Mistake, Mistakes, Output
from explain.model.knowledge import Knowledge
from explain.problems.dialer import imitations
from explain.problems.dialer.arrangement import arrangement
from explain.problems.dialer.keypads import keypad_mistakes
from explain.problems.shared import timing_sentence, without_a_part
from harness.model.case import read_start
from harness.model.hint import Hint, Strength
from harness.model.outcome import Trial
from harness.paths import EXAMPLE, PROJECT
from harness.problems import dialer
from harness.problems.dialer import MOVES, Dialer, Pair, input_of, parse_pairs

LECTURE = PROJECT / "judge" / "expected" / "lecture"
MIN_TIMED_HOPS = 6
MIN_GROWTH = 3  # The answer itself grows 2.3 times.


class DialerKnowledge(Dialer, Knowledge):
    answers_are_lists = True
    # Every move from every start.
    survey = input_of(Pair(key, hops) for hops in (3, 2, 1, 4) for key in "6051234789")

    def queries(self, data: bytes) -> list[bytes]:
        pairs = parse_pairs(data)
        lines = {pair: input_of([pair]) for pair in set(pairs)}
        return [lines[pair] for pair in pairs]

    def smaller(self, data: bytes) -> Iterable[bytes]:
        pairs = parse_pairs(data)
        return map(input_of, smaller_pairs(pairs)) if pairs else []

    def series(self, data: bytes) -> list[bytes]:
        largest = max(parse_pairs(data), key=lambda pair: (pair.hops, pair.start), default=None)
        if not largest or largest.hops < MIN_TIMED_HOPS:
            return []
        return [input_of([Pair(largest.start, hops)]) for hops in range(1, largest.hops + 1)]

    def place(self, data: bytes, line: int) -> str:
        return place_of(parse_pairs(data), line)

    def hints(self, failure: Failure, seen: tuple[Trial, ...]) -> Iterable[Hint]:
        if timing := timing_sentence(failure.growth, 1, MIN_GROWTH):
            sentence = f"{timing} The answer grows 2.3 times with each digit."
            yield Hint("too-slow", sentence, strength=Strength.BOUNDARY)
        # A student who has tried only the public inputs would not suspect the program.
        passed = {each.input for each in seen if each.passed}
        if all(read_start(folder / "input.txt") in passed for folder in (EXAMPLE, LECTURE)):
            sentence = (
                "The course's example and the lecture's input pass, so they do not show this."
            )
            yield Hint("public-inputs-pass", sentence, strength=Strength.NOTE)

    def mistakes(self, outputs: list[Output]) -> list[Mistake]:
        return [*imitations.MISTAKES, *keypad_mistakes(outputs)]

    def imitate(self, query: bytes, mistakes: Mistakes) -> list[str]:
        start, hops = query.decode().split()
        return imitations.imitate(Pair(start, int(hops)), mistakes)

    def arrangement(self, mistakes: Mistakes, outputs: list[Imitated]) -> list[Hint]:
        return arrangement(mistakes, outputs)


def place_of(pairs: list[Pair], line: int) -> str:
    for index, pair in enumerate(pairs):
        line -= dialer.count(pair)
        if line <= 0:
            return f"in the numbers of `{pair}`"
        if line == 1 and index + 1 < len(pairs):
            return f"between `{pair}` and `{pairs[index + 1]}`"
        line -= 1
    return f"after the last pair, `{pairs[-1]}`" if pairs else ""


def smaller_pairs(pairs: list[Pair]) -> Iterator[list[Pair]]:
    """Smaller inputs, the smallest first, since those are the quickest and gain the most."""
    if len(distinct := list(dict.fromkeys(pairs))) < len(pairs):
        yield distinct
    for max_hops in range(1, max(pair.hops for pair in distinct)):
        capped = {pair: Pair(pair.start, min(pair.hops, max_hops)) for pair in distinct}
        yield [capped[pair] for pair in pairs]
    yield from without_a_part(pairs)
    for index, pair in enumerate(pairs):
        for hops in range(1, pair.hops):
            yield [*pairs[:index], Pair(pair.start, hops), *pairs[index + 1 :]]
    # A fault further along a number shows sooner from the next key.
    if len(pairs) == 1 and pairs[0].hops > 2:
        yield from ([Pair(key, pairs[0].hops - 1)] for key in MOVES[pairs[0].start])
