"""All that is known about a failed check, for the finders to read."""

from __future__ import annotations

from collections.abc import Mapping
from typing import BinaryIO, NamedTuple

from explain.model.printing import Printing
from explain.model.steps import FailingRecord, WrongLine
from harness.model.case import Case
from harness.model.findings import Steps
from harness.model.outcome import Trial
from harness.model.source import Source
from harness.run.program import Program

JAVA_FINDS_NO_MAIN = (b"Could not find or load main class", b"please define the main method as")


class Fault(NamedTuple):
    """What a runtime or a compiler reported."""

    kind: str
    words: str  # These are a beginner's words for it.
    message: str  # These are the runtime's own words.
    line: int | None
    start: int = 0  # The runtime's report begins at this offset of standard error.


class CheckedRun(NamedTuple):
    """What a second run showed, in which the program stops at a fault and says where."""

    fault: Fault | None = None
    passed: bool = False
    lines_sampled: tuple[int, ...] = ()  # It was at these, in a run that did not end.


class Growth(NamedTuple):
    """How a slow program's time grows along a series of inputs."""

    factor: float  # Each input takes this many times as long as the one before.
    is_lower_bound: bool
    last_right: Trial


class MoreCases(NamedTuple):
    """Generated cases that change no verdict. Every claim about a failure is tried on them."""

    tried: tuple[Trial, ...] = ()
    untried: tuple[Case, ...] = ()  # The program itself has not been run on these.
    seconds: float = 0  # It took this long to get them.


class Failure(NamedTuple):
    smallest: Trial  # This is the failure that is shown and explained.
    output: BinaryIO  # It holds all that the program printed there.
    case: Trial  # The smallest failure was shrunk from this case, and may be the same.
    deciding: Trial  # This case decides the verdict.
    is_minimal: bool = False  # Every smaller input was tried.
    program: Program | None = None  # A saved output has none.
    passed: Mapping[Case, bool | None] = {}  # A case that was not run has None.
    more: MoreCases = MoreCases()
    variation: str = ""  # It says what changed when the same input was run again.
    crash: Fault | None = None
    deciding_crash: Fault | None = None
    checked: CheckedRun = CheckedRun()
    growth: Growth | None = None
    printing: Printing | None = None
    wrong: WrongLine = WrongLine()
    record: FailingRecord | None = None
    steps: Steps | None = None
    why_no_copies: str = ""  # Not even the traced copy could run, for this reason.

    @property
    def source(self) -> Source | None:
        return self.program.source if self.program else None

    @property
    def is_shrunk(self) -> bool:
        """Whether the case was made smaller, or is the smallest input already."""
        return self.is_minimal or self.smallest is not self.case

    @property
    def never_starts(self) -> bool:
        run = self.smallest.run
        if not run.started or (self.crash and self.crash.kind == "syntax"):
            return True
        return any(words in run.errors for words in JAVA_FINDS_NO_MAIN)

    @property
    def has_only_extra_output(self) -> bool:
        return bool(self.printing and self.printing.needless)
