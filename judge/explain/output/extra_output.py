"""Finds the statements without whose output every case would pass, such as debug output."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from explain.facts import Facts, tested
from explain.output.printers import Printers
from explain.outputs import Piece, Printing, pieces_by_line, plain_line_ends
from explain.rerunner import Rerunner
from harness.model.case import Case, read_start
from harness.model.hint import Hint
from harness.run.grader import KEPT_BYTES
from harness.text import a_few, counted, decode, listed

MAX_CHOICES = 64
MAX_QUOTED = 4


class Choice(NamedTuple):
    """For each statement that has printed so far, whether its output is kept."""

    kept: frozenset[int] = frozenset()
    left_out: frozenset[int] = frozenset()
    matched: int = 0  # What is kept makes up this much of the answer.


def _statements_to_silence(
    printers: Printers, printing: Printing, facts: Facts, rerunner: Rerunner
) -> tuple[list[int], list[Case]]:
    """The fewest statements without which all cases pass, and the cases that this was tried on."""
    choices = _fitting([Choice()], printing.pieces, plain_line_ends(facts.smallest.expected))
    passed: list[Case] = []
    for case in (*facts.passed, *facts.generated):
        if not choices or not rerunner.budget.has_time():
            break
        is_small = case.expected.stat().st_size < KEPT_BYTES
        printed = printers.pieces_for(case, facts, rerunner) if is_small else None
        if printed is None and not rerunner.budget.has_time():
            break
        if printed is None:
            return [], []
        choices = _fitting(choices, printed, plain_line_ends(read_start(case.expected)))
        passed.append(case)
    if len(passed) < len(facts.passed):
        return [], []
    # To silence the whole program is no repair.
    useful = [choice.left_out for choice in choices if choice.kept and choice.left_out]
    return sorted(min(useful, key=len, default=[])), passed


def _fitting(choices: list[Choice], pieces: list[Piece], expected: bytes) -> list[Choice]:
    """Every way to go on from these choices with which the kept pieces make up the answer."""
    choices = [choice._replace(matched=0) for choice in choices]
    for piece in pieces:
        extended = []
        for choice in choices:
            extended += _extended(choice, piece, expected)
        choices = extended[:MAX_CHOICES]
    return [choice for choice in choices if choice.matched == len(expected)]


def _extended(choice: Choice, piece: Piece, expected: bytes) -> list[Choice]:
    """The choices after a piece: kept if the answer goes on with it, or left out."""
    line = {piece.line} if piece.line else set()
    choices = []
    if piece.line not in choice.left_out and expected.startswith(piece.text, choice.matched):
        choices.append(
            Choice(choice.kept | line, choice.left_out, choice.matched + len(piece.text))
        )
    if piece.line and piece.line not in choice.kept:
        choices.append(choice._replace(left_out=choice.left_out | line))
    return choices


def extra_output(printers: Printers, facts: Facts, rerunner: Rerunner) -> Iterator[Hint]:
    if not facts.source or not facts.printing:
        return
    lines, cases = _statements_to_silence(printers, facts.printing, facts, rerunner)
    if not lines:
        return
    numbers = listed([str(line) for line in lines])
    what = f"lines {numbers} print" if len(lines) > 1 else f"line {numbers} prints"
    quotes = (quote for line in lines[:MAX_QUOTED] for quote in facts.source.quotes(line))
    hint = Hint(
        "extra-output",
        f"Without what {what}, {all_pass(cases)}. "
        "That may be debug output or a prompt, or an answer that this input should not get.",
        quotes=tuple(quotes),
        line=lines[0],
    )
    fixed = (case for case, has_passed in facts.passed.items() if not has_passed)
    yield tested(hint, (read_start(case.input) for case in fixed))


def unexpected_lines(facts: Facts) -> Iterator[Hint]:
    """A hint if one statement prints all the extra lines, and no line of the answer."""
    printing = facts.printing
    if not facts.source or not printing or not printing.has_several_statements:
        return
    lines, expected = pieces_by_line(printing.pieces), facts.smallest.expected.splitlines()
    for line, texts in _by_statement(lines).items():
        if line and len(texts) == len(lines) - len(expected) and set(texts).isdisjoint(expected):
            sentence = f"Line {line} prints {counted(len(texts), 'line')} that the answer lacks"
            sentence += f": {a_few(list(map(decode, texts)))}."
            yield Hint("unexpected-lines", sentence, quotes=facts.source.quotes(line))


def _by_statement(lines: list[list[Piece]]) -> dict[int | None, list[bytes]]:
    """The lines of output, filed under the line of source that started each."""
    texts: dict[int | None, list[bytes]] = {}
    for pieces in lines:
        text = b"".join(piece.text for piece in pieces).removesuffix(b"\n")
        texts.setdefault(pieces[0].line, []).append(text)
    return texts


def all_pass(cases: list[Case]) -> str:
    generated = sum(1 for case in cases if case.command)
    given = len(cases) - generated
    if not generated:
        return f"all {given:,} cases pass" if given > 1 else "the case passes"
    inputs = counted(generated, "generated input")
    if given:
        return f"{counted(given, 'case')} and {inputs} all pass"
    return f"{inputs} pass" if generated > 1 else f"{inputs} passes"
