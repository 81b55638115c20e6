"""What is true of an output that nothing reproduces. No cause is named, and no advice given."""

from __future__ import annotations

from collections.abc import Iterator

from harness.model.hint import Hint
from harness.problems.dialer import reference
from harness.problems.dialer.fit_hints import order_hint
from harness.problems.dialer.outputs import Blocks, is_number, wrong_blocks
from harness.problems.dialer.reference import Pair
from harness.problems.dialer.subsets import repeat_hints
from harness.problems.keypad import KNIGHT_MOVES, spoken
from harness.text import counted, quoted

MAX_FACTS = 2


def plain_facts(blocks: Blocks) -> list[Hint]:
    """The first example of each kind."""
    if one_line := one_line_each_hints(blocks):
        return one_line
    wrong = wrong_blocks(blocks)
    facts: dict[str, Hint] = {}
    for pair, block in wrong.items():
        for hint in _line_facts(pair, block):
            facts.setdefault(hint.kind, hint)
    if facts:  # among strays, repeats and order are symptoms
        return list(facts.values())[:MAX_FACTS]
    disorder = (order_hint(pair, block) for pair, block in wrong.items())
    return repeat_hints(blocks) or list(filter(None, disorder))[:1]


def one_line_each_hints(blocks: Blocks) -> list[Hint]:
    pair = next((pair for pair in wrong_blocks(blocks) if reference.count(pair) > 2), None)
    if not pair or any(len(block) != 1 for block in blocks.values()):
        return []
    line = quoted(blocks[pair][0])
    what = (
        f"{line} for every pair"
        if len(set(map(tuple, blocks.values()))) == 1
        else f"one line for each pair, such as {line} for `{pair}`"
    )
    answer = f"the answer to `{pair}` is a list of {reference.count(pair)} numbers"
    return [Hint("one-line-each", f"It prints {what}; {answer}.")]


def _line_facts(pair: Pair, block: list[str]) -> Iterator[Hint]:
    for line in block:
        subject = f"{quoted(line)}, printed for `{pair}`,"
        if not is_number(line):
            yield Hint("not-a-number", f"{subject} is not made of digits alone.")
        elif len(line) != pair.hops:
            digits = counted(len(line), "digit")
            yield Hint("wrong-length", f"{subject} has {digits} instead of {pair.hops}.")
        elif line[0] != pair.start:
            yield Hint("wrong-first-digit", f"{subject} does not begin with {pair.start}.")
        elif moves := [a + b for a, b in zip(line, line[1:]) if a + b not in KNIGHT_MOVES]:
            yield Hint("not-a-move", f"{subject} goes from {spoken(moves[0])}, as no knight does.")
