"""A check's findings, as text that fits one screen."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from harness.model.findings import Findings, Heading, Steps, Where
from harness.model.hint import Hint, Quote, Strength
from harness.model.results import NO_VERDICT, ORDER, SUCCESS, GradedRun, RecordedRun
from harness.report.next_step import after_a_pass
from harness.report.style import BOLD, WIDTH, coloured, painted, result_block, wrapped
from harness.report.where import statement_lines, where_lines
from harness.text import counted, decode, first_few, last_few, printable, printable_lines, shortened

MESSAGE_WIDTH = 160
LOST_OUTPUT = "(Output that it had not yet flushed was lost in the crash.)"
VERDICT_WIDTH = max(len(verdict.result) for verdict in ORDER)
# A failure's report takes at most this many rows of a terminal: with a cause, and without one.
HEIGHT_WITH_A_CAUSE, HEIGHT = 24, 38


class Detail(NamedTuple):
    """How many of each a report shows."""

    input_lines: int
    context: int  # This many lines of output stand on each side of the wrong one.
    quoted_lines: int  # These come from standard error, or from the output before a crash.
    notes: int
    causes: int
    compiler_lines: int


# The first of these that fits is used. The JSON always has everything.
DETAILS = (
    Detail(input_lines=8, context=1, quoted_lines=4, notes=4, causes=3, compiler_lines=14),
    Detail(input_lines=6, context=1, quoted_lines=2, notes=2, causes=3, compiler_lines=12),
    Detail(input_lines=5, context=0, quoted_lines=2, notes=1, causes=2, compiler_lines=10),
    Detail(input_lines=5, context=0, quoted_lines=1, notes=0, causes=2, compiler_lines=8),
    Detail(input_lines=2, context=0, quoted_lines=0, notes=0, causes=2, compiler_lines=6),
    Detail(input_lines=5, context=0, quoted_lines=0, notes=0, causes=1, compiler_lines=4),
    Detail(input_lines=1, context=0, quoted_lines=0, notes=0, causes=1, compiler_lines=3),
)


def title(heading: Heading) -> str:
    return printable(f"Checking {heading.title} ...")


def plan_lines(heading: Heading) -> list[str]:
    notes = (wrapped(note, "  note: ") for note in heading.all_notes)
    return [printable(f"  as {heading.problem}, on {heading.cases}"), *notes]


def case_lines(graded_runs: list[GradedRun]) -> list[str]:
    """One line for each verdict, with its slowest time, and its most memory if that is known."""
    groups = [[each for each in graded_runs if each.verdict == verdict] for verdict in ORDER[::-1]]
    named = {_group_name(group): group for group in groups if group}
    lines = []
    for name, group in named.items():
        line = f"  {name.ljust(max(map(len, named)))}  "
        line += coloured(group[0].verdict.result, VERDICT_WIDTH)
        peak = max((each.run for each in group), key=lambda run: run.peak_bytes)
        if peak.peak_bytes:  # Or else nothing ran.
            line += f" {max(each.run.seconds for each in group):7.3f} s"
        if peak.peak_bytes and not peak.peak_is_bound:
            line += f"  {math.ceil(peak.peak_bytes / 2**20)} MiB"
        lines.append(line.rstrip())
    return lines


def _group_name(group: list[GradedRun]) -> str:
    if len(group) > 1 and group[0].verdict == SUCCESS:
        return counted(len(group), "case")
    more = f" and {len(group) - 1:,} more" if len(group) > 1 else ""
    return printable(group[0].case.name) + more


def closing_lines(heading: Heading, findings: Findings, shown: list[str]) -> list[str]:
    """All that follows the lines that are shown already, in as much detail as there is room for."""
    has_a_cause = any(hint.is_cause for hint in findings.hints)
    room = HEIGHT_WITH_A_CAUSE if has_a_cause else HEIGHT
    is_whole = findings.steps and findings.steps.are_all
    for detail in DETAILS:
        lines = _notes_on_the_run(findings)
        for section in filter(None, _sections(heading, findings, detail)):
            lines += ["", *section]
        if is_whole or findings.verdict == SUCCESS or height(shown + lines) <= room:
            break
    return lines


def height(lines: list[str]) -> int:
    """How many rows of a terminal the lines take."""
    plain = re.sub(r"\x1b\[\d+m", "", "\n".join(lines))
    return sum(max(1, math.ceil(len(line) / WIDTH)) for line in plain.split("\n"))


def _notes_on_the_run(findings: Findings) -> list[str]:
    lines = []
    if generated := findings.generated:
        text = generated.summary
        if slowest := generated.slowest:
            text += f" The slowest was {slowest.case.name}, at {slowest.run.seconds:.3f} s."
        lines += [wrapped(text, "  "), *(wrapped(note, "  note: ") for note in generated.notes)]
    if findings.graded_runs and findings.not_run:
        lines.append(f"  Not run: {counted(len(findings.not_run), 'more case')}.")
    if findings.tool_note:
        lines.append(wrapped(findings.tool_note.text, "  note: "))
    return lines


def _sections(heading: Heading, findings: Findings, detail: Detail) -> Iterator[list[str]]:
    if findings.where:
        yield from _failure_sections(findings, findings.where, detail)
    elif findings.compiler_message:
        compiler = first_few(_filled(findings.compiler_message), detail.compiler_lines)
        squeezed = ["".join(line.split()) for line in compiler]
        hints = [_without_quotes_among(hint, squeezed) for hint in findings.hints]
        yield _listed("Why:", hints)
        yield _quotation("The compiler says:", compiler)
    else:
        has_passed = findings.verdict in (SUCCESS, NO_VERDICT)
        yield _listed("Before you submit:" if has_passed else "Why:", findings.hints)
    if not findings.where or detail.quoted_lines:
        for recorded in findings.unanswered:
            yield _unanswered_run(recorded, detail) if recorded.ended_normally else []
    yield after_a_pass(heading, findings)
    if findings.verdict != NO_VERDICT:
        result, score = findings.verdict
        yield [result_block(result, findings.seconds, score, SUCCESS.score)]


def _failure_sections(findings: Findings, where: Where, detail: Detail) -> Iterator[list[str]]:
    hints, steps = findings.hints, findings.steps
    if not where.needs_no_input:
        statement = statement_lines(where) if _needs_the_statement(where, findings) else []
        yield where_lines(where, detail.input_lines, detail.context) + statement

    causes = [hint for hint in hints if hint.is_cause][: detail.causes]
    notes = [hint for hint in hints if not hint.is_cause and not hint.is_guess]
    has_a_warning = any(hint.strength is Strength.WARNING for hint in notes)  # It comes first.
    notes = notes[: max(detail.notes, has_a_warning)]
    guesses = [hint for hint in hints if hint.is_guess]
    if causes and detail.causes == 1:
        guesses = []
    # A line of source is shown once: as an edit, or else where it first comes.
    quoted = {hint.line for hint in causes + guesses if hint.edited_source}
    yield _listed("Why:", causes, quoted, steps)
    yield _listed("Notes:", notes, quoted) if has_a_warning else []
    for guess in guesses:
        sentence = re.sub(r"^[A-Z](?=[a-z]* )", lambda start: start[0].lower(), guess.sentence)
        yield [wrapped(f"A guess: {sentence}", ""), *_under(guess, quoted)]
    yield [] if has_a_warning else _listed("Notes:", notes, quoted)
    yield [wrapped(findings.remark, "")] if findings.remark else []
    yield steps.text if steps and not steps.under else []

    shown = where.smallest or where.case
    if detail.quoted_lines:
        printed = last_few(_filled(shown.last_printed), detail.quoted_lines)
        yield _quotation("It had printed:", printed + [LOST_OUTPUT] * shown.may_have_lost_output)
        yield _quotation(
            "Standard error:", last_few(_filled(shown.own_errors), detail.quoted_lines)
        )


def _needs_the_statement(where: Where, findings: Findings) -> bool:
    """Whether to quote who printed the wrong value. Any other line says more."""
    if any(hint.line and hint.strength <= Strength.WARNING for hint in findings.hints):
        return False
    has_steps = findings.steps and findings.steps.shown
    return where.has_wrong_form or (where.has_several_statements and not has_steps)


def _listed(
    title: str, hints: list[Hint], quoted: set[int | None] | None = None, steps: Steps | None = None
) -> list[str]:
    lines, quoted = [], set() if quoted is None else quoted
    for hint in hints:
        lines += [wrapped(hint.sentence, "  - "), *_under(hint, quoted)]
        if steps and steps.under == hint.kind:
            lines += steps.text
    return [painted(title, BOLD), *lines] if lines else []


def _under(hint: Hint, quoted: set[int | None]) -> list[str]:
    """The lines under a hint's sentence. It adds the lines of source that it quotes to `quoted`."""
    quotes = [quote for quote in hint.quotes if quote.line not in quoted]
    quoted.update(quote.line for quote in quotes)
    return [f"      {line}" for line in (*hint.detail, *(quote.text for quote in quotes))]


def _without_quotes_among(hint: Hint, squeezed_lines: list[str]) -> Hint:
    """The hint without the lines that the compiler quotes. GCC numbers them, and javac does not."""

    def is_new(quote: Quote) -> bool:
        numbered = "".join(quote.text.split())
        return numbered not in squeezed_lines and numbered.partition("|")[2] not in squeezed_lines

    return hint._replace(quotes=tuple(filter(is_new, hint.quotes)))


def _unanswered_run(recorded: RecordedRun, detail: Detail) -> list[str]:
    name, printed = printable(recorded.graded.case.name), _filled(decode(recorded.printed[:4096]))
    title = (
        f"{name} has no answer to compare with. It took {recorded.run.seconds:.3f} s, and printed"
    )
    if not printed:
        return [f"{title} nothing."]
    return _quotation(f"{title}:", first_few(printed, detail.quoted_lines))


def _quotation(title: str, lines: list[str]) -> list[str]:
    quoted = [f"  {shortened(line, MESSAGE_WIDTH)}".rstrip() for line in lines]
    return [painted(title, BOLD), *quoted] if lines else []


def _filled(text: str) -> list[str]:
    return printable_lines(text) if text.strip() else []
