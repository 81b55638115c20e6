"""dredd's verdicts, and the results of running a program.

Each of these types holds the one before it:

    Run          one process: how it ended, and what it used
    GradedRun    a run on a case, with its verdict
    RecordedRun  a graded run with its input, expected output and actual output in memory
    Results      all the runs of one check
"""

from __future__ import annotations

import enum
import re
from typing import BinaryIO, NamedTuple

from harness.model.case import Case

HUGE_BYTES = 512 << 20
WAIT_SECONDS = 0.2
OUT_OF_MEMORY = (
    r"(OutOf)?MemoryError|std::bad_alloc|memory allocation of|(heap|runtime:) out of mem"
)


class Verdict(NamedTuple):
    result: str
    score: int


COMPILATION_ERROR = Verdict("Compilation Error", 1)
TIME_LIMIT_EXCEEDED = Verdict("Time Limit Exceeded", 4)
EXECUTION_ERROR = Verdict("Execution Error", 2)
WRONG_ANSWER = Verdict("Wrong Answer", 3)
OUTPUT_FORMAT_ERROR = Verdict("Output Format Error", 5)
SUCCESS = Verdict("Success", 6)
NO_VERDICT = Verdict("No verdict", 0)

# Of the verdicts that a run can get, the first that applies is given.
ORDER = (
    NO_VERDICT,
    TIME_LIMIT_EXCEEDED,
    EXECUTION_ERROR,
    WRONG_ANSWER,
    OUTPUT_FORMAT_ERROR,
    SUCCESS,
)


def unknown_language(file_name: str) -> Verdict:
    return Verdict(f"Unable to determine language for {file_name}", 1)


class Stop(enum.Enum):
    """The limit at which the judge ended a program."""

    TIME = enum.auto()
    MEMORY = enum.auto()
    DISK = enum.auto()


class Run(NamedTuple):
    exit_code: int = 0  # After a signal, it is minus that signal's number.
    stop: Stop | None = None
    started: bool = True
    overflowed: bool = False  # It printed more than was kept.
    seconds: float = 0  # This leaves out the time spent waiting for a processor.
    cpu_seconds: float = 0
    peak_bytes: int = 0
    peak_is_bound: bool = False
    input_offset: int | None = None  # It had read this far. It is None if nothing ran.
    has_read: bool = False  # It has read some input, perhaps by opening /dev/stdin.
    errors: bytes = b""  # This is the end of standard error.
    crash_message: str = ""  # This is the message with which its runtime stopped, if it crashed.
    files: tuple[tuple[str, bytes], ...] = ()  # It wrote these. Each has its name and its start.

    @property
    def busy_seconds(self) -> float:
        """Processor time, or elapsed time if it slept. A short wait is put down to the machine."""
        return max(self.cpu_seconds, self.seconds - (0 if self.stop else WAIT_SECONDS))

    @property
    def is_runaway(self) -> bool:
        """Whether running it again would take too much time or memory."""
        is_huge = self.peak_bytes > HUGE_BYTES or re.search(OUT_OF_MEMORY, self.crash_message)
        return bool(self.stop or (self.exit_code and is_huge))


class Difference(NamedTuple):
    verdict: Verdict
    start: int  # The bytes are equal up to this offset, which starts a line.
    first_line: int  # Counted from there, this is the first line that differs at all.
    line: int  # Counted from there, this is the first line that earns the verdict.


class GradedRun(NamedTuple):
    case: Case
    verdict: Verdict
    run: Run
    difference: Difference | None = None


class RecordedRun(NamedTuple):
    """A graded run, with its texts in memory."""

    graded: GradedRun
    input: bytes
    expected: bytes
    printed: bytes
    is_whole: bool  # If not, one of the three is only its start.

    @property
    def run(self) -> Run:
        return self.graded.run

    @property
    def size(self) -> int:
        return len(self.input) + len(self.expected)

    @property
    def passed(self) -> bool:
        return self.graded.verdict == SUCCESS

    @property
    def is_nearly_right(self) -> bool:
        return self.graded.verdict in (SUCCESS, OUTPUT_FORMAT_ERROR)

    @property
    def has_crashed(self) -> bool:
        return bool(self.run.exit_code and not self.run.stop)

    @property
    def ended_normally(self) -> bool:
        return not self.run.exit_code and not self.run.stop


class FailingCases(NamedTuple):
    case: RecordedRun  # This is the smallest case that fails.
    output: BinaryIO  # It holds all that the program printed there.
    deciding: RecordedRun  # This is the first failure with the verdict that counts.


class StressTest(NamedTuple):
    """How far a generator's seeds were tried."""

    summary: str
    seeds: int
    inputs: int  # This many of the seeds gave different inputs.
    unchecked: list[GradedRun]  # These ended normally, but there was no answer to compare with.
    inputs_run: int
    notes: tuple[str, ...] = ()

    @property
    def slowest(self) -> GradedRun | None:
        return max(self.unchecked, key=lambda graded: graded.run.seconds, default=None)


class Results(NamedTuple):
    graded_runs: list[GradedRun]
    not_run: list[Case]
    failed: FailingCases | None = None
    kept: tuple[RecordedRun, ...] = ()  # The first cases are kept in memory, as evidence.
    variation: str = ""  # If a case passed and then failed when it was run again, this says so.
    generated: StressTest | None = None
    unanswered: tuple[RecordedRun, ...] = ()  # These are the first runs on inputs with no answer.

    @property
    def all_failures(self) -> list[RecordedRun]:
        """Every failed run. It is empty unless all of them are kept."""
        failures = [recorded for recorded in self.kept if not recorded.passed]
        count = sum(graded.verdict != SUCCESS for graded in self.graded_runs)
        return failures if len(failures) == count else []
