"""Learns which statement printed each byte, and the steps on the way, from a traced copy."""

from __future__ import annotations

import re

from harness.copies.copier import Copier, NoCopiesError, mismatch
from harness.copies.trace import traced
from harness.copies.trace.traced import Trace
from harness.evidence.needless import needless_statements
from harness.model.case import Case
from harness.model.outcome import Trial
from harness.model.printing import Piece, Printing
from harness.model.verdict import WRONG_ANSWER
from harness.run.program import Program
from harness.text import common_length, plain_line_ends

MIN_SECONDS, SLACK = 2, 10  # A traced copy is slower than the program.
# A compiled program that works for longer than this has taken millions of steps.
MAX_WATCHED_SECONDS = 0.03
OUTPUT_STATEMENT = r"(?:print|(?<!in)put|write)\w*!?\s*\(|cout\s*<<|console\.log"


class TracedCopy:
    def __init__(self, copier: Copier, case: Trial) -> None:
        """It is built in the background."""
        self.copier = copier
        self.wants_steps = case.outcome.verdict == WRONG_ANSWER
        is_watched = self.wants_steps and case.run.cpu_seconds < MAX_WATCHED_SECONDS
        self.watched = traced.watched_copy(copier) if is_watched else None
        self.copy = self.watched or traced.marked_copy(copier)
        self.copy.start_build()

    def printing(
        self, failed: Trial, cases: list[Case], generated: tuple[Case, ...]
    ) -> Printing | None:
        """None unless the copy, without its marks, prints exactly what the program printed.

        Raises NoCopiesError if the copy failed because it is confined.
        """
        seconds = MIN_SECONDS + SLACK * failed.run.own_seconds
        trace = self._faithful_trace(failed, seconds) if failed.is_whole else None
        if not trace:
            return None

        def pieces_for(case: Case) -> list[Piece] | None:
            other = traced.trace(self.copy, case, seconds, logs_steps=False)
            return _plain_pieces(other) if other and _is_whole(other) else None

        pieces, expected = _plain_pieces(trace), plain_line_ends(failed.expected)
        printed = plain_line_ends(failed.printed)
        same = common_length(printed, expected)
        statements = re.findall(OUTPUT_STATEMENT, self.copier.original.source.text)
        return Printing(
            pieces=pieces,
            events=trace.events,
            has_several_statements=len(statements) > 1 or len({x.line for x in pieces}) > 1,
            first_wrong=_first_wrong(pieces, same),
            is_cut_short=same == len(printed),
            needless=needless_statements(pieces, expected, cases, generated, pieces_for),
        )

    def _faithful_trace(self, failed: Trial, seconds: float) -> Trace | None:
        case = failed.outcome.case
        trace = traced.trace(self.copy, case, seconds, logs_steps=self.wants_steps)
        if self.watched and not _is_faithful(trace, failed):
            self.copy = traced.marked_copy(self.copier)
            trace = traced.trace(self.copy, case, seconds, logs_steps=False)
        if _is_faithful(trace, failed):
            return trace
        if trace and trace.run.was_refused:
            raise NoCopiesError(mismatch(trace.run))
        return None


def start_traced_copy(program: Program, case: Trial, *, is_confined: bool) -> TracedCopy | None:
    """There is none without a wrong output. A pasted function prints nothing that counts.

    Raises NoCopiesError if a copy would help, but may not run.
    """
    can_be_traced = program.language.name in traced.LANGUAGES and not program.source.wrap
    if not case.outcome.difference or not can_be_traced:
        return None
    return TracedCopy(Copier(program, is_confined=is_confined), case)


def _is_whole(trace: Trace) -> bool:
    return not (trace.run.exit_code or trace.run.stop or trace.run.overflowed)


def _is_faithful(trace: Trace | None, failed: Trial) -> bool:
    if not trace or not _is_whole(trace):
        return False
    return b"".join(piece.text for piece in trace.pieces) == failed.printed


def _plain_pieces(trace: Trace) -> list[Piece]:
    return [piece._replace(text=plain_line_ends(piece.text)) for piece in trace.pieces]


def _first_wrong(pieces: list[Piece], offset: int) -> int | None:
    """Past the end of the output, it is the statement that wrote last."""
    before = Piece(None, b"\n")
    for piece in pieces:
        if offset < len(piece.text):
            # The statement that only ends a line is not why that line is too short.
            only_ends_the_line = not offset and piece.text.startswith(b"\n")
            if only_ends_the_line and before.line != piece.line and before.text[-1:] != b"\n":
                return None
            return piece.line
        offset -= len(piece.text)
        before = piece
    return before.line
