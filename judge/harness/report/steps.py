"""The part of a report that shows how a program came to its first wrong line."""

from __future__ import annotations

from harness.model.steps import Steps
from harness.report.style import BOLD, WIDTH, painted
from harness.text import counted, shortened

SOURCE_WIDTH = 30


def steps_lines(steps: Steps) -> list[str]:
    left_out = steps.total - len(steps.shown)
    extent = counted(steps.total, "step")
    if left_out:
        extent = f"{len(steps.shown)} of {extent}, with {left_out:,} left out"
    digits = len(str(max(step.line for step in steps.shown)))
    rows: list[tuple[str, str, tuple[str, ...]]] = [("step", "line", ("values",))]
    for step in steps.shown:
        source = f"{step.line:{digits}} | {shortened(step.source, SOURCE_WIDTH)}"
        rows.append((str(step.number), source, step.values))
    width = max(len(source) for _, source, _ in rows)
    lines = [f"{painted('How it got there:', BOLD)} {extent}"]
    for number, source, values in rows:
        lines += _wrapped(f"{number:>6} {source:{width}}  ", values)
    return lines


def _wrapped(lead: str, values: tuple[str, ...]) -> list[str]:
    """Values that do not fit beside the source go on under the first."""
    lines = [lead + shortened("".join(values[:1]), WIDTH - len(lead))]
    for value in values[1:]:
        if len(f"{lines[-1]}, {value}") <= WIDTH:
            lines[-1] += f", {value}"
        else:
            lines.append(" " * len(lead) + shortened(value, WIDTH - len(lead)))
    return [line.rstrip() for line in lines]
