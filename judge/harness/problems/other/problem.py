"""Its cases are the user's, and so are its answers, if the user has a reference solution."""

from __future__ import annotations

from collections.abc import Iterable

from harness.model.problem import Problem
from harness.run.helper import Helper
from harness.text import quoted_input


class OtherChallenge(Problem):
    name = "other"
    title = "another challenge"

    def __init__(self, reference: Helper | None = None) -> None:
        self.reference = reference
        self.has_users_reference = reference is not None
        self._last: tuple[bytes, bytes] | None = None  # a failed case is asked about again

    def reads(self, data: bytes) -> bool:
        return self.reference is not None

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        if not self.reference:
            return None
        if not self._last or self._last[0] != data:
            self._last = data, self.reference.output(data, quoted_input(data))
        return [self._last[1]]
