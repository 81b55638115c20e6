"""Gives each case its verdict, and the cases together theirs."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import BinaryIO, NamedTuple

from harness.cli.cases import Case
from harness.dredd.compare import Difference, compare
from harness.encoding import utf8_blocks
from harness.model import verdicts
from harness.model.verdicts import Verdict
from harness.run import process
from harness.run.process import Limits, Run
from harness.run.program import Program

SPARE_OUTPUT_BYTES = 32 << 20


class Outcome(NamedTuple):
    case: Case
    verdict: Verdict
    run: Run
    difference: Difference | None


def run_case(program: Program, case: Case, output: BinaryIO, seconds: float) -> Outcome:
    """`output` is an empty capture_file, and afterwards holds what the program printed."""
    run = program.run(case.input, output, Limits(seconds, _most_output(case)))
    if run.timed_out:
        return Outcome(case, verdicts.TIME_LIMIT_EXCEEDED, run, None)
    if run.exit_code:
        return Outcome(case, verdicts.EXECUTION_ERROR, run, None)
    return _compared(case, output, run)


def grade_saved(saved: BinaryIO, case: Case, output: BinaryIO) -> Outcome:
    most = _most_output(case)
    for block in utf8_blocks(saved):
        output.write(block)
        if process.size_of(output) > most:
            return _compared(case, output, Run(overflowed=True))
    return _compared(case, output, Run())


def deciding(outcomes: Iterable[Outcome]) -> Outcome:
    """The first of the cases whose verdict comes first in dredd's order."""
    return min(outcomes, key=lambda outcome: verdicts.ORDER.index(outcome.verdict))


def status(outcome: Outcome) -> int:
    """dredd's `status`. It reads 128 + N as a shell's report of signal N, so 128 gives 0."""
    code = outcome.run.exit_code
    if outcome.verdict != verdicts.EXECUTION_ERROR:
        return verdicts.exit_code(outcome.verdict.result)
    return code - 128 if code >= 128 else -code


def start_of(output: BinaryIO, most: int) -> bytes:
    return os.pread(output.fileno(), min(most, process.size_of(output)), 0)


def _most_output(case: Case) -> int:
    """Enough for the answer with CRLF, or with a space after every character."""
    return 2 * case.expected.stat().st_size + SPARE_OUTPUT_BYTES


def _compared(case: Case, output: BinaryIO, run: Run) -> Outcome:
    with case.expected.open("rb", buffering=0) as expected:
        difference = compare(expected, output, cut=run.overflowed)
    return Outcome(case, difference.verdict if difference else verdicts.SUCCESS, run, difference)
