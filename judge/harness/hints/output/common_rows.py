"""The imitations that need no knowledge of the problem."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.hints.literals import literals
from harness.hints.quoting import at_statement
from harness.model.failure import Failure
from harness.model.hint import Hint
from harness.model.imitation import Row, row
from harness.text import decode, encode, quoted

MAX_PROMPTS = 6

# Each changes which lines of the input are answered.
READ_LOOP_ROWS = [
    row("first-only", "It answers only the first line of its input.", queries=lambda q: q[:1]),
    row("last-only", "It answers only the last line of its input.", queries=lambda q: q[-1:]),
    row("last-dropped", "It never answers the last line of its input.", queries=lambda q: q[:-1]),
    row("first-dropped", "It never answers the first line of its input.", queries=lambda q: q[1:]),
    row("every-other-line", "It answers only every second line.", queries=lambda q: q[::2]),
    row(
        "last-twice",
        "It answers the last line twice. A usual cause is a read that fails at the end of the "
        "input, and leaves the old values.",
        queries=lambda q: q + q[-1:],
    ),
    row(
        "first-repeated",
        "Each line is right alone, but every later line gets the first line's answer.",
        queries=lambda q: q[:1] * len(q),
    ),
    row(
        "results-kept",
        "It prints the answers to the earlier lines again before each new answer.",
        queries=lambda q: [query for end in range(len(q)) for query in q[: end + 1]],
    ),
    row("lines-reordered", "It answers the lines in reverse order.", queries=lambda q: q[::-1]),
    row("lines-reordered", "It answers the lines in sorted order.", queries=sorted),
    row(
        "repeats-dropped",
        "It does not answer a line that has come before.",
        queries=lambda q: list(dict.fromkeys(q)),
    ),
]


def extra_text_rows(failure: Failure) -> Iterator[Row]:
    """Unlike the others, these take something out of the output: a prompt or a label that is
    printed by the same statement as the answer, or in a language without marks."""
    if not failure.source:
        return
    printed, expected = decode(failure.smallest.printed), decode(failure.smallest.expected)
    lines = literals(failure.source)
    found = [text for text in lines if text in printed and text not in expected]
    found = sorted((text for text in found if re.search(r"[^\s\d]", text)), key=len, reverse=True)
    for count in range(1, 1 + min(MAX_PROMPTS, len(found))):
        pattern = re.compile("|".join(map(re.escape, found[:count])))
        which = quoted(found[0]) + (" and more text" if count > 1 else "")
        hint = Hint("extra-text", f"It prints {which}, which dredd takes for part of the answer.")
        hint = at_statement(hint, failure, _writer_of(found[0], failure) or lines[found[0]])
        yield Row((hint,), {"text": lambda text, pattern=pattern: pattern.sub("", text)})


def _writer_of(text: str, failure: Failure) -> int | None:
    pieces = failure.printing.pieces if failure.printing else []
    return next((piece.line for piece in pieces if encode(text) in piece.text), None)
