"""Lays the steps out for a report."""

from __future__ import annotations

import shutil
import sys
from typing import NamedTuple

from explain.steps.values import CRASHES, VALUE_WIDTH
from harness.model.findings import Step, Steps
from harness.report.style import BOLD, WIDTH, painted, wrapped
from harness.text import counted, shortened

LEAD = 7  # The step's number takes this many columns.
MAX_LINES_OF_VALUES = 2


class Row(NamedTuple):
    number: int  # It is 0 for a step of an earlier record.
    line: int
    source: str
    values: tuple[str, ...]


def no_steps(reason: str) -> Steps:
    return Steps([wrapped(f"No steps, since {reason}.", "")], [])


def steps_of(
    rows: list[Row],
    total: int,
    remarks: list[str],
    *,
    is_alone: bool = False,
    are_whole: bool = False,
) -> Steps:
    """The table. `is_alone` says that the run had only the failing record as its input."""
    shown = sum(1 for row in rows if row.number)
    extent = counted(total, "step")
    if shown < total:
        extent = f"{shown} of {extent} (see --all-steps)"
    title = "How it got there, on this part alone:" if is_alone else "How it got there:"
    lines = [f"{painted(title, BOLD)} {extent}", *(f"  {remark}" for remark in remarks)]
    lines += _in_full(rows) if are_whole else _table(rows)
    return Steps(lines, [Step(row.line, row.values) for row in rows], are_all=are_whole)


def values_of(title: str, rows: list[Row], kind: str) -> Steps | None:
    """The rows' values alone, to stand under the cause of this kind."""
    values = [value for row in rows for value in row.values if value != CRASHES]
    if not values:
        return None
    lines = _with_values(f"    {title}: ", tuple(values), WIDTH)[:MAX_LINES_OF_VALUES]
    return Steps(lines, [Step(row.line, row.values) for row in rows], under=kind)


def _in_full(steps: list[Row]) -> list[str]:
    lines = []
    for step in steps:
        lines.append(f"{step.number or 'before':>6} {step.line:4} | {step.source}")
        lines += (f"{'':16}{value}" for value in step.values)
    return lines


def _table(rows: list[Row]) -> list[str]:
    """The steps, with the values beside the start of their source."""
    width = max(WIDTH, shutil.get_terminal_size().columns) if sys.stdout.isatty() else WIDTH
    digits = len(str(max(row.line for row in rows)))
    room = width - LEAD - 2 - VALUE_WIDTH
    sources = [shortened(f"{row.line:{digits}} | {row.source}", room) for row in rows]
    column = LEAD + max(map(len, sources)) + 2
    lines = ["  step line".ljust(column) + "values"]
    for row, source in zip(rows, sources):
        lines += _with_values(f"{row.number:6} {source}".ljust(column), row.values, width)
    return lines


def _with_values(lead: str, values: tuple[str, ...], width: int) -> list[str]:
    """A step's lines. Values that do not fit beside the source go on under the first."""
    lines = [lead + shortened("".join(values[:1]), width - len(lead))]
    for value in values[1:]:
        if len(f"{lines[-1]}, {value}") <= width:
            lines[-1] += f", {value}"
        else:
            lines.append(" " * len(lead) + shortened(value, width - len(lead)))
    return [line.rstrip() for line in lines]
