"""A dialer that can make mistakes, and the table of those mistakes.

Its stages, in order: `start` and `length` of the numbers, the table of `moves`, the `key` of a
number from which it moves on, each finished `number`, and the `block` of all numbers for a pair.
"""

import re
from collections.abc import Callable

from explain.mistakes.fitting import Mistake, Mistakes, Output, mistake_of
from harness.problems.dialer import KEYS, MOVES, Pair
from harness.text import common_length

MAX_NUMBERS = 200_000  # A wrong table of moves can give far more than were printed.
CORNER_MOVES = {"5": "#*", "7": "#26", "9": "*24", "*": "59", "#": "57"}
ONLY_NUMBERS = "Print only the numbers, one a line."


def simulate(pair: Pair, mistakes: Mistakes) -> list[str]:
    length, moves = mistakes.apply("length", pair.hops), mistakes.apply("moves", MOVES)
    numbers = list(mistakes.apply("start", pair.start)) if length else []
    for _ in range(length - 1):
        if len(numbers) > MAX_NUMBERS:
            break
        if "key" in mistakes.changes:
            numbers = [n + to for n in numbers for to in moves[mistakes.apply("key", n)[-1]]]
        else:
            numbers = [number + to for number in numbers for to in moves[number[-1]]]
    for change in mistakes.changes.get("number", ()):
        numbers = list(filter(None, map(change, numbers)))
    return mistakes.apply("block", numbers, pair)


def _only(kind: str, sentence: str, is_kept: Callable[[str], object]) -> Mistake:
    return mistake_of(kind, sentence, number=lambda number: number if is_kept(number) else "")


def _as_bytes(digits: str) -> str:
    return "".join(chr(int(digit)) if digit in KEYS else digit for digit in digits)


def _wrapped(number: str, half: int) -> str:
    return str((int(number) + half) % 2**32 - half).zfill(len(number)) if number.isdigit() else ""


def _never_undone(numbers: list[str], kept: int) -> list[str]:
    """The lines of a search that keeps up to `kept` digits too many each time that it backs up."""
    lines, line, before = [], "", ""
    for number in numbers[:1000]:  # The lines grow without bound.
        shared = common_length(before, number)
        lost = max(0, len(before) - shared - kept)
        line, before = line[: len(line) - lost] + number[shared:], number
        lines.append(line)
    return lines


def _read_by_character(queries: list[bytes]) -> list[bytes]:
    """The pairs as `cin` reads them into a `char`: the rest of a long HOPS begins the next."""
    digits = b"".join(b"".join(queries).split())
    return [b"%c %c\n" % pair for pair in zip(digits[::2], digits[1::2])]


TOO_SHORT = "Its numbers are one digit too short. HOPS counts every digit."
ONE_CHARACTER = "It answers as if HOPS were only its first character."
KEYS_REPEAT = "Keys may repeat."
OVERFLOW = "Its numbers are those of a 32-bit integer that overflows."
NOT_UNDONE = "Digits of earlier numbers stay in later ones. A usual cause is a step never undone."
OFF_DIGITS = "Its knight also lands on `*` and `#`, but only digit keys count."
AS_BYTES = "as the bytes 0 to 9, not as the characters `0` to `9`."
LISTS_OF_DIGITS: tuple[Callable[[str], str], ...] = (
    " ".join,
    ",".join,
    ", ".join,
    lambda number: f"[{', '.join(number)}]",
    lambda number: str(list(number)),
)

