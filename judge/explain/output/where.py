"""Prepares the failing input and its wrong line, and tells whether only its form is wrong."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import BinaryIO, TextIO

from explain.facts import Facts, WrongLine
from explain.languages import support_for
from explain.outputs import Printing, differs_only_in_blank_lines, not_blank, pieces_by_line
from explain.rerunner import Knowledge, Rerunner
from harness.dredd.compare import CONTEXT_LINES, lines_before, text_from
from harness.encoding import first_bad_byte
from harness.languages.languages import code_of
from harness.model.findings import ComparedLine, Excerpt, Record, ShownRun, Where
from harness.model.results import Difference, RecordedRun
from harness.model.source import Source
from harness.run.system import scratch
from harness.text import decode

SHOWN_BYTES = 8 << 10
PIECE = 4096  # A line can be endless, so it is read in pieces.
NUMBER, WORD = r"-?\d+(?:\.\d+)?", r"[^\W\d]+"


def find_the_wrong_line(case_output: BinaryIO, facts: Facts, _rerunner: Rerunner) -> Facts:
    failed, difference = facts.smallest, facts.smallest.graded.difference
    lines = failed.printed.splitlines(keepends=True)
    if not difference:
        return facts._replace(wrong=WrongLine(len(lines), len(not_blank(failed.printed))))
    with _output_of_the_smallest(facts, case_output) as output:
        equal_lines = lines_before(output, difference.start)
        with failed.graded.case.expected.open("rb", buffering=0) as expected:
            (both,) = _read_compared(expected, output, difference.start, difference.first_line, 1)
        bad_byte = None
        if (offset := first_bad_byte(output, difference.start)) is not None:
            bad_byte = lines_before(output, offset) + 1, scratch.read_at(output, offset, 1)[0]
    before = equal_lines + difference.line
    return facts._replace(
        wrong=WrongLine(before, len(not_blank(b"".join(lines[:before])))),
        first_unequal=(1 + equal_lines + difference.first_line, both),
        bad_byte=bad_byte,
    )


@contextlib.contextmanager
def _output_of_the_smallest(facts: Facts, case_output: BinaryIO) -> Iterator[BinaryIO]:
    """A file with all that was printed. Only a case's own output can be too large for memory."""
    if facts.smallest is facts.case:
        yield case_output
    else:
        with scratch.capture_file() as output:
            output.write(facts.smallest.printed)
            yield output


def describe_the_place(case_output: BinaryIO, facts: Facts, rerunner: Rerunner) -> Facts:
    printing = facts.printing or Printing([])
    # Where results vary, a smaller input may have failed only by chance.
    is_shrunk = facts.is_shrunk and not facts.variation
    case = _shown(facts.case, case_output, None if is_shrunk else printing, rerunner)
    smallest = None
    if is_shrunk:
        with _output_of_the_smallest(facts, case_output) as output:
            smallest = _shown(facts.smallest, output, printing, rerunner)
    elif case.excerpt and facts.record and _record(facts):
        case = case._replace(excerpt=case.excerpt._replace(extra_lines=facts.record.extra_lines))
    quotes = facts.source.quotes(printing.first_wrong) if facts.source else ()
    excerpt = (smallest or case).excerpt
    where = Where(
        case=case,
        smallest=smallest,
        # A user's reference shows only which lines can go.
        is_minimal=is_shrunk and facts.is_minimal and not rerunner.problem.has_users_reference,
        needs_no_input=bool(facts.crash and facts.crash.kind == "syntax"),
        record=_record(facts),
        printed_at=printing.first_wrong,
        is_cut_short=printing.is_cut_short,
        has_several_statements=printing.has_several_statements,
        statement=next(iter(quotes), None),
        has_wrong_form=bool(excerpt and has_wrong_form(excerpt.wrong)),
    )
    return facts._replace(where=where)


def _record(facts: Facts) -> Record | None:
    """The record within the user's case. A missing blank line between two belongs to neither."""
    if not facts.record or facts.is_shrunk or differs_only_in_blank_lines(facts.smallest):
        return None
    return facts.record.lines


def _may_have_lost_output(recorded: RecordedRun, rerunner: Rerunner) -> bool:
    """Whether a signal ended a program that then does not write its buffer."""
    program = rerunner.program
    if not program or not support_for(program.language).loses_output_on_a_signal:
        return False
    is_killed = recorded.run.exit_code < 0 and not recorded.run.stop
    return is_killed and bool(re.search(r"printf|put|\\n", code_of(program.source)))


