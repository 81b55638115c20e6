"""The parts of a report that show expected beside actual."""

from __future__ import annotations

import io
import re
from itertools import islice, zip_longest

from harness.model.findings import Excerpt, LinePair, Smallest
from harness.report.cells import COLUMN, END, SPACE, WHOLE_LINE, shown
from harness.report.style import BOLD, RED, painted
from harness.text import common_length, counted, decode, printable

SMALLEST_ROWS = 5
SEARCHED_ROWS = 1000
MAX_COMMAND_WIDTH = 400
CUT = ("...", "...")


def excerpt_table(excerpt: Excerpt) -> list[str]:
    row = excerpt.rows[excerpt.line - excerpt.first_line]
    is_short = max(map(len, shown(row, 2 * WHOLE_LINE))) <= WHOLE_LINE and not row.starts_midway
    is_too_wide = is_short and shown(row) != shown(row, 2 * WHOLE_LINE)
    lines = _one_above_the_other(row) if is_too_wide else _numbered(excerpt)
    return lines + [f"    ({SPACE} is a space)"] * any(SPACE in line for line in lines)


def smallest_table(smallest: Smallest) -> list[str]:
    trial = smallest.trial
    name = printable(trial.outcome.case.name)
    title = "Smallest input that fails" if smallest.is_minimal else "Smallest failing input found"
    title = painted(f"{title} ({name}):" if name and not smallest.is_minimal else f"{title}:", BOLD)
    command = printf_command(trial.input[:MAX_COMMAND_WIDTH])
    if len(command) > MAX_COMMAND_WIDTH:
        return [f"{title} {counted(len(trial.input.splitlines()), 'line')}, which --json lists"]
    if name:  # the case itself, which is shown above
        return [f"{title} {command}"]
    lines = _side_by_side(_cells_from_difference(decode(trial.expected), decode(trial.printed)))
    if not trial.ended_normally:
        lines.append("(then it crashes)")
    return [f"{title} {command}", *(f"    {line}" for line in lines)]


def printf_command(data: bytes) -> str:
    """A shell command that prints just these bytes."""
    named = {b"\n": b"\\n", b"\r": b"\\r", b"\t": b"\\t", b"\\": b"\\\\", b"%": b"%%"}
    escaped = re.sub(rb"[^ -~]|['\\%]", lambda at: named.get(at[0], b"\\%03o" % at[0][0]), data)
    return f"printf {'-- ' * data.startswith(b'-')}'{escaped.decode()}'"


def _numbered(excerpt: Excerpt) -> list[str]:
    header, *rows = _side_by_side([shown(row, COLUMN) for row in excerpt.rows])
    width = max(len("line"), len(f"{excerpt.first_line + len(rows):,}"))
    lines = [f"    {'line':>{width}}   {header}"]
    for number, row in enumerate(rows, excerpt.first_line):
        text = f"{number:{width},}   {row}"
        lines.append(painted(f"  > {text}", RED) if number == excerpt.line else f"    {text}")
    return lines


def _one_above_the_other(row: LinePair) -> list[str]:
    expected, actual = shown(row, 2 * WHOLE_LINE)
    mark = " " * common_length(expected, actual) + "^"
    return [f"    expected  {expected}", f"    actual    {actual}", f"              {mark}"]


def _cells_from_difference(expected: str, actual: str) -> list[tuple[str, str]]:
    """From the first row, unless the first difference would then be out of sight."""
    sides = (io.StringIO(text, newline=None) for text in (expected, actual))
    rows = [
        LinePair(left, right)
        for left, right in islice(zip_longest(*sides, fillvalue=""), SEARCHED_ROWS)
    ]
    first = next((index for index, row in enumerate(rows) if row.expected != row.actual), 0)
    start = 0 if first < SMALLEST_ROWS else first - 1
    cells = [shown(row) for row in rows[start : start + SMALLEST_ROWS]]
    if start:
        cells.insert(0, CUT)
    if len(rows) > start + SMALLEST_ROWS:
        cells.append(CUT)
    return cells or [("(nothing)", "(nothing)")]


def _side_by_side(cells: list[tuple[str, str]]) -> list[str]:
    """Under a header, and with each output's end marked only once."""
    cells = [("expected", "actual"), *cells]
    width = max(len(expected) for expected, _ in cells)
    lines = []
    for above, row in zip([CUT, *cells], cells):
        left, right = ("" if cell == upper == END else cell for upper, cell in zip(above, row))
        lines.append(f"{left:{width}}   {right}".rstrip())
    return lines
