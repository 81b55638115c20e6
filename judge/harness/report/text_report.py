"""A check's findings, as text."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator

from harness.model.findings import Explanation, Findings, Heading, Shown
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Stop
from harness.model.verdict import NO_VERDICT, ORDER, SUCCESS
from harness.report import tables
from harness.report.style import BOLD, coloured, painted, result_block
from harness.text import counted, decode, printable, printable_lines, shortened

WIDTH = 80
MESSAGE_WIDTH = 160
COMPILER_LINES = 14
QUOTED_LINES = 4
INPUT_LINES = 4
MAX_COMMAND = 400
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
            memory = f"{'at most ' * peak.peak_is_bound}{math.ceil(peak.peak_bytes / 2**20)} MiB"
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
    explanation = findings.explanation
    shown = explanation.smallest or explanation.case
    if shown:
        yield _where(shown, explanation)
    if hints := [hint for hint in explanation.hints if hint.is_for_people]:
        title = "Before you submit:" if findings.verdict == SUCCESS else "Why:"
        yield [painted(title, BOLD), *map(_bullet, hints)]
    compiler = _filled(explanation.compiler_message)
    for title, lines in (
        ("It had printed:", _last(_filled(shown.last_printed), QUOTED_LINES) if shown else []),
        ("Standard error:", _last(_filled(shown.own_errors), QUOTED_LINES) if shown else []),
        ("The compiler warns:", _first(compiler, QUOTED_LINES) if shown else []),
        ("The compiler says:", [] if shown else _first(compiler, COMPILER_LINES)),
    ):
        if lines:
            indented = (f"  {shortened(line, MESSAGE_WIDTH)}".rstrip() for line in lines)
            yield [painted(title, BOLD), *indented]


def _where(shown: Shown, explanation: Explanation) -> list[str]:
    data, excerpt, last = shown.trial.input, shown.excerpt, explanation.input_line
    place = f"case {printable(shown.trial.outcome.case.name)}"
    given = _lines_up_to(data, last) if last else _first_lines(data)
    if explanation.smallest:
        place = "the smallest failing input"
        if explanation.case and not explanation.is_minimal:
            place += f" found in case {printable(explanation.case.trial.outcome.case.name)}"
        if len(command := tables.printf_command(data[:MAX_COMMAND])) < MAX_COMMAND:
            given = [command]
    if excerpt:
        place += f", line {excerpt.line:,}" + (f", {excerpt.place}" if excerpt.place else "")
    rows = [f"    {'' if index else 'input':7}{line}".rstrip() for index, line in enumerate(given)]
    table = tables.excerpt_table(excerpt) if excerpt else []
    if last:
        effect = "print that line" if excerpt else "crash in this way"
        rows.insert(0, f"    It needs the input up to line {last:,} to {effect}, so look there.")
    return [f"{painted('Where:', BOLD)} {place}", *rows, *table]


def _first_lines(data: bytes) -> list[str]:
    lines = data[:4096].splitlines(keepends=True)[: INPUT_LINES + 1]
    return _first(list(map(_input_line, lines)), INPUT_LINES) or ["(empty)"]


def _lines_up_to(data: bytes, last: int) -> list[str]:
    numbered = list(enumerate(data.splitlines(keepends=True)[:last], 1))[-INPUT_LINES:]
    return [_input_line(b"%*d | %s" % (len(str(last)), *each)) for each in numbered]


def _input_line(line: bytes) -> str:
    return shortened(printable(decode(line[:WIDTH]).removesuffix("\n")), WIDTH - 11)


def _filled(text: str) -> list[str]:
    return printable_lines(text) if text.strip() else []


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
