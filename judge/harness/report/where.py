"""The part of a report that shows the failing input, and the first wrong line for it."""

from __future__ import annotations

from harness.model.findings import Where
from harness.report import tables
from harness.report.style import BOLD, painted
from harness.text import decode, first_few, printable, shortened

INPUT_LINES = 4
INPUT_WIDTH = 69
MAX_COMMAND = 400


def where_lines(where: Where) -> list[str]:
    excerpt = (where.smallest or where.case).excerpt
    lines = [f"{painted('Where:', BOLD)} {_place(where)}"]
    if where.input_line:
        effect = "print that line" if excerpt else "crash in this way"
        last = f"{where.input_line:,}"
        lines.append(f"    It needs the input up to line {last} to {effect}, so look there.")
    first, *rest = _input(where)
    lines += [f"    input  {first}".rstrip(), *(f"           {line}".rstrip() for line in rest)]
    return lines + (tables.excerpt_table(excerpt) if excerpt else [])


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
