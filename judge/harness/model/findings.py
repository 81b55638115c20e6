"""What a check finds, for the reports to present."""

from __future__ import annotations

from typing import NamedTuple

from harness.explain.excerpt import Row
from harness.model.verdicts import Verdict
from harness.run.grader import Outcome


class Excerpt(NamedTuple):
    first_line: int  # the number of the first row
    line: int  # the number of the row that earns the verdict
    place: str  # where that is among the pairs; empty for another challenge
    rows: list[Row]


class Smallest(NamedTuple):
    input: str
    expected: str  # the start of it, as with `actual`
    actual: str
    outcome: Outcome
    is_minimal: bool  # false if the search was cut short


class Explanation(NamedTuple):
    hints: list[str]
    excerpt: Excerpt | None = None
    compiler_message: str = ""
    error_tail: str = ""
    smallest: Smallest | None = None


class Findings(NamedTuple):
    verdict: Verdict
    explanation: Explanation
    outcomes: list[Outcome]  # none if the program never ran
    not_run: list[str]  # the names of the other cases

    @property
    def seconds(self) -> float:
        """The limit applies to each run, so the slowest is the one that matters."""
        return max((outcome.run.seconds for outcome in self.outcomes), default=0)
