"""The experiment that leaves out what some statements print, such as debug output."""

from __future__ import annotations

from collections.abc import Iterator

from harness.evidence.quotes import quote_line
from harness.evidence.trials import Trials
from harness.hints.quoting import all_pass
from harness.model.failure import Failure
from harness.model.hint import Hint
from harness.text import a_few, counted, decode, listed

MAX_QUOTED = 4


def extra_output(failure: Failure, _trials: Trials) -> Iterator[Hint]:
    if not failure.printing or not failure.printing.needless or not failure.source:
        return
    lines, cases = failure.printing.needless
    numbers = listed([str(line) for line in lines])
    what = f"lines {numbers} print" if len(lines) > 1 else f"line {numbers} prints"
    quotes = (quote for line in lines[:MAX_QUOTED] for quote in quote_line(failure.source, line))
    yield Hint(
        "extra-output",
        f"Without what {what}, {all_pass(cases)}. "
        "That may be debug output or a prompt, which belong on standard error. "
        "It may also be an answer that should not be printed for this input.",
        quotes=tuple(quotes),
        line=lines[0],
    )


def unexpected_lines(failure: Failure, _trials: Trials) -> Iterator[Hint]:
    """One statement prints just as many lines as are too many, and the answer has none of them."""
    printing, expected = failure.printing, failure.smallest.expected.splitlines()
    if not printing or not failure.source or not printing.has_several_statements:
        return
    lines = printing.pieces_by_line()
    by_statement: dict[int | None, list[bytes]] = {}
    for pieces in lines:
        text = b"".join(piece.text for piece in pieces).removesuffix(b"\n")
        by_statement.setdefault(pieces[0].line, []).append(text)
    for line, texts in by_statement.items():
        if line and len(texts) == len(lines) - len(expected) and set(texts).isdisjoint(expected):
            sentence = f"Line {line} prints {counted(len(texts), 'line')} that the answer lacks"
            sentence += f": {a_few(list(map(decode, texts)))}."
            yield Hint("unexpected-lines", sentence, quotes=quote_line(failure.source, line))
