"""The known mistakes, as data: what each does to a solver, and the sentence that names it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from harness.problems.dialer.reference import Pair
from harness.problems.keypad import Moves


class Mistake(NamedTuple):
    """In `sentence`, {pair} is a pair that shows it, {actual} a number printed for that pair,
    {digits} that number's length, and {lost} a number that is expected but not printed."""

    kind: str
    sentence: str
    # Which of the input's pairs get a block, in order.
    answered: Callable[[Sequence[Pair]], Sequence[Pair]] = lambda pairs: pairs
    # The length that the solver takes HOPS to ask for.
    length: Callable[[int], int] = lambda hops: hops
    # What is printed for one number, given the moves from its last key.
    printed: Callable[[str, str], Iterable[str]] = lambda number, moves: [number]
    prints_unfinished: bool = False
    only_loses: bool = False  # it shows in numbers that are missing, not in those printed


TOO_FEW = "Its numbers are one digit short: `{pair}` gives `{actual}`, but HOPS counts every digit."
ONE_CHARACTER = (
    "It reads only the first character of HOPS: `{pair}` is answered as if it were "
    "`{pair.start} {digits}`."
)


def _read_by_character(pairs: Sequence[Pair]) -> list[Pair]:
    """As `cin` does into a `char`: the rest of a long HOPS begins the next pair."""
    characters = "".join(f"{pair.start}{pair.hops}" for pair in pairs)
    return [Pair(start, int(hops)) for start, hops in zip(characters[::2], characters[1::2])]


# A solver applies its mistakes to each number in this order.
MISTAKES = (
    Mistake(
        "hops-as-moves",
        "Its numbers have {digits} digits, but HOPS counts digits, not moves, so `{pair}` has "
        "{pair.hops}: `{actual}` is one too long.",
        length=lambda hops: hops + 1,
    ),
    # At HOPS 1, such a solver prints either nothing or the start.
    Mistake("digit-short", TOO_FEW, length=lambda hops: hops - 1),
    Mistake("digit-short", TOO_FEW, length=lambda hops: max(1, hops - 1)),
    Mistake("hops-one-character", ONE_CHARACTER, length=lambda hops: int(str(hops)[0])),
    Mistake("hops-one-character", ONE_CHARACTER, answered=_read_by_character),
    Mistake(
        "printed-twice",
        "Every number is printed twice, such as `{actual}` for `{pair}`.",
        printed=lambda number, moves: [number, number],
    ),
    Mistake(
        "base-case-too-deep",
        "Every number is printed twice or more, once for each move from its last key: `{pair}` "
        "repeats `{actual}`. The base case is one level too deep.",
        printed=lambda number, moves: [number] * len(moves),
    ),
    Mistake(
        "no-revisit",
        "It never revisits a key, but keys may repeat: `{pair}` lacks `{lost}`.",
        printed=lambda number, moves: [number] if len(set(number)) == len(number) else [],
        only_loses=True,
    ),
    Mistake(
        "nothing-for-5-1",
        "It prints nothing for `5 1`. Key 5 has no moves, but a number of one digit needs "
        "none, so the answer is `5`.",
        printed=lambda number, moves: [] if number == "5" else [number],
        only_loses=True,
    ),
    Mistake(
        "nothing-at-hops-1",
        "It prints nothing when HOPS is 1, but the start alone is a number: `{pair}` gives "
        "`{lost}`.",
        printed=lambda number, moves: [] if len(number) == 1 else [number],
        only_loses=True,
    ),
    Mistake(
        "leading-zero",
        "The leading zero is lost: `{pair}` gives `{actual}` for `{lost}`. Hold a number as a "
        "string, not an integer.",
        printed=lambda number, moves: [number.lstrip("0") or "0"],
    ),
    Mistake(
        "unfinished-numbers",
        "It prints unfinished numbers too: `{actual}` for `{pair}`, whose numbers all have "
        "{pair.hops} digits.",
        prints_unfinished=True,
    ),
)


class Solver(NamedTuple):
    """A solver with the given mistakes and table of moves."""

    mistakes: tuple[Mistake, ...]
    moves: Moves

    def answered(self, pairs: Sequence[Pair]) -> Sequence[Pair]:
        for mistake in self.mistakes:
            pairs = mistake.answered(pairs) if pairs else pairs
        return pairs

    def blocks(self, pairs: Sequence[Pair], max_numbers: int) -> list[list[str]] | None:
        """The numbers for each pair that it answers; None if that is far over `max_numbers`."""
        blocks: list[list[str]] = []
        steps_left = 20_000 + 4 * max_numbers
        for pair in self.answered(pairs):
            block = []
            for number in self._walk(pair):
                steps_left -= 1
                if steps_left < 0:
                    return None
                block += self._printed(number)
            blocks.append(block)
        return blocks

    def _walk(self, pair: Pair) -> Iterator[str]:
        length = pair.hops
        for mistake in reversed(self.mistakes):  # HOPS is misread before it is miscounted
            length = mistake.length(length)
        unfinished = any(mistake.prints_unfinished for mistake in self.mistakes)
        stack = [pair.start] if length else []
        while stack:
            number = stack.pop()
            if unfinished or len(number) == length:
                yield number
            if len(number) < length:
                stack += [number + key for key in reversed(self.moves[number[-1]])]

    def _printed(self, number: str) -> list[str]:
        printed, moves = [number], self.moves[number[-1]]
        for mistake in self.mistakes:
            printed = [new for old in printed for new in mistake.printed(old, moves)]
        return printed
