"""What the knowledge of the knight's two problems shares."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar

from explain.model.failure import Growth
from harness.text import quoted_input

Item = TypeVar("Item")


def without_a_part(items: list[Item]) -> Iterator[list[Item]]:
    """Shorter lists: without a half, then without a quarter, and so on.

    Later parts are dropped first, so that the earliest failure stays.
    """
    size = len(items) // 2
    while size:
        for start in reversed(range(0, len(items), size)):
            yield items[:start] + items[start + size :]
        size //= 2


def timing_sentence(growth: Growth | None, digits_a_step: int, min_factor: float) -> str:
    """The sentence, if each digit multiplies the time by `min_factor` or more."""
    factor = growth.factor ** (1 / digits_a_step) if growth else 0
    if not growth or factor < min_factor:
        return ""
    about = "at least" if growth.is_lower_bound else "about"
    times = f"{factor:.1f}" if factor < 5 else f"{factor:.0f}"
    return (
        f"It is right as far as it was timed, up to {quoted_input(growth.last_right.input)}, but "
        f"each digit makes it take {about} {times} times as long."
    )
