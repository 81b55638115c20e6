"""Lays the steps out for a report."""

from typing import NamedTuple

from harness.model.findings import Step, Steps
from harness.report.style import BOLD, WIDTH, painted, wrapped
from harness.text import counted, shortened

SOURCE_WIDTH = 30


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


def _table(steps: list[Row]) -> list[str]:
    digits = len(str(max(step.line for step in steps)))
    rows: list[tuple[str, str, tuple[str, ...]]] = [("step", "line", ("values",))]
    for step in steps:
        source = f"{step.line:{digits}} | {shortened(step.source, SOURCE_WIDTH)}"
        rows.append((str(step.number or "before"), source, step.values))
    width = max(len(source) for _, source, _ in rows)
    lines = []
    for number, source, values in rows:
        lines += _wrapped(f"{number:>6} {source:{width}}  ", values)
    return lines


def _wrapped(lead: str, values: tuple[str, ...]) -> list[str]:
    """A step's lines. Values that do not fit beside the source go on under the first."""
    lines = [lead + shortened("".join(values[:1]), WIDTH - len(lead))]
    for value in values[1:]:
        if len(f"{lines[-1]}, {value}") <= WIDTH:
            lines[-1] += f", {value}"
        else:
            lines.append(" " * len(lead) + shortened(value, WIDTH - len(lead)))
    return [line.rstrip() for line in lines]
