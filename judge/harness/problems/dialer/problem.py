"""The Knight's Dialer, as a Problem."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from harness.model.case import Case
from harness.model.problem import Problem
from harness.paths import CASE_FOLDERS, EXAMPLE
from harness.problems.dialer import reference
from harness.problems.dialer.pairs import has_pair_form, parse_pairs


class Dialer(Problem):
    name = "dialer"
    title = "the Knight's Dialer"

    def cases(self, scratch: Path) -> list[Case]:
        """The cases: the course's example first, and then from small to large."""
        inputs = [path for folder in CASE_FOLDERS for path in sorted(folder.glob("*/input.txt"))]
        cases = [Case(path.parent.name, path, path.with_name("output.txt")) for path in inputs]
        cases = [case for case in cases if case.expected.is_file()]  # A user may have added one.
        return sorted(cases, key=lambda c: (c.input.parent != EXAMPLE, c.expected.stat().st_size))

    def reads(self, data: bytes) -> bool:
        return has_pair_form(data)

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        pairs = parse_pairs(data)
        return reference.output(pairs) if pairs or not data else None
