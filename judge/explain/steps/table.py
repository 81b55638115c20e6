"""Lays the steps out for a report."""

import shutil
import sys
import textwrap
from typing import NamedTuple

from explain.steps.values import VALUE_WIDTH
from harness.model.findings import Step, Steps
from harness.report.style import BOLD, WIDTH, painted, wrapped
from harness.text import counted, shortened

LEAD = 7  # The step's number takes this many columns.
MAX_SOURCE = 1000


class Row(NamedTuple):
    number: int  # It is 0 for a step of an earlier record.
    line: int
    source: str
    values: tuple[str, ...]


def no_steps(reason: str) -> Steps:
    return Steps([wrapped(f"No steps, since {reason}.", "")], [])


def steps_of(rows: list[Row], total: int, remarks: list[str], *, are_whole: bool) -> Steps:
    shown = sum(1 for row in rows if row.number)
    extent = counted(total, "step")
    if shown < total:
        extent = f"{shown} of {extent} (--all-steps shows them all)"
    lines = [f"{painted('How it got there:', BOLD)} {extent}", *(f"  {x}" for x in remarks)]
    lines += _in_full(rows) if are_whole else _table(rows)
    return Steps(lines, [Step(row.line, row.values) for row in rows])


def _in_full(steps: list[Row]) -> list[str]:
    lines = []
    for step in steps:
        lines.append(f"{step.number or 'before':>6} {step.line:4} | {step.source}")
        lines += (f"{'':16}{value}" for value in step.values)
    return lines


def _table(rows: list[Row]) -> list[str]:
    """The steps, with the values beside their source, or under it where that is long."""
    width = max(WIDTH, shutil.get_terminal_size().columns) if sys.stdout.isatty() else WIDTH
    digits = len(str(max(row.line for row in rows)))
    sources = [f"{row.line:{digits}} | {shortened(row.source, MAX_SOURCE)}" for row in rows]
    short = [len(source) for source in sources if LEAD + len(source) + 2 + VALUE_WIDTH <= width]
    column = LEAD + max([len("line"), *short]) + 2
    lines = ["  step line".ljust(column) + "values"]
    for row, source in zip(rows, sources):
        lead = f"{row.number or 'before':>6} {source}"
        if len(lead) + 2 > column:
            lines += textwrap.wrap(lead, width, subsequent_indent=" " * (LEAD + digits + 5))
            lead = ""
        lines += filter(None, _with_values(lead.ljust(column), row.values, width))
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
