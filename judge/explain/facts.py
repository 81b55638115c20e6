"""The facts about a failure. They are worked out once, and every hint is a function of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from explain.outputs import Diagnostic, Printing
from explain.rerunner import Knowledge
from harness.model.case import Case
from harness.model.findings import ComparedLine, Record, Where
from harness.model.hint import Hint, Strength
from harness.model.results import RecordedRun
from harness.model.source import Source


class SanitizerRun(NamedTuple):
    """What a run of the sanitizer build showed."""

    diagnostic: Diagnostic | None = None
    passed: bool = False
    lines_sampled: tuple[int, ...] = ()  # It was at these, in a run that did not end.


class WrongLine(NamedTuple):
    """The first wrong line of an output. After a crash, it is the one past the end."""

    before: int = 0  # This many lines come before it.
    filled_before: int = 0  # This many of those are not blank.


class FailingRecord(NamedTuple):
    lines: Record
    lines_before: int  # This many lines that are not blank answer the earlier records.
    lines_cut: int  # By itself, it lacks this many earlier lines of the input.
    in_place: RecordedRun  # This is a run on the input up to the record's end.
    alone: RecordedRun | None
    fails_alone: bool  # By itself, it gives just what it gave in its place.
    is_right_alone: bool
    extra_lines: int  # It prints its whole answer, and then this many more lines.


class Facts(NamedTuple):
    source: Source | None  # A saved output has none.
    problem: Knowledge
    case: RecordedRun  # This is the smallest case that fails.
    smallest: RecordedRun  # This is that case, shrunk if possible. It is what the report explains.
    deciding: RecordedRun  # This is the first failure with the verdict that counts.
    cases: tuple[RecordedRun, ...]  # These cases are kept in memory, the failing one first.
    passed: Mapping[Case, bool | None]  # A case that was not run has None.
    compiler_warnings: str
    crash: Diagnostic | None  # This is what the runtime reported for `smallest`,
    deciding_crash: Diagnostic | None  # and this for `deciding`.
    # The investigations in features.py fill in the rest.
    is_minimal: bool = False  # Every smaller input was tried.
    wrong: WrongLine = WrongLine()
    first_unequal: tuple[int, ComparedLine] | None = None  # It may differ only in form.
    bad_byte: tuple[int, int] | None = None  # On this line of output, this byte is not UTF-8.
    variation: str = ""  # It says how a second run of the same input differed.
    sanitizer: SanitizerRun = SanitizerRun()
    record: FailingRecord | None = None
    printing: Printing | None = None
    where: Where | None = None
    generated: tuple[Case, ...] = ()  # These were not run yet, but a fix must pass them too.

    @property
    def is_shrunk(self) -> bool:
        """Whether the case was made smaller, or is the smallest input already."""
        return self.is_minimal or self.smallest is not self.case

    @property
    def has_one_failing_case(self) -> bool:
        """An edit is then at most a guess."""
        return sum(not has_passed for has_passed in self.passed.values()) == 1

    @property
    def diagnostic(self) -> Diagnostic | None:
        """A sanitizer's report comes first, since a crash may only be a later symptom."""
        return self.sanitizer.diagnostic or self.crash


def tested(hint: Hint, fixed: Iterable[bytes]) -> Hint:
    """The hint, as a guess unless its change fixes two different inputs. One may be chance."""
    return hint if len(set(fixed)) > 1 else hint.at_most(Strength.GUESS)
