"""Colour, wrapping, and the block in which the course's client prints a verdict."""

import os
import sys
import textwrap

from harness.model.results import SUCCESS
from harness.text import printable

WIDTH = 80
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


def wrapped(text: str, lead: str) -> str:
    # A span in backticks stays on one line, to be read and pasted whole.
    parts = printable(text).split("`")
    parts[1::2] = [part.replace(" ", "\0") for part in parts[1::2]]
    indent = "    " if lead else ""
    wrapper = textwrap.TextWrapper(
        WIDTH, lead, indent, break_on_hyphens=False, break_long_words=False
    )
    return wrapper.fill("`".join(parts)).replace("\0", " ")
