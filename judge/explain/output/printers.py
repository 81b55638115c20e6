"""Learns which statement printed each byte, from an instrumented build that marks its output.

A mark is the byte 0x1e, a line's number, perhaps a comma and the number of entries in a log so far,
and the byte 0x1f. The output after it comes from that line, or for line 0 from an unknown one.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from explain.budget import Budget, instrumented_seconds
from explain.builds.rebuilder import Rebuilder
from explain.facts import Facts
from explain.languages import support_for
from explain.output.marks import Wrap, c_call, cpp_stream, java_call, marks, rust_macro, wrapped
from explain.outputs import Piece, Printing, plain_line_ends, without_addresses
from explain.rerunner import Rerunner
from harness.errors import OutOfTimeError
from harness.languages.languages import code_of
from harness.model.case import Case
from harness.model.results import RecordedRun, Run
from harness.model.source import Source
from harness.run.program import AS_ON_DREDD, Program, Setup
from harness.run.system import scratch
from harness.text import common_length

RUNTIME = Path(__file__).with_name("runtime")
MARKER = Path(__file__).with_name("marker.py")
MARK = rb"\x1e(\d+)(?:,(\d+))?\x1f"
MAX_OUTPUT_BYTES, STOPPED_OUTPUT_BYTES = 16 << 20, 64 << 10
OUTPUT_STATEMENT = r"(?:print|(?<!in)put|write)\w*!?\s*\(|cout\s*<<|console\.log"


class MarkedRun(NamedTuple):
    run: Run
    pieces: list[Piece]  # Their line ends are all plain newlines.

    @property
    def is_whole(self) -> bool:
        return not (self.run.exit_code or self.run.stop or self.run.overflowed)

    def repeats(self, recorded: RecordedRun) -> bool:
        """Whether it printed just what the program did. Only then is it believed."""
        printed = b"".join(piece.text for piece in self.pieces)
        plain = plain_line_ends(recorded.printed)
        return self.is_whole and without_addresses(printed) == without_addresses(plain)


class Printers:
    def __init__(self) -> None:
        self.instrumented: Program | None = None

    def start_build(self, facts: Facts, rerunner: Rerunner) -> Facts:
        """Starts the instrumented build in the background, while the case is shrunk."""
        program = rerunner.program
        if not program or not is_whole_program(program) or self.instrumented:
            return facts
        marker = support_for(program.language).marker
        if marker and rerunner.may_run and facts.case.graded.difference:
            rebuilder = Rebuilder(rerunner)
            text = rebuilder.original.source.text.removeprefix("\ufeff")
            self.instrumented = INSTRUMENTERS[marker](rebuilder, text)
            self.instrumented.start_build()
        return facts

    def find(self, facts: Facts, rerunner: Rerunner) -> Facts:
        self.start_build(facts, rerunner)
        failed = facts.smallest
        if not self.instrumented or not facts.source or facts.variation or not failed.is_whole:
            return facts
        marked = marked_run(self.instrumented, failed.graded.case, failed.run, rerunner.budget)
        if not marked or not marked.repeats(failed):
            return facts
        return facts._replace(printing=_printing(failed, marked.pieces, facts.source))

    def pieces_for(self, case: Case, facts: Facts, rerunner: Rerunner) -> list[Piece] | None:
        marked = self.instrumented and marked_run(
            self.instrumented, case, facts.smallest.run, rerunner.budget
        )
        return marked.pieces if marked and marked.is_whole else None


def _printing(failed: RecordedRun, pieces: list[Piece], source: Source) -> Printing:
    printed = plain_line_ends(failed.printed)
    same = common_length(printed, plain_line_ends(failed.expected))
    statements = re.findall(OUTPUT_STATEMENT, code_of(source))
    return Printing(
        pieces=pieces,
        has_several_statements=len(statements) > 1 or len({x.line for x in pieces}) > 1,
        first_wrong=_first_wrong(pieces, same),
        is_cut_short=same == len(printed),
    )


def marked_run(
    instrumented: Program, case: Case, plain: Run, budget: Budget, setup: Setup = AS_ON_DREDD
) -> MarkedRun | None:
    """A run of an instrumented build, or None if that does not compile or there is no time."""
    if not budget.build(instrumented) or not budget.has_time(0 if plain.stop else plain.seconds):
        return None
    limits = instrumented.limits._replace(
        seconds=instrumented_seconds(plain), output_bytes=MAX_OUTPUT_BYTES
    )
    with scratch.capture_file() as output:
        try:
            run = budget.run(instrumented, case.input, output, limits, setup)
        except OutOfTimeError:
            return None
        size = STOPPED_OUTPUT_BYTES if run.stop else MAX_OUTPUT_BYTES
        return MarkedRun(run, pieces_of(scratch.read_at(output, 0, size)))


def under_a_driver(rebuilder: Rebuilder, driver: Path) -> Program:
    """An unedited Python program, which a script of the judge's runs."""
    language = rebuilder.original.language._replace(driver=str(driver))
    return rebuilder.program(rebuilder.original.source._replace(language=language))


