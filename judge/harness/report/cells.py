"""An expected line and an actual one, with nothing left invisible."""

from __future__ import annotations

import re

from harness.model.findings import LinePair
from harness.text import common_length, escape

COLUMN = 32
WHOLE_LINE = 100  # a line up to this long is shown whole, under the other if need be
LEAD_IN = 8  # characters shown before the difference in a long line
END = "(end of output)"
SPACE = "\N{MIDDLE DOT}"


def shown(row: LinePair, width: int = COLUMN) -> tuple[str, str]:
    """The two cells, which look different whenever the lines are."""
    differs = row.expected != row.actual
    same = common_length(row.expected, row.actual) if differs else 0
    # Letters of different alphabets can look alike.
    ascii_only = (
        differs and not (row.expected[same : same + 1] + row.actual[same : same + 1]).isascii()
    )

    spaces_matter = differs and any(
        line[same : same + 1] == " " or re.search(r"^ | $|  ", line)
        for line in (row.expected, row.actual)
    )

    def visible(character: str) -> str:
        if character == " " and spaces_matter:
            return SPACE
        if character == "\\" and differs:
            return "\\\\"
        plain = character.isascii() or not (ascii_only or character == SPACE)
        return character if plain and character.isprintable() else escape(character)

    shared = "".join(map(visible, row.expected[:same]))
    is_long = len(shared) + max(len(row.expected), len(row.actual)) - same > width + 1
    if row.starts_midway or (is_long and len(shared) > (width + LEAD_IN) // 2):
        shared = "..." + shared[-LEAD_IN:]

    def cell(line: str) -> str:
        if not row.starts_midway and line in ("", "\n"):
            return "(blank line)" if line else END
        text = shared + "".join(map(visible, line[same : same + width + 1].removesuffix("\n")))
        if len(text) > width:
            return text[: width - 3] + "..."
        return text if line.endswith("\n") or not differs else f"{text} (no newline)"

    return cell(row.expected), cell(row.actual)
