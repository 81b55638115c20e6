"""The two parts of a report that show expected beside actual."""

from __future__ import annotations

import io
from itertools import zip_longest

from harness.explain.excerpt import END, SPACE, Row, shown
from harness.model import verdicts
from harness.model.findings import Excerpt, Smallest
from harness.text import BOLD, RED, painted, printable

SMALLEST_ROWS = 7
CUT = ("...", "...")


def where(case_name: str, excerpt: Excerpt | None) -> list[str]:
    title = f"{painted('Where:', BOLD)} case {printable(case_name)}"
    if not excerpt:
        return [title]
    header, *rows = _side_by_side([shown(row) for row in excerpt.rows])
    width = max(len("line"), len(f"{excerpt.first_line + len(rows):,}"))
    place = f", {excerpt.place}" if excerpt.place else ""
    lines = [f"{title}, line {excerpt.line:,}{place}", f"    {'line':>{width}}   {header}"]
    for number, row in enumerate(rows, excerpt.first_line):
        text = f"{number:{width},}   {row}"
        lines.append(painted(f"  > {text}", RED) if number == excerpt.line else f"    {text}")
    if any(SPACE in row for row in rows):
        lines.append(f"    ({SPACE} is a space)")
    return lines


def smallest_input(smallest: Smallest) -> list[str]:
    title = "Smallest input that fails:" if smallest.is_minimal else "Smallest failing input found:"
    pairs = smallest.input.splitlines()
    if len(pairs) > SMALLEST_ROWS:
        return [f"{painted(title, BOLD)} {len(pairs):,} pairs, which --json lists"]
    command = "printf '" + "".join(f"{pair}\\n" for pair in pairs) + "'"
    lines = _side_by_side(_cells_from_difference(smallest.expected, smallest.actual))
    if smallest.outcome.difference and smallest.expected == smallest.actual:
        lines.append("(the first difference comes much later)")
    if smallest.outcome.verdict == verdicts.TIME_LIMIT_EXCEEDED:
        lines.append(f"(still running after {smallest.outcome.run.seconds:.1f} s)")
    if smallest.outcome.verdict == verdicts.EXECUTION_ERROR:
        lines.append("(then it fails)")
    return [f"{painted(title, BOLD)} {command}", *(f"    {line}" for line in lines)]


def _cells_from_difference(expected: str, actual: str) -> list[tuple[str, str]]:
    """From the first row, unless the first difference would then be out of sight."""
    sides = (io.StringIO(text, newline=None) for text in (expected, actual))
    rows = [Row(due, got) for due, got in zip_longest(*sides, fillvalue="")]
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
    width = max(len(due) for due, _ in cells)
    lines = []
    for above, row in zip([CUT, *cells], cells):
        due, got = ("" if cell == upper == END else cell for upper, cell in zip(above, row))
        lines.append(f"{due:{width}}   {got}".rstrip())
    return lines
