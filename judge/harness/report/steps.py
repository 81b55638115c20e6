"""The part of a report that shows how a program came to its first wrong line."""

from harness.model.findings import Step, Steps
from harness.report.style import BOLD, WIDTH, painted, wrapped
from harness.text import counted, shortened

SOURCE_WIDTH = 30


def steps_lines(steps: Steps) -> list[str]:
    if not steps.shown:
        return [wrapped(f"No steps, since {steps.why_none}.", "")]
    shown = sum(1 for step in steps.shown if step.number)
    extent = counted(steps.total, "step")
    if shown < steps.total:
        extent = f"{shown} of {extent} (--all-steps shows them all)"
    heading = [f"{painted('How it got there:', BOLD)} {extent}"]
    heading += (f"  {remark}" for remark in steps.remarks)
    return heading + (_in_full(steps.shown) if steps.are_whole else _table(steps.shown))


def _in_full(steps: list[Step]) -> list[str]:
    lines = []
    for step in steps:
        lines.append(f"{step.number or 'before':>6} {step.line:4} | {step.source}")
        lines += (f"{'':16}{value}" for value in step.values)
    return lines


def _table(steps: list[Step]) -> list[str]:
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
