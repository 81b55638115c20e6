"""Learns which statement printed each byte, from one run of a marked copy."""

from __future__ import annotations

from collections.abc import Iterable

from harness.copies.copier import Copier
from harness.copies.marks import MARKERS, marked, pieces_of
from harness.errors import JudgeError
from harness.model.case import Case, read_start
from harness.model.outcome import Trial
from harness.model.printing import Piece, Printing
from harness.run.grader import KEPT_BYTES
from harness.run.program import AS_ON_DREDD, Program
from harness.run.system import pause, scratch
from harness.text import common_length

MAX_MARKED_BYTES = 16 << 20
MIN_SECONDS, SLACK = 2, 10  # The marks make a copy slower than the program.
MAX_CHOICES = 64
EXPERIMENT_SECONDS = 20

Choice = dict[int, bool]  # For each statement so far, it says whether its output is kept.


class MarkedCopy:
    def __init__(self, copy: Program, statements: int) -> None:
        self.copy, self.statements = copy, statements

    def printing(self, failed: Trial, cases: Iterable[Case]) -> Printing | None:
        """None unless the copy, without its marks, prints exactly what the program printed."""
        seconds = MIN_SECONDS + SLACK * failed.run.own_seconds
        pieces = self._run(failed.outcome.case, seconds) if failed.is_whole else None
        if not pieces or b"".join(piece.text for piece in pieces) != failed.printed:
            return None
        pieces = _with_plain_line_ends(pieces)
        printed, expected = b"".join(piece.text for piece in pieces), _plain(failed.expected)
        same = common_length(printed, expected)
        printing = Printing(pieces, self.statements > 1, None, same == len(printed))
        needless = self._needless(_choices({}, pieces, expected), cases, seconds)
        return printing._replace(first_wrong=printing.writer_of(same), needless=needless)

    def _needless(
        self, choices: list[Choice], cases: Iterable[Case], seconds: float
    ) -> tuple[int, ...]:
        """The other cases are run only while leaving some statements out still mends them all."""
        deadline = pause.now() + EXPERIMENT_SECONDS + seconds
        for case in cases:
            is_affordable = pause.now() < deadline and case.expected.stat().st_size < KEPT_BYTES
            pieces = self._run(case, seconds) if choices and is_affordable else None
            if pieces is None:
                return ()
            pieces, expected = _with_plain_line_ends(pieces), _plain(read_start(case.expected))
            extended = (new for old in choices for new in _choices(old, pieces, expected))
            choices = list(extended)[:MAX_CHOICES]
        # To silence the whole program is no repair.
        useful = (choice for choice in choices if any(choice.values()))
        left_out = ([line for line, is_kept in each.items() if not is_kept] for each in useful)
        fewest: list[int] = min(left_out, key=len, default=[])
        return tuple(sorted(fewest))

    def _run(self, case: Case, seconds: float) -> list[Piece] | None:
        limits = self.copy.limits._replace(
            seconds=2 * seconds + self.copy.limits.seconds,
            own_seconds=seconds,
            output_bytes=MAX_MARKED_BYTES,
        )
        with scratch.capture_file() as output:
            try:
                if not self.copy.build().succeeded:
                    return None
            except JudgeError:
                return None
            run = self.copy.run(case.input, output, limits, AS_ON_DREDD)
            if run.exit_code or run.stop or run.overflowed:
                return None
            return pieces_of(scratch.read_at(output, 0, MAX_MARKED_BYTES))


def start_marked_copy(program: Program, case: Trial, *, is_confined: bool) -> MarkedCopy | None:
    """It is built in the background. A pasted function prints nothing that counts.

    Raises NoCopiesError if a copy would help, but may not run.
    """
    has_a_wrong_output = case.outcome.difference and case.printed
    if not has_a_wrong_output or program.source.wrap or program.language.name not in MARKERS:
        return None
    copier = Copier(program, is_confined=is_confined)
    text, statements = marked(program.source.text, program.language.name)
    if not statements:
        return None
    copy = copier.copy(text)
    copy.start_build()
    return MarkedCopy(copy, statements)


def _choices(known: Choice, pieces: list[Piece], expected: bytes) -> list[Choice]:
    """Every way to go on from `known` with which the pieces that are kept make up the answer."""
    ways = [(known, 0)]  # Each has a choice, and how much of the answer it has matched.
    for line, text in pieces:
        going_on = []
        for choice, matched in ways:
            is_kept = choice.get(line) if line else True
            if is_kept is not False and expected.startswith(text, matched):
                going_on.append((_with(choice, line, True), matched + len(text)))
            if not is_kept:
                going_on.append((_with(choice, line, False), matched))
        ways = going_on[:MAX_CHOICES]
    return [choice for choice, matched in ways if matched == len(expected)]


def _with(choice: Choice, line: int | None, is_kept: bool) -> Choice:
    return {**choice, line: is_kept} if line and line not in choice else choice


def _with_plain_line_ends(pieces: list[Piece]) -> list[Piece]:
    return [Piece(line, _plain(text)) for line, text in pieces]


def _plain(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
