"""The failure, as every feature gets it. A feature gives it back with what it has learnt."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import BinaryIO, NamedTuple

from explain.outputs import Fault, not_blank
from explain.trials import Trials
from harness.dredd.compare import lines_before
from harness.model.case import Case
from harness.model.findings import Record, Steps, Where
from harness.model.hint import Hint, Strength
from harness.model.options import Options
from harness.model.outcome import Difference, Failed, Stop, Trial
from harness.model.source import Source
from harness.run.program import Program

NO_COPIES = "no-copies"
JAVA_FINDS_NO_MAIN = (b"Could not find or load main class", b"please define the main method as")


class NoCopiesError(Exception):
    """No copy may run. The text says why, and can follow the word "since"."""


class CheckedRun(NamedTuple):
    """What a second run showed, in which the program stops at a fault and says where."""

    fault: Fault | None = None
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
    in_place: Trial  # This is a run on the input up to the record's end.
    alone: Trial | None
    fails_alone: bool  # By itself, it gives just what it gave in its place.
    is_right_alone: bool


class Failure(NamedTuple):
    smallest: Trial  # This is the failure that is shown and explained.
    output: BinaryIO  # It holds all that the program printed there.
    found: Failed  # This is the failure as the check found it.
    trials: Trials
    options: Options
    passed: Mapping[Case, bool | None]  # A case that was not run has None.
    hints: tuple[Hint, ...]  # The harness's own come first.
    # The features fill in the rest.
    generated: tuple[Case, ...] = ()  # Every claim is tried on these too. The program was not.
    is_minimal: bool = False  # Every smaller input was tried.
    checked: CheckedRun = CheckedRun()
    record: FailingRecord | None = None
    where: Where | None = None
    steps: Steps | None = None

    @property
    def case(self) -> Trial:
        """The case from which the smallest failure was shrunk. The two may be the same."""
        return self.found.case

    @property
    def program(self) -> Program | None:
        """A saved output has none."""
        return self.trials.program

    @property
    def source(self) -> Source | None:
        return self.program.source if self.program else None

    @property
    def crash(self) -> Fault | None:
        return self.trials.crash_of(self.smallest)

    @property
    def wrong(self) -> WrongLine:
        lines = self.smallest.printed.splitlines(keepends=True)
        difference = self.smallest.outcome.difference
        index = wrong_line(difference, self.output) - 1 if difference else len(lines)
        return WrongLine(index, len(not_blank(b"".join(lines[:index]))))

    @property
    def is_shrunk(self) -> bool:
        """Whether the case was made smaller, or is the smallest input already."""
        return self.is_minimal or self.smallest is not self.case

    @property
    def is_the_only_one(self) -> bool:
        """Whether every other case has passed. An edit is then at most a guess."""
        return sum(not has_passed for has_passed in self.passed.values()) == 1

    @property
    def has_no_copies(self) -> bool:
        return self.has(NO_COPIES)

    @property
    def varies(self) -> bool:
        return self.has(Strength.VARIES)

    @property
    def can_be_probed(self) -> bool:
        """Whether another run can show anything: not if results vary, or it never starts."""
        run = self.smallest.run
        if run.stop in (Stop.MEMORY, Stop.DISK) and not run.has_read:  # Any run takes as much.
            return False
        if self.varies or not run.started or (self.crash and self.crash.kind == "syntax"):
            return False
        return not any(words in run.errors for words in JAVA_FINDS_NO_MAIN)

    @property
    def is_unexplained(self) -> bool:
        """Whether it is worth more runs, since no experiment has found the answer."""
        return self.can_be_probed and not self.has(Strength.EXPERIMENT)

    def has(self, label: Strength | str) -> bool:
        """Whether a hint of this strength or kind has been found."""
        return any(label in (hint.strength, hint.kind) for hint in self.hints)

    def with_hints(self, strength: Strength, hints: Iterable[Hint]) -> Failure:
        return self._replace(hints=(*self.hints, *(hint.at_most(strength) for hint in hints)))


Feature = Callable[[Failure], Failure]


def tested(hint: Hint, mended: Iterable[bytes]) -> Hint:
    """The hint, as a guess unless its change mends two different inputs. One may be chance."""
    return hint if len(set(mended)) > 1 else hint.at_most(Strength.GUESS)


def wrong_line(difference: Difference, output: BinaryIO) -> int:
    """The line that earns the verdict, counted from 1."""
    return 1 + lines_before(output, difference.start) + difference.line
