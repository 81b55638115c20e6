"""A check's findings, as text."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator

from harness.model.findings import Explanation, Findings, Heading
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Stop, Trial
from harness.model.verdict import NO_VERDICT, ORDER, SUCCESS
from harness.report import tables
from harness.report.style import BOLD, coloured, painted, result_block
from harness.text import counted, decode, printable, printable_lines, shortened

WIDTH = 80
MESSAGE_WIDTH = 160
COMPILER_LINES = 14
WARNING_LINES = 6
ERROR_LINES = 6
INPUT_LINES = 4
PRINTED_LINES = 4
VERDICT_WIDTH = max(len(verdict.result) for verdict in ORDER)


def opening_text(heading: Heading) -> str:
    lines = [f"Checking {heading.title} ...", f"  as {heading.problem}, on {heading.cases}"]
    notes = (_wrapped(note, "  note: ") for note in (heading.toolchain, *heading.notes) if note)
    return "\n".join([*map(printable, lines), *notes])


def case_line(outcome: Outcome, name_width: int) -> str:
    run = outcome.run
    name = f"  {printable(outcome.case.name).ljust(name_width)}  "
    if not run.peak_bytes:  # nothing ran
        return name + coloured(outcome.verdict.result)
    memory = f"{'at most ' if run.peak_is_bound else ''}{math.ceil(run.peak_bytes / 2**20)} MiB"
    return f"{name}{coloured(outcome.verdict.result, VERDICT_WIDTH)} {run.seconds:7.3f} s  {memory}"


def closing_text(findings: Findings) -> str:
    """All that follows the cases' lines."""
    lines = [f"  {findings.search}"] if findings.search else []
    if findings.outcomes and findings.not_run:
        where = "at the time-out" if findings.outcomes[-1].run.stop is Stop.TIME else "here"
        lines.append(f"  Stopped {where}: {counted(len(findings.not_run), 'more case')} not run.")
    for section in _sections(findings):
        lines += ["", *section]
    if findings.verdict != NO_VERDICT:
        result, score = findings.verdict
        lines += ["", result_block(result, findings.seconds, score, SUCCESS.score)]
    return "\n".join(lines)


def row(source: str, source_width: int, heading: Heading, findings: Findings) -> str:
    """One of several programs."""
    result, score = findings.verdict
    points = "" if findings.verdict == NO_VERDICT else f"{score:.2f}"
    hints = [hint.sentence for hint in findings.explanation.hints]
    remark = next(filter(None, [findings.error, *hints]), "")
    if heading.is_chosen_by_neighbours:  # which a student could supply
        remark = f"(as {heading.problem}, on {heading.cases}) {remark}"
    cells = printable(source).ljust(source_width), coloured(result, VERDICT_WIDTH), f"{points:4}"
    return "  ".join([*cells, printable(remark)]).rstrip()


def _sections(findings: Findings) -> Iterator[list[str]]:
    explanation = findings.explanation
    if explanation.failed:
        yield _where(explanation.failed, explanation)
    if lines := printable_lines(explanation.last_printed):
        yield _quotation("It had printed:", _last(lines, PRINTED_LINES))
    if lines := printable_lines(explanation.own_errors):
        yield _quotation("Standard error:", _last(lines, ERROR_LINES))
    if lines := printable_lines(explanation.compiler_message):
        if explanation.failed:
            yield _quotation("The compiler warns:", _first(lines, WARNING_LINES))
        else:
            yield _quotation("The compiler says:", _first(lines, COMPILER_LINES))
    if explanation.hints:
        title = "Before you submit:" if findings.verdict == SUCCESS else "Why:"
        yield [painted(title, BOLD), *map(_bullet, explanation.hints)]
    if explanation.smallest:
        yield tables.smallest_table(explanation.smallest)


def _where(failed: Trial, explanation: Explanation) -> list[str]:
    title = f"{painted('Where:', BOLD)} case {printable(failed.outcome.case.name)}"
    excerpt = explanation.excerpt
    if excerpt:
        title += f", line {excerpt.line:,}" + (f", {excerpt.place}" if excerpt.place else "")
    text = decode(b"".join(failed.input[:4096].splitlines(keepends=True)[: INPUT_LINES + 1]))
    given = _first([printable(line) for line in text.removesuffix("\n").split("\n")], INPUT_LINES)
    lines = [
        f"    {'' if index else 'input':7}{shortened(line, WIDTH - 11)}".rstrip()
        for index, line in enumerate(given if text else ["(empty)"])
    ]
    return [title, *lines, *(tables.excerpt_table(excerpt) if excerpt else [])]


def _first(lines: list[str], count: int) -> list[str]:
    return lines[:count] + ["..."] * (len(lines) > count)


def _last(lines: list[str], count: int) -> list[str]:
    return ["..."] * (len(lines) > count) + lines[-count:]


def _bullet(hint: Hint) -> str:
    return "\n".join([_wrapped(hint.sentence, "  - "), *(f"      {line}" for line in hint.detail)])


def _wrapped(text: str, lead: str) -> str:
    # A span in backticks stays on one line, to be read and pasted whole.
    parts = printable(text).split("`")
    parts[1::2] = [part.replace(" ", "\0") for part in parts[1::2]]
    wrapper = textwrap.TextWrapper(WIDTH, lead, "    ", break_on_hyphens=False)
    return wrapper.fill("`".join(parts)).replace("\0", " ")


def _quotation(title: str, lines: list[str]) -> list[str]:
    indented = (f"  {shortened(line, MESSAGE_WIDTH)}".rstrip() for line in lines)
    return [painted(title, BOLD), *indented]
