"""The experiment that leaves out what some statements print, such as debug output."""

from __future__ import annotations

from collections.abc import Iterator

from explain.hints.quoting import all_pass
from explain.model.failure import Failure
from explain.model.printing import Piece, pieces_by_line
from harness.model.hint import Hint
from harness.text import a_few, counted, decode, listed

MAX_QUOTED = 4


def extra_output(failure: Failure) -> Iterator[Hint]:
    if not failure.source or not failure.printing or not failure.printing.needless:
        return
    lines, cases = failure.printing.needless
    numbers = listed([str(line) for line in lines])
    what = f"lines {numbers} print" if len(lines) > 1 else f"line {numbers} prints"
    quotes = (quote for line in lines[:MAX_QUOTED] for quote in failure.source.quotes(line))
    yield Hint(
        "extra-output",
        f"Without what {what}, {all_pass(cases)}. "
        "That may be debug output or a prompt, which belong on standard error. "
        "It may also be an answer that should not be printed for this input.",
        quotes=tuple(quotes),
        line=lines[0],
    )


def unexpected_lines(failure: Failure) -> Iterator[Hint]:
    """A hint if one statement prints all the extra lines, and no line of the answer."""
    if not failure.source or not failure.printing:
        return
    if not failure.printing.has_several_statements:
        return
    lines, expected = (
        pieces_by_line(failure.printing.pieces),
        failure.smallest.expected.splitlines(),
    )
    for line, texts in _by_statement(lines).items():
        if line and len(texts) == len(lines) - len(expected) and set(texts).isdisjoint(expected):
            sentence = f"Line {line} prints {counted(len(texts), 'line')} that the answer lacks"
            sentence += f": {a_few(list(map(decode, texts)))}."
            yield Hint("unexpected-lines", sentence, quotes=failure.source.quotes(line))


def _by_statement(lines: list[list[Piece]]) -> dict[int | None, list[bytes]]:
    """The lines of output, filed under the line of source that started each."""
    texts: dict[int | None, list[bytes]] = {}
    for pieces in lines:
        text = b"".join(piece.text for piece in pieces).removesuffix(b"\n")
        texts.setdefault(pieces[0].line, []).append(text)
    return texts