def _shown(
    recorded: RecordedRun, output: BinaryIO, printing: Printing | None, rerunner: Rerunner
) -> ShownRun:
    errors, difference = decode(recorded.run.errors), recorded.graded.difference
    crash = rerunner.crash_of(recorded)
    if crash and crash.line:  # A hint tells the traceback.
        errors = errors[: crash.start]
    problem = rerunner.problem
    return ShownRun(
        recorded,
        _excerpt_of(recorded, difference, output, problem, printing) if difference else None,
        "" if recorded.ended_normally else decode(scratch.tail_of(output, SHOWN_BYTES)),
        _may_have_lost_output(recorded, rerunner),
        errors[-SHOWN_BYTES:],
    )


def _excerpt_of(
    failed: RecordedRun,
    difference: Difference,
    output: BinaryIO,
    problem: Knowledge,
    printing: Printing | None,
) -> Excerpt:
    before = min(CONTEXT_LINES, difference.line)
    line = 1 + lines_before(output, difference.start) + difference.line
    with failed.graded.case.expected.open("rb", buffering=0) as expected:
        skip, count = difference.line - before, before + 1 + CONTEXT_LINES
        compared = _read_compared(expected, output, difference.start, skip, count)
    writers = _writers(printing, line - before, len(compared))
    return Excerpt(line - before, line, problem.place(failed.input, line), compared, writers)


def _writers(printing: Printing | None, first: int, count: int) -> tuple[list[int], ...]:
    """For each line, the statements that printed it, if the source has several."""
    if not printing or not printing.has_several_statements:
        return ()
    writers: list[list[int]] = [[] for _ in range(count)]
    for lines, pieces in zip(writers, pieces_by_line(printing.pieces)[first - 1 :]):
        lines += dict.fromkeys(piece.line for piece in pieces if piece.line)
    return tuple(writers)


def _read_compared(
    expected: BinaryIO, actual: BinaryIO, start: int, skip: int, max_lines: int
) -> list[ComparedLine]:
    """The lines of both outputs, from `skip` lines past the offset `start`. One may end sooner."""
    compared: list[ComparedLine] = []
    with text_from(expected, start) as left, text_from(actual, start) as right:
        for stream in (left, right):
            for _ in range(skip):
                _skip_rest(stream, stream.readline(PIECE))
        while len(compared) < max_lines and any((both := _read_both(left, right))[:2]):
            compared.append(both)
    return compared


def _read_both(expected: TextIO, actual: TextIO) -> ComparedLine:
    both = ComparedLine(expected.readline(PIECE), actual.readline(PIECE))
    while both.expected == both.actual and _goes_on(both.expected):
        both = ComparedLine(expected.readline(PIECE), actual.readline(PIECE), starts_midway=True)
    more = (_skip_rest(expected, both.expected), _skip_rest(actual, both.actual))
    return ComparedLine(both.expected + more[0], both.actual + more[1], both.starts_midway)


def _goes_on(piece: str) -> bool:
    return len(piece) == PIECE and not piece.endswith("\n")


def _skip_rest(stream: TextIO, piece: str) -> str:
    """Moves to the next line, and returns the piece that follows `piece` in this one."""
    following = piece = stream.readline(PIECE) if _goes_on(piece) else ""
    while _goes_on(piece):
        piece = stream.readline(PIECE)
    return following


def has_wrong_form(both: ComparedLine) -> bool:
    """Whether a line has the right numbers and words, with other punctuation or no label."""
    numbers, words, actual = _numbers(both.expected), _words(both.expected), both.actual
    if numbers != _numbers(actual):
        return False
    if not numbers:
        return bool(words) and _words(actual) == words
    return _words(actual) in (words, [])


def is_about_wording(failed: RecordedRun, wrong: int, source: Source) -> bool:
    """Whether the first wrong line differs only in its spacing, its form or its fixed words."""
    if not failed.is_whole:
        return False
    if failed.printed.split() == failed.expected.split():
        return True
    expected, actual = (_line(output, wrong) for output in (failed.expected, failed.printed))
    if not actual.strip() or _numbers(expected) != _numbers(actual):
        return False
    if has_wrong_form(ComparedLine(expected, actual)):
        return len(expected) != len(actual)  # In a line of a grid, the punctuation is the value.
    in_source, in_input = set(_words(code_of(source))), set(_words(decode(failed.input)))
    lacks_a_word = not set(_words(expected)) <= in_source | in_input
    prints_own_words = bool(_words(actual)) and set(_words(actual)) <= in_source - in_input
    return lacks_a_word and prints_own_words


def _line(output: bytes, index: int) -> str:
    return decode(b"".join(output.splitlines()[index : index + 1]))


def _numbers(text: str) -> list[Decimal]:
    return list(map(Decimal, re.findall(NUMBER, text)))


def _words(text: str) -> list[str]:
    return re.findall(WORD, text.lower())
