"""The parts of a report that show expected beside actual, with nothing left invisible."""

import re

from harness.model.findings import ComparedLine, Excerpt
from harness.report.style import RED, painted
from harness.text import common_length, escape, first_few, shortened

MAX_WRITERS = 3
COLUMN = 32
WHOLE_LINE = 100  # A line up to this long is shown whole, under the other if need be.
LEAD_IN = 8  # A long line shows this many characters before the difference.
END = "(end of output)"
NO_MORE = "\n\n"  # No line is this, so it can stand for the end of one record's answer.
WITHOUT_TEXT = {"": END, "\n": "(blank line)", NO_MORE: "(no more for this input)"}
SPACE = "\N{MIDDLE DOT}"


def excerpt_table(excerpt: Excerpt, context: int) -> list[str]:
    """The wrong line, with this many lines on each side."""
    excerpt = _cropped(excerpt, context)
    both = excerpt.wrong
    is_short = max(map(len, shown(both, 2 * WHOLE_LINE))) <= WHOLE_LINE and not both.starts_midway
    is_too_wide = is_short and shown(both) != shown(both, 2 * WHOLE_LINE)
    lines = _one_above_the_other(both) if is_too_wide else _numbered(excerpt)
    if any(SPACE in line for line in lines):
        lines.append(f"    ({SPACE} is a space)")
    return lines


def _cropped(excerpt: Excerpt, context: int) -> Excerpt:
    wrong, compared = excerpt.line - excerpt.first_line, excerpt.compared
    if excerpt.extra_lines:
        extra = compared[wrong : wrong + excerpt.extra_lines]
        compared = compared[:wrong] + [line._replace(expected=NO_MORE) for line in extra]
    rows = slice(max(0, wrong - context), wrong + context + 1)
    return excerpt._replace(
        first_line=excerpt.first_line + rows.start,
        compared=compared[rows],
        writers=excerpt.writers[rows],
    )


def printf_command(data: bytes) -> str:
    """A shell command that prints just these bytes."""
    named = {b"\n": b"\\n", b"\r": b"\\r", b"\t": b"\\t", b"\\": b"\\\\", b"%": b"%%"}
    escaped = re.sub(rb"[^ -~]|['\\%]", lambda at: named.get(at[0], b"\\%03o" % at[0][0]), data)
    command = "printf --" if data.startswith(b"-") else "printf"
    return f"{command} '{escaped.decode()}'"


def _numbered(excerpt: Excerpt) -> list[str]:
    header, *rows = _side_by_side([shown(both, COLUMN) for both in excerpt.compared])
    if any(excerpt.writers):
        header, *rows = _with_writers([header, *rows], excerpt.writers)
    width = max(len("line"), len(f"{excerpt.first_line + len(rows):,}"))
    lines = [f"    {'line':>{width}}   {header}"]
    for number, row in enumerate(rows, excerpt.first_line):
        text = f"{number:{width},}   {row}"
        lines.append(painted(f"  > {text}", RED) if number == excerpt.line else f"    {text}")
    return lines


def _with_writers(lines: list[str], writers: tuple[list[int], ...]) -> list[str]:
    """The header and the lines under it, with a column for who printed each."""
    cells = ["printed by", *map(_writers_cell, writers)]
    width = max(map(len, lines))
    return [f"{line:{width}}   {cell}".rstrip() for line, cell in zip(lines, cells)]


def _writers_cell(lines: list[int]) -> str:
    numbers = ", ".join(first_few([str(line) for line in lines], MAX_WRITERS))
    if len(lines) > 1:
        return f"lines {numbers}"
    return f"line {numbers}" if lines else ""


def _one_above_the_other(both: ComparedLine) -> list[str]:
    expected, actual = shown(both, 2 * WHOLE_LINE)
    mark = " " * common_length(expected, actual) + "^"
    return [f"    expected  {expected}", f"    actual    {actual}", f"              {mark}"]


def _side_by_side(cells: list[tuple[str, str]]) -> list[str]:
    """The cells in two columns under a header, with each output's end marked only once."""
    cells = [("expected", "actual"), *cells]
    width = max(len(expected) for expected, _ in cells)
    lines = []
    for above, row in zip([("", ""), *cells], cells):
        left, right = ("" if cell == upper == END else cell for upper, cell in zip(above, row))
        lines.append(f"{left:{width}}   {right}".rstrip())
    return lines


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
