"""A counter that can make mistakes, and the table of those mistakes.

Its stages are the `length` asked for, and the finished `count`.
"""

import math
import re
from collections.abc import Iterator

from explain.failure import Failure
from explain.imitations.mistakes import Imitator, Mistake, Mistakes, Output, mistake_of
from explain.records.knowledge import SWEPT
from harness.model.hint import Hint, Strength
from harness.problems.count import (
    MAX_N,
    MODULUS,
    Count,
    counts_by_key,
    exact,
    lines_of,
    parse_lengths,
)

MIN_COUNTS = 5


def imitate(length: int, mistakes: Mistakes) -> list[str]:
    length = mistakes.apply("length", length)
    return [str(mistakes.apply("count", exact(length) % MODULUS, length))]


def _sum_of_remainders(_count: int, length: int) -> int:
    return sum(count % MODULUS for count in counts_by_key(length))


MISTAKES = [
    mistake_of(
        "n-as-moves",
        "It counts numbers of N + 1 digits. N counts digits, not moves.",
        length=lambda length: length + 1,
    ),
    mistake_of("digit-short", "It counts numbers of N - 1 digits.", length=lambda n: max(1, n - 1)),
    mistake_of(
        "no-modulo",
        "It prints the whole count, not the remainder modulo 1,000,000,007.",
        count=lambda _, length: exact(length),
    ),
    mistake_of(
        "no-final-modulo",
        "It prints the sum of the keys' remainders, and not the remainder of that sum.",
        count=_sum_of_remainders,
    ),
    mistake_of(
        "key-5-left-out",
        "It counts one too few for N = 1. Key 5 counts there, since it needs no move.",
        count=lambda count, length: count - 1 if length == 1 else count,
    ),
    mistake_of(
        "key-5-counted",
        "It counts one too many from N = 2 on, as if the knight could stay on key 5.",
        count=lambda count, length: count + 1 if length > 1 else count,
    ),
]


def modulus_mistakes(outputs: list[Output]) -> Iterator[Mistake]:
    """The wrong moduli that fit. Each divides every gap between a whole count and its answer."""
    counts = {
        int(query): int(line)
        for output in outputs
        for query, line in zip(output.queries, filter(None, output.lines))
        if re.fullmatch("[0-9]{1,30}", line)
    }
    if len(counts) < MIN_COUNTS:
        return
    multiple = math.gcd(*(exact(length) - count for length, count in counts.items()))
    # The counts share factors of 2, so the modulus may be smaller than their common divisor.
    for factor in (8, 4, 2, 1):
        modulus, rest = divmod(multiple, factor)
        if not rest and modulus > max(counts.values()) and modulus not in (MODULUS, 2**32, 2**64):
            yield mistake_of(
                "wrong-modulus",
                f"Its counts are remainders modulo {modulus:,}, not 1,000,000,007.",
                count=lambda _, length, modulus=modulus: exact(length) % modulus,
            )


class CountImitator(Imitator):
    survey = lines_of(range(1, 13))

    def mistakes(self, outputs: list[Output]) -> list[Mistake]:
        return [*MISTAKES, *modulus_mistakes(outputs)]

    def imitate(self, query: bytes, mistakes: Mistakes) -> list[str]:
        return imitate(int(query), mistakes)


def deep_recursion(failure: Failure) -> Iterator[Hint]:
    length = min(parse_lengths(failure.smallest.input), default=0)
    if (
        failure.trials.problem.name == Count.name
        and length > SWEPT
        and failure.crash
        and failure.crash.kind == "recursion"
    ):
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
