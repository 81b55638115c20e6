"""The protocol through which a problem plugs in."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

from harness.model.case import Case
from harness.model.source import Source


class Problem(Protocol):
    """What only a problem knows. Each default is right for one that knows nothing."""

    name: str
    title: str
    has_users_reference: bool = False

    def cases(self, scratch: Path) -> list[Case]:
        return []

    def reads(self, data: bytes) -> bool:
        """Whether an input has this problem's form."""
        return False

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        """The right output in pieces, since it can be endless, or None if it is not known."""
        return None

    def runnable(self, source: Source) -> Source:
        """The source as a whole program."""
        return source
