"""Hints for a run that crashed or never ended, which apply to any challenge."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from typing import BinaryIO

from harness.dredd.compare import compare, first_unequal_byte
from harness.run.grader import Outcome
from harness.run.process import size_of
from harness.text import counted

MEANINGS = {
    signal.SIGSEGV: "a bad memory access, or recursion too deep",
    signal.SIGBUS: "a bad memory access",
    signal.SIGABRT: "an uncaught exception, a failed assertion or abort()",
    signal.SIGFPE: "such as a division by zero",
    signal.SIGKILL: "which is often for using too much memory",
}
# What Python, Ruby, OCaml and Java's Scanner raise on a read past the end.
READ_PAST_END = re.compile(rb"EOFError|End_of_file|NoSuchElementException.*\n.*Scanner")


def crash_hints(outcome: Outcome, output: BinaryIO) -> Iterator[str]:
    run = outcome.run
    if run.exit_code > 0:
        yield f"It ended with exit code {run.exit_code}, and dredd takes only 0."
    else:
        yield f"It was killed by {_signal_name(-run.exit_code)}."
    with outcome.case.expected.open("rb", buffering=0) as expected:
        if size_of(expected) and not run.overflowed and not compare(expected, output):
            yield "Its output for this case is right, so the fault comes after the last answer."
    if READ_PAST_END.search(run.error_tail):
        yield "It reads past the end of its input. Stop the read loop at end of file."


def timeout_hints(outcome: Outcome, output: BinaryIO, limit: float) -> Iterator[str]:
    yield f"It was still running at the limit of {limit:g} s."
    if outcome.run.overflowed:
        due = counted(outcome.case.expected.stat().st_size, "byte")
        yield f"It had printed over {size_of(output) >> 20:,} MiB, where the answer has {due}."
    with outcome.case.expected.open("rb", buffering=0) as expected:
        right_bytes = first_unequal_byte(expected, output)
        if size_of(output) and right_bytes is None:
            yield "It had printed the whole answer, but did not exit."
        elif size_of(output) and right_bytes == size_of(output):
            percent = 100 * right_bytes // size_of(expected)
            yield f"It had printed {percent}% of the answer, all of it right."


def _signal_name(number: int) -> str:
    try:
        known = signal.Signals(number)
    except ValueError:
        return f"signal {number}"
    return f"{known.name} ({MEANINGS[known]})" if known in MEANINGS else known.name
