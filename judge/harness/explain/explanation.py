"""Gathers all that is said about a failed case."""

from __future__ import annotations

from typing import BinaryIO, NamedTuple

from harness.dredd.compare import CONTEXT_LINES, Difference, lines_before, text_from
from harness.explain import exits as endings
from harness.explain import formats, traps
from harness.explain.excerpt import Row, read_rows
from harness.explain.tally import tally_hint
from harness.model import verdicts
from harness.model.findings import Excerpt, Explanation
from harness.problems.dialer.diagnosis import Diagnosis
from harness.run.grader import Outcome
from harness.run.process import size_of
from harness.run.program import Program
from harness.text import decode


class Failure(NamedTuple):
    outcome: Outcome
    output: BinaryIO
    program: Program | None  # None for a saved output
    others: list[tuple[Outcome, bytes]]  # the other cases, with the start of each output


def explain(failure: Failure) -> Explanation:
    outcome, output, program, others = failure
    knights = Diagnosis.of(outcome, output, program, others)
    smallest = knights.smallest_failure() if knights else None
    if outcome.difference:
        return _wrong_output(failure, outcome.difference, knights)._replace(smallest=smallest)
    assert program, "a saved output always has a difference"
    if outcome.verdict == verdicts.EXECUTION_ERROR:
        hints = [*endings.crash_hints(outcome, output), *traps.build_hints(program, None)]
    else:
        hints = list(endings.timeout_hints(outcome, output, program.timeout))
    hints += knights.ending_hints() if knights else []
    return Explanation(hints, error_tail=decode(outcome.run.error_tail), smallest=smallest)


def _wrong_output(
    failure: Failure, difference: Difference, knights: Diagnosis | None
) -> Explanation:
    output, start = failure.output, difference.start
    with failure.outcome.case.expected.open("rb", buffering=0) as expected:

        def rows(skip: int, most: int) -> list[Row]:
            with text_from(expected, start) as due, text_from(output, start) as got:
                return read_rows(due, got, skip, most)

        first = 1 + (
            knights.layout.lines_before(start) if knights else lines_before(expected, start)
        )
        of_bytes = list(formats.byte_hints(expected, output, start))
        row = rows(difference.first_line, 1)[0]
        hints = [*of_bytes, *formats.format_hints(row, first + difference.first_line)]
        if difference.verdict == verdicts.WRONG_ANSWER and size_of(output):
            of_numbers, is_complete = knights.output_hints() if knights else ([], False)
            hints += of_numbers
            if not (is_complete and (of_numbers or of_bytes)):
                with text_from(expected, start) as due, text_from(output, start) as got:
                    hints.append(tally_hint(due, got, of_numbers=knights is not None))
        before, line = min(CONTEXT_LINES, difference.line), first + difference.line
        around = rows(difference.line - before, before + 1 + CONTEXT_LINES)
    place = knights.layout.place_of(line) if knights else ""
    # With nothing on standard output, the answer or the reason is often on standard error.
    error_tail = "" if size_of(output) else decode(failure.outcome.run.error_tail)
    return Explanation(hints, Excerpt(line - before, line, place, around), error_tail=error_tail)
