"""The imitations that need no knowledge of the problem."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.hints.literals import literals
from harness.hints.quoting import quote_line
from harness.model.hint import Hint
from harness.model.imitation import Row, row
from harness.model.outcome import Trial
from harness.model.source import Source
from harness.text import decode, quoted, stripped_lines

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


def extra_text_rows(trial: Trial, source: Source | None) -> Iterator[Row]:
    """Unlike the others, these take something out of the program's output."""
    printed, expected = decode(trial.printed), decode(trial.expected)
    shapes = set(map(_shape, stripped_lines(expected)))

    def is_extra(line: str) -> bool:
        """A line that looks like an expected one may be a wrong answer instead."""
        return bool(re.search(r"[^\W\d]|[ :=\[]", line)) and _shape(line) not in shapes

    if extra := next(filter(is_extra, stripped_lines(printed)), None):
        yield row(
            "extra-lines",
            f"It prints lines that are not part of the answer, such as {quoted(extra)}. Debug "
            "output belongs on standard error.",
            text=lambda text: "\n".join(x for x in stripped_lines(text) if not is_extra(x)),
        )
    if not source:
        return
    lines = literals(source)
    found = [text for text in lines if text in printed and text not in expected]
    found = sorted((text for text in found if re.search(r"[^\s\d]", text)), key=len, reverse=True)
    for count in range(1, 1 + min(MAX_PROMPTS, len(found))):
        pattern, line = re.compile("|".join(map(re.escape, found[:count]))), lines[found[0]]
        which = quoted(found[0]) + (" and more text" if count > 1 else "")
        sentence = f"It prints {which}, which dredd takes for part of the answer."
        hint = Hint("extra-text", sentence, quote_line(source, line), line)
        yield Row((hint,), {"text": lambda text, pattern=pattern: pattern.sub("", text)})


def _shape(line: str) -> str:
    return re.sub(r"-?[0-9.]+", "0", line)
