"""The first number is right, and what one branch of the search leaves behind spoils the next."""

from __future__ import annotations

from harness.model.hint import Hint
from harness.problems.dialer import reference
from harness.problems.dialer.outputs import (
    MIN_EVIDENCE,
    Blocks,
    aligned,
    is_number,
    is_path,
)
from harness.problems.dialer.reference import Pair
from harness.problems.keypad import KEYS
from harness.text import a_few, quoted

MAX_LEFTOVER_LINES = 100


def leftover_hint(_blocks: Blocks, wrong: Blocks) -> Hint | None:
    """The first number is right, and later ones hold theirs among digits of an earlier line."""
    for pair, block in wrong.items():
        expected = list(reference.numbers(*pair))
        if len(block) < 2 or len(block) > MAX_LEFTOVER_LINES:
            continue
        if (
            not all(map(is_number, block))
            or expected[:1] != [min(block, key=len)]
            or len(expected) < 2
        ):
            return None
        long = [line for line in block if len(line) > pair.hops]
        grows = all(later.startswith(earlier) for earlier, later in zip(block, block[1:]))
        holds = len(block) == len(expected) and all(
            any(_is_within(number, line) for line in block) for number in expected
        )
        if not long or not (grows or holds):
            return None
    shown = next(((p, b) for p, b in wrong.items() if 2 < len(b) <= MAX_LEFTOVER_LINES), None)
    return shown and Hint(
        "step-not-undone",
        "Digits of earlier numbers stay in later ones, so a step is not undone before the next is "
        f"tried: `{shown[0]}` gives {', then '.join(map(quoted, shown[1][:3]))}.",
    )


def _is_right(line: str, pair: Pair) -> bool:
    return len(line) == pair.hops and is_path(line, pair.start)


def _is_within(number: str, line: str) -> bool:
    rest = iter(line)
    return all(digit in rest for digit in number)


def sharing_hint(blocks: Blocks, wrong: Blocks) -> Hint | None:
    """There is a line for each number, but later steps have overwritten earlier results."""
    pair, block = max(wrong.items(), key=lambda item: len(item[1]) > 2)
    # Deeper down, an overwritten digit leads to other moves, and so to another count.
    short = {each: lines for each, lines in blocks.items() if each.hops <= 3}
    if pair not in short or not aligned(short) or len(block) <= 2 or len(wrong) < MIN_EVIDENCE:
        return None
    opening = f"For `{pair}` it prints the right number of lines, but"
    moral = "So its results share storage, which later steps overwrite."
    if all(len(set(each)) <= 1 for each in blocks.values()):
        what = f"all alike: {quoted(block[0])} {len(block)} times"
        is_left_over = max(reference.numbers(*pair)).startswith(block[0])
        return Hint("shared-results", f"{opening} {what}. {moral}") if is_left_over else None
    for each, lines in wrong.items():
        if not set(lines) < set(reference.numbers(*each)):
            return None
    what = f"some are copies of others: {a_few(block, 4)}"
    return Hint("shared-results", f"{opening} {what}. {moral}")


def later_branch_hint(blocks: Blocks, wrong: Blocks) -> Hint | None:
    """Every start is right down its first branch, and prints what no knight dials after that."""
    if {pair.start for pair in blocks if pair.hops >= 3} | {"5"} != set(KEYS):
        return None
    strays, rows = {}, aligned(blocks)
    for pair, block in wrong.items():
        expected = list(reference.numbers(*pair))
        # Sorting may have moved the first number, but then the count must vouch for the search.
        starts_right = set(block[:1]) & set(expected) or (rows and set(expected[:1]) & set(block))
        if not starts_right or not all(map(is_number, block)):
            return None
        if stray := next((line for line in block if not _is_right(line, pair)), None):
            strays[pair] = stray
    if len(strays) < MIN_EVIDENCE:
        return None
    pair, stray = next(iter(strays.items()))
    if rows and all(number.endswith(line) for number, line in rows):
        what = "A number lacks the digits that it shares with the one before."
    elif all(is_path(line, each.start) for each in wrong for line in wrong[each]):
        what = "The moves stay right, so it is the count of digits that is not put back."
    elif rows and all(sorted(number) == sorted(line) for number, line in rows):
        what = "Each has the right digits in another order, so the wrong digit is taken back."
    else:
        what = "So a step is not undone, or not rightly, before the next is tried."
    first = next(line for line in wrong[pair] if _is_right(line, pair))
    return Hint(
        "step-not-undone",
        "From every key its first number is right, and it goes wrong only after backing up to try "
        f"another move: `{pair}` gives `{first}`, but also {quoted(stray)}. {what}",
    )
