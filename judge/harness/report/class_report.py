"""Several programs' findings, as a table or as CSV."""

import csv
import io
import re
from collections import Counter

from harness.model.findings import Findings, Heading
from harness.model.hint import Hint, Strength
from harness.model.results import NO_VERDICT, SUCCESS
from harness.report.style import coloured
from harness.report.tables import shown
from harness.report.text_report import VERDICT_WIDTH
from harness.text import counted, printable

CSV_HEADER = "source,verdict,score,cases passed,cases run,line,first hint"


def table_row(source: str, source_width: int, heading: Heading, findings: Findings) -> str:
    cells = printable(source).ljust(source_width), coloured(findings.verdict.result, VERDICT_WIDTH)
    return "  ".join([*cells, f"{_score(findings):4}", _remark(heading, findings)]).rstrip()


def totals(results: list[str]) -> str:
    counts = ", ".join(f"{count:,} {result}" for result, count in Counter(results).most_common())
    return printable(f"{counted(len(results), 'program')}: {counts}")


def csv_row(source: str, heading: Heading, findings: Findings) -> str:
    cells = (
        *(printable(source), printable(findings.verdict.result), _score(findings)),
        str(sum(graded.verdict == SUCCESS for graded in findings.graded_runs)),
        str(len(findings.graded_runs)),
        str(findings.source_line or findings.printed_at or ""),
        _remark(heading, findings),
    )
    row = io.StringIO()
    # A spreadsheet takes a cell that starts with one of these for a formula. Where it splits
    # cells at `;` instead, quotes do not always keep a cell whole.
    safe = (re.sub(r'(^|;)(?=[ "]*[-=+@])', r"\1'", cell) for cell in cells)
    csv.writer(row, lineterminator="").writerow(safe)
    return row.getvalue()


def _score(findings: Findings) -> str:
    return "" if findings.verdict == NO_VERDICT else f"{findings.verdict.score:.2f}"


def _remark(heading: Heading, findings: Findings) -> str:
    remark = findings.reason.sentence if findings.reason else _explanation(findings)
    for hint in findings.hints[1:]:
        if hint.kind == "input-without-answer":
            remark += f" {hint.sentence}"
    if heading.uses_cases_beside:
        remark += f" (Graded as {heading.problem}, on {heading.cases}.)"
    notes = (f"Note: {note}." for note in (*heading.notes, heading.unused) if note)
    # A reason why dredd may give another verdict comes before all else.
    doubt = findings.tool_note.text if findings.tool_note and findings.tool_note.is_a_doubt else ""
    return printable(" ".join([doubt, remark.strip(), *notes])).strip()


def _explanation(findings: Findings) -> str:
    """The first hint, or else the wrong line. A guess says that it is one."""
    if findings.hint_with_the_line and findings.source_line_is_guess:
        return f"A guess: {_on_one_line(findings.hint_with_the_line)}"
    excerpt = findings.where and (findings.where.smallest or findings.where.case).excerpt
    first = next(iter(findings.hints), None)
    if first and not (excerpt and first.strength is Strength.NOTE):
        return _on_one_line(first)
    if excerpt:
        expected, actual = shown(excerpt.wrong)
        return f"Line {excerpt.line:,} of the output is `{actual}` instead of `{expected}`."
    return "".join(findings.generated.notes[:1]) if findings.generated else ""


def _on_one_line(hint: Hint) -> str:
    """The hint's sentence, and for an edit the lines before and after, which that speaks of."""
    lines = hint.detail if hint.edited_source else ()
    return " ".join([hint.sentence, *(f"`{' '.join(line.split())}`" for line in lines)])
