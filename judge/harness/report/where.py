"""The part of a report that shows the failing input, and the first wrong line for it."""

from __future__ import annotations

from harness.model.findings import Where
from harness.report import tables
from harness.report.style import BOLD, painted
from harness.text import decode, first_few, printable, shortened

INPUT_LINES = 4
INPUT_WIDTH = 69
MAX_COMMAND = 400


def where_lines(where: Where, has_a_better_line: bool) -> list[str]:
    """A hint's line says more than the statement that printed the first wrong byte."""
    excerpt = (where.smallest or where.case).excerpt
    lines = [f"{painted('Where:', BOLD)} {_place(where)}"]
    if where.input_line:
        effect = "print that line" if excerpt else "crash in this way"
        last = f"{where.input_line:,}"
        lines.append(f"    It needs the input up to line {last} to {effect}, so look there.")
    first, *rest = _input(where)
    lines += [f"    input  {first}".rstrip(), *(f"           {line}".rstrip() for line in rest)]
    if where.is_too_large:
        lines.append("    This case is too large for the judge to make it smaller.")
    if excerpt:
        lines += tables.excerpt_table(excerpt)
    return lines if has_a_better_line else lines + _statement(where)


def _statement(where: Where) -> list[str]:
    quote = where.statement
    if not quote or not where.printing:
        return []
    if where.printing.is_cut_short:
        return [
            f"    The output ends too soon. Line {quote.line} printed last:",
            f"      {quote.text}",
        ]
    return [f"    The first wrong character comes from line {quote.line}:", f"      {quote.text}"]


def _place(where: Where) -> str:
    case = f"case {printable(where.case.trial.outcome.case.name)}"
    parts = [case]
    if where.smallest:
        parts = ["the smallest failing input" + ("" if where.is_minimal else f" found in {case}")]
    if excerpt := (where.smallest or where.case).excerpt:
        parts += [f"line {excerpt.line:,} of the output", excerpt.place]
    return ", ".join(filter(None, parts))


def _input(where: Where) -> list[str]:
    data = (where.smallest or where.case).trial.input
    command = tables.printf_command(data[:MAX_COMMAND])
    if where.smallest and len(command) < MAX_COMMAND:
        return [command]
    if last := where.input_line:
        numbered = list(enumerate(data.splitlines(keepends=True)[:last], 1))[-INPUT_LINES:]
        return [_input_line(b"%*d | %s" % (len(str(last)), *each)) for each in numbered]
    lines = data[:4096].splitlines(keepends=True)[: INPUT_LINES + 1]
    return first_few(list(map(_input_line, lines)), INPUT_LINES) or ["(empty)"]


def _input_line(line: bytes) -> str:
    return shortened(printable(decode(line[: 2 * INPUT_WIDTH]).removesuffix("\n")), INPUT_WIDTH)
