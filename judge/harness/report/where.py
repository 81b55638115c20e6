"""The part of a report that shows the failing input, and the first wrong line for it."""

from harness.model.findings import Record, Where
from harness.report import tables
from harness.report.style import BOLD, painted
from harness.text import decode, first_few, printable, shortened

INPUT_WIDTH = 69
MAX_COMMAND = 400
MAX_PASTED = 4000  # A longer input gets the command for its whole case, if it has one.


def where_lines(where: Where, input_lines: int, context: int) -> list[str]:
    """It shows up to `input_lines` of the input, and `context` lines around the wrong one."""
    excerpt = (where.smallest or where.case).excerpt
    lines = [f"{painted('Where:', BOLD)} {_place(where)}"]
    first, *rest = _input(where, input_lines)
    lines += [f"    input  {first}".rstrip(), *(f"           {line}".rstrip() for line in rest)]
    command = input_command(where)
    if command and command != first:
        lines.append(f"    again  {printable(command)}")
    if excerpt:
        lines += tables.excerpt_table(excerpt, context)
    return lines


def input_command(where: Where) -> str:
    """A shell command that prints the failing input. A user's own file needs none."""
    case, shown = where.case.recorded, (where.smallest or where.case).recorded
    generator = case.graded.case.command
    if not where.smallest and not generator:
        return ""
    if generator and shown.input == case.input and len(shown.input) > MAX_COMMAND:
        return generator
    return tables.printf_command(shown.input) if len(shown.input) <= MAX_PASTED else generator


def statement_lines(where: Where) -> list[str]:
    quote = where.statement
    if not quote:
        return []
    if where.is_cut_short:
        return [
            f"    The output ends too soon. Line {quote.line} printed last:",
            f"      {quote.text}",
        ]
    return [f"    The first wrong character comes from line {quote.line}:", f"      {quote.text}"]


def _place(where: Where) -> str:
    case = f"case {printable(where.case.recorded.graded.case.name)}"
    parts = [case]
    if where.smallest:
        parts = ["the smallest failing input" + ("" if where.is_minimal else f" found in {case}")]
    if excerpt := (where.smallest or where.case).excerpt:
        parts += [f"line {excerpt.line:,} of the output", excerpt.place]
    return ", ".join(filter(None, parts))


def _input(where: Where, max_lines: int) -> list[str]:
    data = (where.smallest or where.case).recorded.input
    command = tables.printf_command(data[:MAX_COMMAND])
    if where.smallest and len(command) < MAX_COMMAND:
        return [command]
    if where.record and len(lines := data.splitlines(keepends=True)) > 1:
        return _record(lines, where.record, max_lines, is_a_crash=not where.case.excerpt)
    lines = data[:4096].splitlines(keepends=True)[: max_lines + 1]
    return first_few(list(map(_input_line, lines)), max_lines) or ["(empty)"]


def _record(lines: list[bytes], record: Record, max_lines: int, *, is_a_crash: bool) -> list[str]:
    """A record's numbered lines. A long record shows its start, or for a crash its end."""
    numbers = range(record.first, record.last + 1)
    kept = numbers
    if len(numbers) > max_lines + 1:
        kept = numbers[-max_lines:] if is_a_crash else numbers[:max_lines]
    digits = len(str(kept[-1]))
    shown = [_input_line(b"%*d | %s" % (digits, number, lines[number - 1])) for number in kept]
    if kept[0] > record.first:
        shown.insert(0, f"(the failing part starts at line {record.first:,})")
    if kept[-1] < record.last:
        shown.append(f"(the failing part ends at line {record.last:,})")
    return shown


def _input_line(line: bytes) -> str:
    return shortened(printable(decode(line[: 2 * INPUT_WIDTH]).removesuffix("\n")), INPUT_WIDTH)
