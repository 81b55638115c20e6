"""The experiment that leaves out what some statements print, such as debug output."""

from __future__ import annotations

from collections.abc import Iterator

from harness.evidence.quotes import quote_line
from harness.evidence.trials import Trials
from harness.model.failure import Failure
from harness.model.hint import Hint
from harness.text import listed

MAX_QUOTED = 4


def extra_output(failure: Failure, _trials: Trials) -> Iterator[Hint]:
    lines = failure.printing.needless if failure.printing else ()
    if not lines or not failure.source:
        return
    numbers = listed([str(line) for line in lines])
    what = f"lines {numbers} print" if len(lines) > 1 else f"line {numbers} prints"
    quotes = (quote for line in lines[:MAX_QUOTED] for quote in quote_line(failure.source, line))
    yield Hint(
        "extra-output",
        f"Without what {what}, every case passes. dredd takes all of standard output for the "
        "answer, so any debug output or prompt belongs on standard error.",
        quotes=tuple(quotes),
        line=lines[0],
    )
