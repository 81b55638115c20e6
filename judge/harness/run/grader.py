"""Gives one run, or one saved output, its verdict."""

from __future__ import annotations

from typing import BinaryIO

from harness.dredd.compare import compare
from harness.encoding import utf8_blocks
from harness.errors import JudgeError
from harness.model.case import MAX_HELD_INPUT, Case, read_start
from harness.model.results import (
    EXECUTION_ERROR,
    NO_VERDICT,
    SUCCESS,
    TIME_LIMIT_EXCEEDED,
    GradedRun,
    RecordedRun,
    Run,
    Stop,
)
from harness.run.program import AS_ON_DREDD, MakeRun, Program, Setup
from harness.run.system import environment, scratch
from harness.run.system.scratch import size_of
from harness.run.system.watch import Limits

SPARE_OUTPUT_BYTES = 32 << 20
KEPT_BYTES = 1 << 20


def run_case(
    program: Program,
    case: Case,
    output: BinaryIO,
    limits: Limits,
    setup: Setup = AS_ON_DREDD,
    make_run: MakeRun = Program.run,
) -> GradedRun:
    """Runs and grades one case. `output` is an empty capture_file, which receives the output."""
    limits = limits._replace(output_bytes=_max_output(case))
    run = make_run(program, case.input, output, limits, setup)
    if run.stop:
        graded = GradedRun(case, TIME_LIMIT_EXCEEDED if run.stop is Stop.TIME else NO_VERDICT, run)
    elif run.exit_code:
        graded = GradedRun(case, EXECUTION_ERROR, run)
    elif case.has_answer:
        graded = _compared(case, output, run)
    else:  # Nothing was seen to be wrong.
        graded = GradedRun(case, SUCCESS, run)
    if graded.verdict != SUCCESS:
        _require_fair_run(run, output)
    return graded


def try_case(
    program: Program,
    case: Case,
    limits: Limits,
    setup: Setup = AS_ON_DREDD,
    make_run: MakeRun = Program.run,
) -> RecordedRun | None:
    """Like run_case, but gives None instead of an error, so an extra run cannot stop a check."""
    with scratch.capture_file() as output:
        try:
            return as_recorded(run_case(program, case, output, limits, setup, make_run), output)
        except JudgeError:
            return None


def grade_saved(saved: BinaryIO, case: Case, output: BinaryIO) -> GradedRun:
    max_bytes = _max_output(case)
    # Buffered, since a raw write to a full disk can fall short in silence.
    with open(output.fileno(), "wb", closefd=False) as copy:
        for block in utf8_blocks(saved):
            copy.write(block)
            if copy.tell() > max_bytes:
                break
    return _compared(case, output, Run(overflowed=size_of(output) > max_bytes))


def as_recorded(graded: GradedRun, output: BinaryIO) -> RecordedRun:
    data = read_start(graded.case.input)
    expected = read_start(graded.case.expected, KEPT_BYTES)
    printed = scratch.read_at(output, 0, KEPT_BYTES)
    is_whole = len(data) <= MAX_HELD_INPUT and max(len(expected), len(printed)) < KEPT_BYTES
    return RecordedRun(graded, data, expected, printed, is_whole)


def _require_fair_run(run: Run, output: BinaryIO) -> None:
    if flag := not run.stop and environment.cap_behind(run.exit_code, size_of(output)):
        raise JudgeError(
            f"the program failed under this shell's `ulimit {flag}`, which dredd does not have "
            "and the judge cannot lift: start a shell without it"
        )
    scratch.require_room()


def _max_output(case: Case) -> int:
    """The bytes to keep: enough for the answer with CRLF, or a space after every character."""
    return 2 * case.expected.stat().st_size + SPARE_OUTPUT_BYTES


def _compared(case: Case, output: BinaryIO, run: Run) -> GradedRun:
    with case.expected.open("rb", buffering=0) as expected:
        difference = compare(expected, output, cut=run.overflowed)
    return GradedRun(case, difference.verdict if difference else SUCCESS, run, difference)
