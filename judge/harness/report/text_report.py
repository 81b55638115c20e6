"""A check's findings, as text."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator

from harness.model.findings import Findings, Heading
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Stop
from harness.model.verdict import NO_VERDICT, ORDER, SUCCESS
from harness.report.style import BOLD, coloured, painted, result_block
from harness.report.where import where_lines
from harness.text import counted, first_few, last_few, printable, printable_lines, shortened

WIDTH = 80
MESSAGE_WIDTH = 160
COMPILER_LINES = 14
QUOTED_LINES = 4
VERDICT_WIDTH = max(len(verdict.result) for verdict in ORDER)


def opening_text(heading: Heading) -> str:
    lines = [f"Checking {heading.title} ...", f"  as {heading.problem}, on {heading.cases}"]
    notes = (_wrapped(note, "  note: ") for note in (heading.toolchain, *heading.notes) if note)
    return "\n".join([*map(printable, lines), *notes])


def cases_text(outcomes: list[Outcome]) -> str:
    """One line for each verdict, with its slowest time and its most memory."""
    groups = [[each for each in outcomes if each.verdict == verdict] for verdict in ORDER[::-1]]
    named = {_group_name(group): group for group in groups if group}
    lines = []
    for name, group in named.items():
        line = f"  {name.ljust(max(map(len, named)))}  "
        line += coloured(group[0].verdict.result, VERDICT_WIDTH)
        peak = max((each.run for each in group), key=lambda run: run.peak_bytes)
        if peak.peak_bytes:  # or else nothing ran
            bound = "at most " if peak.peak_is_bound else ""
            memory = f"{bound}{math.ceil(peak.peak_bytes / 2**20)} MiB"
            line += f" {max(each.run.seconds for each in group):7.3f} s  {memory}"
        lines.append(line.rstrip())
    return "\n".join(lines)


def _group_name(group: list[Outcome]) -> str:
    if len(group) > 1 and group[0].verdict == SUCCESS:
        return counted(len(group), "case")
    more = f" and {len(group) - 1:,} more" if len(group) > 1 else ""
    return printable(group[0].case.name) + more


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


def _sections(findings: Findings) -> Iterator[list[str]]:
    if findings.where:
        yield where_lines(findings.where)
    if hints := [hint for hint in findings.hints if not hint.is_only_in_json]:
        title = "Before you submit:" if findings.verdict == SUCCESS else "Why:"
        yield [painted(title, BOLD), *map(_bullet, hints)]
    for title, lines in _quotations(findings).items():
        if lines:
            indented = (f"  {shortened(line, MESSAGE_WIDTH)}".rstrip() for line in lines)
            yield [painted(title, BOLD), *indented]


def _quotations(findings: Findings) -> dict[str, list[str]]:
    compiler = _filled(findings.compiler_message)
    if not findings.where:
        return {"The compiler says:": first_few(compiler, COMPILER_LINES)}
    shown = findings.where.smallest or findings.where.case
    return {
        "It had printed:": last_few(_filled(shown.last_printed), QUOTED_LINES),
        "Standard error:": last_few(_filled(shown.own_errors), QUOTED_LINES),
        "The compiler warns:": first_few(compiler, QUOTED_LINES),
    }


def _filled(text: str) -> list[str]:
    return printable_lines(text) if text.strip() else []


def _bullet(hint: Hint) -> str:
    return "\n".join([_wrapped(hint.sentence, "  - "), *(f"      {line}" for line in hint.detail)])


def _wrapped(text: str, lead: str) -> str:
    # A span in backticks stays on one line, to be read and pasted whole.
    parts = printable(text).split("`")
    parts[1::2] = [part.replace(" ", "\0") for part in parts[1::2]]
    wrapper = textwrap.TextWrapper(WIDTH, lead, "    ", break_on_hyphens=False)
    return wrapper.fill("`".join(parts)).replace("\0", " ")
