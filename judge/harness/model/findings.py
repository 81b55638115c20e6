"""What a check finds, for the reports to present."""

from __future__ import annotations

from typing import NamedTuple

from harness.model.case import NAMINGS
from harness.model.hint import Hint, Quote
from harness.model.results import GradedRun, RecordedRun, StressTest, Verdict


class ComparedLine(NamedTuple):
    """A line of both outputs. Each side keeps its line end, and is empty past its output's end."""

    expected: str
    actual: str
    starts_midway: bool = False


class Excerpt(NamedTuple):
    first_line: int  # This is the number of the first line shown.
    line: int  # This is the number of the line that earns the verdict.
    place: str  # It says where that is in the problem's terms, if there are any.
    compared: list[ComparedLine]
    writers: tuple[list[int], ...] = ()  # For each line shown, these lines of source printed it.
    # The failing record prints this many lines too many. The next expected line is not its own.
    extra_lines: int = 0

    @property
    def wrong(self) -> ComparedLine:
        return self.compared[self.line - self.first_line]


class ShownRun(NamedTuple):
    """A failed run, as a report shows it."""

    recorded: RecordedRun
    excerpt: Excerpt | None
    last_printed: str  # It is empty after a normal end.
    may_have_lost_output: bool  # A crash may have discarded what was not flushed.
    own_errors: str  # This is standard error, without a traceback that a hint tells.


class Step(NamedTuple):
    line: int
    values: tuple[str, ...]


class Steps(NamedTuple):
    text: list[str]  # These lines show them, or say why there are none.
    shown: list[Step]
    under: str = ""  # They are only a few values, which stand under the hint of this kind.
    are_all: bool = False  # The user has asked for every step.


class Record(NamedTuple):
    """The lines of input, counted from 1, that belong to the wrong answer."""

    first: int
    last: int


class Where(NamedTuple):
    case: ShownRun  # This is the smallest case that fails.
    smallest: ShownRun | None = None  # This is that case, shrunk.
    is_minimal: bool = False  # Every smaller input was tried.
    needs_no_input: bool = False  # It fails before it starts.
    record: Record | None = None
    printed_at: int | None = None  # This statement wrote the first wrong byte.
    is_cut_short: bool = False  # No byte is wrong but some are missing, so it only wrote last.
    has_several_statements: bool = False
    statement: Quote | None = None
    has_wrong_form: bool = False  # The wrong line has the right values, written otherwise.


class ToolNote(NamedTuple):
    """A note that the compiler or interpreter here is not dredd's."""

    text: str
    is_a_doubt: bool  # Something in this very program suggests that dredd's verdict differs.


class Heading(NamedTuple):
    """What is checked, and against what."""

    source: str  # This is its path.
    title: str  # This is its name, or its path if the user did not name it.
    problem_name: str = ""
    problem: str = ""
    cases: str = ""
    notes: tuple[str, ...] = ()
    unused: str = ""  # It counts and names the files that no case uses.
    uses_cases_beside: bool = False  # A student may have supplied these.
    has_only_users_cases: bool = False
    is_assumed: bool = False  # Nothing but the lack of a sample has chosen the problem.

    @property
    def all_notes(self) -> tuple[str, ...]:
        if not self.unused:
            return self.notes
        return (*self.notes, f"{self.unused}. A case is {NAMINGS}.")


class Reason(NamedTuple):
    """Why there is no verdict."""

    kind: str  # This is a stable name, listed in docs/reference.md.
    sentence: str


class Findings(NamedTuple):
    verdict: Verdict
    status: int
    graded_runs: list[GradedRun]  # There are none if the program never ran.
    not_run: list[str]  # These are the names of the other cases.
    hints: list[Hint]
    hint_with_the_line: Hint | None = None  # Its line is the one to look at first.
    where: Where | None = None
    steps: Steps | None = None
    remark: str = ""  # It says that no cause was found, if none was.
    compiler_message: str = ""  # It starts at the first error, or else holds the warnings.
    reason: Reason | None = None
    tool_note: ToolNote | None = None
    generated: StressTest | None = None
    unanswered: tuple[RecordedRun, ...] = ()  # These runs had no expected output.

    @property
    def seconds(self) -> float:
        """The slowest run's time, since the limit applies to each run."""
        return max((graded.run.seconds for graded in self.graded_runs), default=0)

    @property
    def source_line(self) -> int | None:
        return self.hint_with_the_line.line if self.hint_with_the_line else None

    @property
    def source_line_is_guess(self) -> bool:
        return bool(self.hint_with_the_line and self.hint_with_the_line.is_guess)

    @property
    def printed_at(self) -> int | None:
        return self.where.printed_at if self.where else None
