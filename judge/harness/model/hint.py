"""One thing that a report says about a program."""

from typing import NamedTuple


class Hint(NamedTuple):
    kind: str  # a stable name, listed in docs/hints.md
    sentence: str
    detail: tuple[str, ...] = ()  # lines to show under it as they are
