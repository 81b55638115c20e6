"""Learns which statement printed each byte, and the steps on the way, from a traced copy."""

from __future__ import annotations

import re

from explain.copies.copier import Copier, NoCopiesError, mismatch
from explain.copies.trace import traced
from explain.copies.trace.traced import Trace
from explain.evidence.needless import needless_statements
from explain.evidence.trials import Trials
from explain.model.outputs import plain_line_ends
from explain.model.printing import Piece, Printing
from harness.model.case import Case
from harness.model.options import Options
from harness.model.outcome import Trial
from harness.model.verdict import EXECUTION_ERROR, WRONG_ANSWER
from harness.run.confinement import refusal
from harness.text import common_length

MIN_SECONDS, SLACK = 2, 10  # A traced copy is slower than the program.
MIN_STEPS_SECONDS = 5
# A compiled program that works for longer than this has taken millions of steps.
MAX_WATCHED_SECONDS = 0.03
OUTPUT_STATEMENT = r"(?:print|(?<!in)put|write)\w*!?\s*\(|cout\s*<<|console\.log"


class NoStepsError(Exception):
    """There are no steps. The text says why, and can follow the word "since"."""


class TracedCopy:
    def __init__(self, copier: Copier, case: Trial, crash_line: int | None) -> None:
        self.copier, self.watched = copier, None
        self.why_unwatched = "it works for too long to be watched"
        wants_steps = case.outcome.verdict in (WRONG_ANSWER, EXECUTION_ERROR)
        if copier.original.language.name == "Python":
            self.watched = traced.marked_copy(copier)
        elif wants_steps and case.run.cpu_seconds < MAX_WATCHED_SECONDS:
            self.watched = traced.watched_copy(copier, crash_line)
            self.why_unwatched = "a copy that logs them needs g++, and a source that it can build"
        self.copy = self.watched or traced.marked_copy(copier)
        if self.watched or not case.has_crashed:
            self.copy.start_build()

    def steps(self, run: Trial) -> Trace:
        """The trace of a run, if the copy ends as the program did. Raises NoStepsError if not."""
        if not run.is_whole:
            raise NoStepsError("the case is too large")
        seconds = MIN_STEPS_SECONDS + SLACK * run.run.own_seconds
        trace = self.watched and traced.trace(
            self.watched, run.outcome.case, seconds, logs_steps=True
        )
        if not trace:
            raise NoStepsError(self.why_unwatched)
        if trace.run.stop:
            raise NoStepsError("it works for too long to be watched")
        if not (trace.run.exit_code if run.has_crashed else _is_faithful(trace, run)):
            raise NoStepsError("a copy that logs them does not do what your program did")
        return trace._replace(pieces=_plain_pieces(trace))

    def printing(
        self, failed: Trial, cases: list[Case], generated: tuple[Case, ...]
    ) -> Printing | None:
        """Who printed what, if the copy prints exactly what the program printed.

        Raises NoCopiesError if the copy failed because it is confined.
        """
        seconds = MIN_SECONDS + SLACK * failed.run.own_seconds
        trace = (
            self._faithful_trace(failed, seconds)
            if failed.is_whole and failed.outcome.difference
            else None
        )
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
            has_several_statements=len(statements) > 1 or len({x.line for x in pieces}) > 1,
            first_wrong=_first_wrong(pieces, same),
            is_cut_short=same == len(printed),
            needless=needless_statements(pieces, expected, cases, generated, pieces_for),
        )

    def _faithful_trace(self, failed: Trial, seconds: float) -> Trace | None:
        case = failed.outcome.case
        trace = traced.trace(self.copy, case, seconds, logs_steps=False)
        if self.watched and self.watched.is_native and not _is_faithful(trace, failed):
            self.copy = traced.marked_copy(self.copier)
            trace = traced.trace(self.copy, case, seconds, logs_steps=False)
        if _is_faithful(trace, failed):
            return trace
        if trace and refusal(trace.run):
            raise NoCopiesError(mismatch(trace.run))
        return None


def start_traced_copy(
    trials: Trials, case: Trial, crash_line: int | None, options: Options
) -> TracedCopy | None:
    """The copy, for a wrong output or a crash's line.

    Raises NoCopiesError if a copy would help, but may not run.
    """
    program = trials.program
    if not program or not trials.may_run or program.language not in traced.LANGUAGES:
        return None
    if not case.outcome.difference and not (crash_line and program.language in traced.WITH_STEPS):
        return None
    return TracedCopy(Copier(program, is_confined=options.confines), case, crash_line)


def _is_whole(trace: Trace) -> bool:
    return not (trace.run.exit_code or trace.run.stop or trace.run.overflowed)


def _is_faithful(trace: Trace | None, failed: Trial) -> bool:
    if not trace or not _is_whole(trace):
        return False
    return b"".join(piece.text for piece in trace.pieces) == failed.printed


def _plain_pieces(trace: Trace) -> list[Piece]:
    return [piece._replace(text=plain_line_ends(piece.text)) for piece in trace.pieces]


def _first_wrong(pieces: list[Piece], offset: int) -> int | None:
    """The statement that wrote the byte at an offset, or else the one that wrote last."""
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