def is_whole_program(program: Program) -> bool:
    """A pasted function is printed by the judge's own code, so it gets no marks or trace."""
    return not program.source.language


def _marked_python(rebuilder: Rebuilder, _text: str) -> Program:
    return under_a_driver(rebuilder, MARKER)


def _marked_c(rebuilder: Rebuilder, text: str) -> Program:
    marked = wrapped(text, c_marks(text, rebuilder.original))
    return rebuilder.with_text(f"{c_prelude(text, rebuilder.original)}#line 1\n{marked}")


def _marked_java(rebuilder: Rebuilder, text: str) -> Program:
    return rebuilder.with_text(wrapped(text, marks(text, [java_call])) + _runtime("marks.java"))


def _marked_javascript(rebuilder: Rebuilder, text: str) -> Program:
    return rebuilder.with_text(
        _after_first_lines(text, "knightMarkOutput();") + _runtime("marks.js")
    )


def _marked_rust(rebuilder: Rebuilder, text: str) -> Program:
    marked = wrapped(text, marks(text, [rust_macro]))
    return rebuilder.with_text(_after_first_lines(marked, _runtime("marks.rs").replace("\n", " ")))


INSTRUMENTERS = {
    "python": _marked_python,
    "c": _marked_c,
    "java": _marked_java,
    "javascript": _marked_javascript,
    "rust": _marked_rust,
}


def c_marks(text: str, original: Program) -> list[Wrap]:
    has_streams = support_for(original.language).has_streams
    return marks(text, [c_call, cpp_stream] if has_streams else [c_call])


def c_prelude(text: str, original: Program) -> str:
    names_a_stream = re.search(r"\b(?:cout|ostream|cin)\b", text)
    has_streams = support_for(original.language).has_streams and names_a_stream
    return ("#define KNIGHT_HAS_STREAMS\n" if has_streams else "") + _runtime("marks.h")


def _after_first_lines(text: str, inserted: str) -> str:
    """Inserts text after what must stay first, such as `#!` and `"use strict"`."""
    first = re.match(r"""(?:\s*(?:#!.*\n|//.*\n|["']use strict["'];))*""", text)
    start = first.end() if first else 0
    return text[:start] + inserted + text[start:]


def _runtime(name: str) -> str:
    return (RUNTIME / name).read_text(encoding="utf-8")


def pieces_of(output: bytes) -> list[Piece]:
    """The output without its marks."""
    first, *rest = re.split(MARK, output)
    pieces = [Piece(None, plain_line_ends(first))] if first else []
    entries = 0
    for mark, count, text in zip(rest[::3], rest[1::3], rest[2::3]):
        line, entries = int(mark) or None, int(count or entries)
        if text:
            pieces.append(Piece(line, plain_line_ends(text), entries))
    return pieces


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
