"""The imitations that need no knowledge of the problem."""

from __future__ import annotations

from harness.model.imitation import row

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
]