MISTAKES = [
    mistake_of(
        "hops-as-moves",
        "Its numbers are one digit too long. HOPS counts digits, not moves.",
        length=lambda hops: hops + 1,
    ),
    mistake_of("digit-short", TOO_SHORT, length=lambda hops: hops - 1),
    mistake_of("digit-short", TOO_SHORT, length=lambda hops: max(1, hops - 1)),
    mistake_of("hops-one-character", ONE_CHARACTER, length=lambda hops: int(str(hops)[0])),
    mistake_of("hops-one-character", ONE_CHARACTER, queries=_read_by_character),
    mistake_of("no-moves", "It prints START alone, whatever HOPS is.", length=lambda _: 1),
    _only("no-moves", "It prints a number only when HOPS is 1.", lambda n: len(n) == 1),
    mistake_of(
        "moves-from-elsewhere",
        "Each digit is a move from the first key, not from the key before it.",
        key=lambda number: number[0],
    ),
    mistake_of("lands-off-digits", OFF_DIGITS, moves=lambda moves: {**moves, **CORNER_MOVES}),
    mistake_of(
        "lands-off-digits",
        OFF_DIGITS,
        moves=lambda moves: {**moves, **CORNER_MOVES},
        number=lambda n: n.replace("*", "-1").replace("#", "-1"),
    ),
    # Which numbers are printed.
    _only(
        "nothing-for-5-1",
        "It prints nothing from key 5, but a number of one digit needs no move.",
        lambda n: n != "5",
    ),
    _only("no-revisit", f"No number has a key twice. {KEYS_REPEAT}", lambda n: len({*n}) == len(n)),
    _only(
        "no-revisit",
        f"No number has a key twice after its first digit. {KEYS_REPEAT}",
        lambda n: len({*n[1:]}) == len(n) - 1,
    ),
    mistake_of("subset", "It leaves out the first number of each pair.", block=lambda b, _: b[1:]),
    mistake_of("subset", "It leaves out the last number of each pair.", block=lambda b, _: b[:-1]),
    mistake_of("printed-twice", "It prints every number twice.", block=lambda b, _: sorted(2 * b)),
    mistake_of(
        "base-case-too-deep",
        "It prints each number once for each move from its last key.",
        block=lambda block, _: [n for n in block for _ in MOVES.get(n[-1], "")],
    ),
    mistake_of(
        "unfinished-numbers",
        "It also prints the shorter numbers on the way.",
        block=lambda block, pair: sorted(
            {pair.start, *(n[: end + 1] for n in block for end in range(len(n)))}
        ),
    ),
    mistake_of(
        "shared-results",
        "It prints a line for each number, but each line is the last number.",
        block=lambda block, _: block[-1:] * len(block),
    ),
    mistake_of(
        "step-not-undone", NOT_UNDONE, block=lambda block, pair: _never_undone(block, pair.hops)
    ),
    mistake_of("step-not-undone", NOT_UNDONE, block=lambda block, _: _never_undone(block, 1)),
    # Each number is changed in the same way.
    mistake_of("overflow", OVERFLOW, number=lambda n: _wrapped(n, 2**31)),
    mistake_of("overflow", OVERFLOW, number=lambda n: _wrapped(n, 0)),
    mistake_of(
        "leading-zero",
        "Its numbers lose their leading zero.",
        number=lambda n: re.sub(r"\b0+(?=\d)", "", n),
    ),
    mistake_of("reversed", "Each number is right, but backwards.", number=lambda n: n[::-1]),
    mistake_of("piece-dropped", "Each number lacks its last digit.", number=lambda n: n[:-1]),
    mistake_of(
        "piece-dropped", "It prints only the first digit of each number.", number=lambda n: n[0]
    ),
    mistake_of(
        "piece-dropped", "It prints only the last digit of each number.", number=lambda n: n[-1]
    ),
    mistake_of(
        "digits-added",
        "It prints the sum of each number's digits.",
        number=lambda n: str(sum(int(digit) for digit in n if digit in KEYS)),
    ),
    # How numbers become text.
    mistake_of("wrong-characters", f"It prints the digits {AS_BYTES}", number=_as_bytes),
    mistake_of(
        "wrong-characters",
        f"It prints the digits after the first {AS_BYTES}",
        number=lambda n: n[0] + _as_bytes(n[1:]),
    ),
    *(
        mistake_of(
            "decorated", f"It prints each number as a list of digits. {ONLY_NUMBERS}", number=spell
        )
        for spell in LISTS_OF_DIGITS
    ),
    mistake_of(
        "line-breaks",
        "Each digit has a line of its own.",
        block=lambda block, _: list("".join(block)),
    ),
    *(
        mistake_of(
            "list",
            f"It prints a list, with its brackets. {ONLY_NUMBERS}",
            block=lambda block, _, quote=quote: [str(block).replace("'", quote)],
        )
        for quote in ("'", '"', "")
    ),
]


def blocks_of(output: Output) -> list[list[str]]:
    blocks: list[list[str]] = [[]]
    for line in output.lines:
        if line:
            blocks[-1].append(line)
        else:
            blocks.append([])
    return blocks
