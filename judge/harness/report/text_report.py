"""A check's findings, as text."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator

from harness.model import verdicts
from harness.model.findings import Findings
from harness.report import tables
from harness.run import grader as grading
from harness.run.grader import Outcome
from harness.text import BOLD, counted, painted, printable, printable_lines, shortened

WIDTH = 80
MESSAGE_WIDTH = 160
COMPILER_LINES = 20
ERROR_LINES = 8
VERDICT_WIDTH = max(len(verdict.result) for verdict in verdicts.ORDER)


def case_line(outcome: Outcome, name_width: int) -> str:
    run = outcome.run
    name = f"  {printable(outcome.case.name):{name_width}}  "
    if not run.peak_bytes:  # nothing ran
        return name + verdicts.coloured(outcome.verdict.result)
    memory = f"{'at most ' if run.peak_is_bound else ''}{math.ceil(run.peak_bytes / 2**20)} MiB"
    result = verdicts.coloured(outcome.verdict.result, VERDICT_WIDTH)
    return f"{name}{result} {run.seconds:7.3f} s  {memory}"


def closing_text(findings: Findings) -> str:
    """All that follows the cases' lines."""
    lines = []
    if findings.outcomes and findings.not_run:
        rest = counted(len(findings.not_run), "more case")
        lines.append(f"  Stopped at the time-out: {rest} not run.")
    for section in _sections(findings):
        lines += ["", *section]
    result, score = findings.verdict
    lines += ["", verdicts.result_block(result, findings.seconds, score, verdicts.SUCCESS.score)]
    return "\n".join(lines)


def _sections(findings: Findings) -> Iterator[list[str]]:
    hints, excerpt, compiler_message, error_tail, smallest = findings.explanation
    failed = findings.verdict != verdicts.SUCCESS
    if findings.outcomes and failed:
        yield tables.where(grading.deciding(findings.outcomes).case.name, excerpt)
    if lines := printable_lines(compiler_message):
        if len(lines) > COMPILER_LINES:
            lines[COMPILER_LINES:] = ["..."]
        yield _quotation("The compiler says:", lines)
    if lines := printable_lines(error_tail):
        yield _quotation("Standard error ends with:", lines[-ERROR_LINES:])
    if hints:
        yield [painted("Why:" if failed else "Before you submit:", BOLD), *map(_bullet, hints)]
    if smallest:
        yield tables.smallest_input(smallest)


def _bullet(hint: str) -> str:
    # A span in backticks stays on one line, to be read and pasted whole.
    parts = hint.split("`")
    parts[1::2] = [part.replace(" ", "\0") for part in parts[1::2]]
    wrapper = textwrap.TextWrapper(WIDTH, "  - ", "    ", break_on_hyphens=False)
    return wrapper.fill("`".join(parts)).replace("\0", " ")


def _quotation(title: str, lines: list[str]) -> list[str]:
    indented = (f"  {shortened(line, MESSAGE_WIDTH)}".rstrip() for line in lines)
    return [painted(title, BOLD), *indented]
