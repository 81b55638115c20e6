"""What is wrong with the order of the numbers and with the blank lines between pairs."""

from __future__ import annotations

from itertools import chain, combinations

from explain.mistakes.dialer import simulate
from explain.mistakes.fitting import Mistakes, Simulated, mistake_of
from harness.model.hint import Hint
from harness.problems.dialer import parse_pairs
from harness.text import quoted

MAX_BLANK_LINE_MISTAKES = 3

# Each changes a list of blocks, which are then joined by one blank line.
ONE_BETWEEN = "Exactly one blank line goes between two pairs."
DROPPED = "It leaves out the blank line for a pair with no numbers, which still needs one."
BLANK_LINE_MISTAKES = [
    mistake_of("empty-pair-dropped", DROPPED, blocks=lambda blocks: list(filter(None, blocks))),
    mistake_of("empty-pair-dropped", DROPPED, blocks=lambda b: [*b[:1], *filter(None, b[1:])]),
    mistake_of(
        "empty-pair-doubled",
        "It prints an extra blank line for a pair with no numbers. A usual cause is printing an "
        "empty string with its newline.",
        blocks=lambda blocks: [block or [""] for block in blocks],
    ),
    mistake_of(
        "blank-among",
        f"It prints a blank line after each number. {ONE_BETWEEN}",
        blocks=lambda blocks: [[x for line in block for x in (line, "")] for block in blocks],
    ),
    mistake_of(
        "blank-missing",
        f"It prints no blank line between pairs. {ONE_BETWEEN}",
        blocks=lambda blocks: [list(chain.from_iterable(blocks))],
    ),
    mistake_of(
        "blank-doubled",
        f"It prints two blank lines between pairs. {ONE_BETWEEN}",
        blocks=lambda blocks: blocks[:1] + [["", *block] for block in blocks[1:]],
    ),
    mistake_of(
        "blank-first",
        "It prints a blank line before the first pair. Blank lines go only between pairs.",
        blocks=lambda blocks: [[], *blocks],
    ),
    mistake_of(
        "blank-last",
        "It prints a blank line after the last pair. Blank lines go only between pairs.",
        blocks=lambda blocks: [*blocks, []],
    ),
]


def arrangement(mistakes: Mistakes, outputs: list[Simulated]) -> list[Hint]:
    """The hints on order and blank lines. The first output is the one that the report shows."""
    hints = _order(mistakes, outputs)
    blanks = _blank_lines(outputs)
    if blanks is not None:
        return hints + blanks
    output, blocks = outputs[0]
    right = [simulate(pair, Mistakes()) for pair in parse_pairs(b"".join(output.queries))]
    if list(map(sorted, blocks)) == right:
        hints.append(Hint("blank-count", f"Some blank lines are missing or extra. {ONE_BETWEEN}"))
    return hints


def _order(mistakes: Mistakes, outputs: list[Simulated]) -> list[Hint]:
    for output, blocks in outputs:
        pairs = parse_pairs(b"".join(mistakes.apply("queries", output.queries)))
        for pair, block in zip(pairs, blocks):
            if block != sorted(block) and block != simulate(pair, mistakes):
                early, late = next((a, b) for a, b in zip(block, block[1:]) if a > b)
                sentence = (
                    f"Its numbers are not in ascending order: for `{pair}`, {quoted(early)} comes "
                    f"before {quoted(late)}."
                )
                return [Hint("order", sentence)]
    return []


def _blank_lines(outputs: list[Simulated]) -> list[Hint] | None:
    """The mistakes that explain the blank lines, or None if no few do."""
    for count in range(MAX_BLANK_LINE_MISTAKES + 1):
        for fit in map(Mistakes, combinations(BLANK_LINE_MISTAKES, count)):
            if all(_joined(fit.apply("blocks", x.blocks)) == x.output.lines for x in outputs):
                return [hint for each in fit.members for hint in each.hints]
    return None


def _joined(blocks: list[list[str]]) -> list[str]:
    return list(chain.from_iterable([*block, ""] for block in blocks))[:-1]
