"""What the user chose, and how a check tells the user what it is doing."""

from __future__ import annotations

from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple, Protocol

from harness.model.findings import Findings, Heading
from harness.model.results import GradedRun


class Options(NamedTuple):
    sources: list[str]  # There are none if the judge is to find the program.
    problem: str | None
    fixtures: Path | None
    reference: str | None
    generator: str | None
    seconds: float | None
    memory_bytes: int | None
    explains: bool
    uses_sandbox: bool
    is_quick: bool  # It runs the cases again and the sanitizer build, but nothing else.
    shows_all_steps: bool
    has_rows: bool  # Each source gets one row, which must explain its verdict.

    @property
    def has_several_submissions(self) -> bool:
        return len(self.sources) > 1


class Observer(Protocol):
    def waiting_for(self, what: str) -> AbstractContextManager[None]:
        """Shows a wait. The block must not print."""

    def note(self, text: str) -> None: ...

    def announce(self, heading: Heading) -> None: ...

    def show_cases(self, graded_runs: list[GradedRun]) -> None: ...

    def keep(self, findings: Findings) -> None:
        """Keeps the findings so far, to show them if the user interrupts the check."""
