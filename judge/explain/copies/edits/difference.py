"""How to turn what was printed into the answer, near the first place where they differ."""

import difflib
import re
from itertools import accumulate

from harness.text import common_length

WINDOW = 300
PIECE = r"(?s)\d+|."


class TextDiff:
    def __init__(self, printed: str, expected: str) -> None:
        start = printed.rfind("\n", 0, max(0, common_length(printed, expected) - 1)) + 1
        self.printed = printed[start : start + WINDOW]
        self.expected = expected[start : start + WINDOW]
        self.missing_digit = _last_digit(self.expected, self.printed)
        self.extra_digit = _last_digit(self.printed, self.expected)
        self._added: dict[int, str] = {}
        self._removed: set[int] = set()
        old, new = re.findall(PIECE, self.printed), re.findall(PIECE, self.expected)
        offsets = [0, *accumulate(map(len, old))]
        matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
        for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            if change != "equal":
                added = "".join(new[new_start:new_end])
                # A number is computed, so it is never pasted into a string.
                self._added[offsets[old_start]] = re.sub(r"-?\d[\d.]*", "", added)
                self._removed.update(range(offsets[old_start], offsets[old_end]))

    def mended(self, start: int, end: int, at_start: bool, at_end: bool) -> str:
        """A part of what was printed, with the changes in it and perhaps those at its ends."""
        text = ""
        for at in range(start, end):
            if at > start or at_start:
                text += self._added.get(at, "")
            if at not in self._removed:
                text += self.printed[at]
        if at_end:
            text += self._added.get(end, "")
        return text


def _last_digit(output: str, other: str) -> str:
    """The last digit of the first number that the other output lacks."""
    lacking = (word for word in output.split() if word.isdigit() and word not in other.split())
    return next(lacking, "")[-1:]
