"""An expected line and an actual one, with nothing left invisible."""

import re

from harness.model.findings import ComparedLine
from harness.text import common_length, escape, shortened

COLUMN = 32
WHOLE_LINE = 100  # A line up to this long is shown whole, under the other if need be.
LEAD_IN = 8  # A long line shows this many characters before the difference.
END = "(end of output)"
WITHOUT_TEXT = {"": END, "\n": "(blank line)"}
SPACE = "\N{MIDDLE DOT}"


def shown(both: ComparedLine, width: int = COLUMN) -> tuple[str, str]:
    """The two cells, which look different whenever the lines are."""
    differs = both.expected != both.actual
    same = common_length(both.expected, both.actual) if differs else 0
    spelling = _Spelling(both, same)
    shared = spelling.of(both.expected[:same])
    is_long = len(shared) + max(len(both.expected), len(both.actual)) - same > width + 1
    if both.starts_midway or (is_long and len(shared) > (width + LEAD_IN) // 2):
        shared = "..." + shared[-LEAD_IN:]

    def cell(line: str) -> str:
        if not both.starts_midway and line in WITHOUT_TEXT:
            return WITHOUT_TEXT[line]
        text = shared + spelling.of(line[same : same + width + 1].removesuffix("\n"))
        if len(text) > width:
            return shortened(text, width)
        return text if line.endswith("\n") or not differs else f"{text} (no newline)"

    return cell(both.expected), cell(both.actual)


class _Spelling:
    """How much must be spelt out, so that the difference between two lines can be seen."""

    def __init__(self, both: ComparedLine, same: int) -> None:
        lines = both.expected, both.actual
        self.differs = both.expected != both.actual
        first_unequal = "".join(line[same : same + 1] for line in lines)
        # Letters of different alphabets can look alike.
        self.is_ascii_only = self.differs and not first_unequal.isascii()
        has_odd_spaces = any(re.search(r"^ | $|  ", line) for line in lines)
        self.shows_spaces = self.differs and (" " in first_unequal or has_odd_spaces)

    def of(self, text: str) -> str:
        return "".join(map(self._visible, text))

    def _visible(self, character: str) -> str:
        if character == " " and self.shows_spaces:
            return SPACE
        if character == "\\" and self.differs:
            return "\\\\"
        is_plain = character.isascii() or not (self.is_ascii_only or character == SPACE)
        return character if is_plain and character.isprintable() else escape(character)
