"""Colour, and the block in which the course's client prints a verdict."""

from __future__ import annotations

import os
import sys

from harness.model.verdict import SUCCESS
from harness.text import printable

BOLD, RED, GREEN = "1", "31", "32"


def painted(text: str, colour: str) -> str:
    wanted = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    return f"\x1b[{colour}m{text}\x1b[0m" if wanted and os.environ.get("TERM") != "dumb" else text


def coloured(result: str, width: int = 0) -> str:
    return painted(printable(result).ljust(width), GREEN if result == SUCCESS.result else RED)


def result_block(result: str, seconds: float, score: float, value: float) -> str:
    rows = {
        "Result": coloured(result),
        "Time": f"{seconds:.2f}",
        "Score": f"{score:.2f} / {value:.2f}",
    }
    return "\n".join(f"{label:>8} {text}" for label, text in rows.items())
