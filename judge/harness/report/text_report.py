"""A check's findings, as text."""

from __future__ import annotations

import math
from collections.abc import Iterator

from harness.model.findings import Findings, Heading, Steps, Where
from harness.model.hint import Hint, Quote, Strength
from harness.model.outcome import NO_VERDICT, ORDER, SUCCESS, Generated, Outcome, Trial
from harness.report.next_step import after_a_pass
from harness.report.style import BOLD, coloured, painted, result_block, wrapped
from harness.report.where import statement_lines, where_lines
from harness.text import counted, decode, first_few, last_few, printable, printable_lines, shortened

MESSAGE_WIDTH = 160
COMPILER_SAYS = "The compiler says:"
GUESSES = "Guesses, which may point to a line that is right:"
LOST_OUTPUT = [
    "(Whatever it had not yet flushed was lost in the crash. Debug output on",
    "standard error is never lost.)",
]
COMPILER_LINES = 14
QUOTED_LINES = 4
VERDICT_WIDTH = max(len(verdict.result) for verdict in ORDER)


def opening_text(heading: Heading) -> str:
    lines = [f"Checking {heading.title} ...", f"  as {heading.problem}, on {heading.cases}"]
    notes = (wrapped(note, "  note: ") for note in heading.all_notes)
    return "\n".join([*map(printable, lines), *notes])


def cases_text(outcomes: list[Outcome]) -> str:
    """One line for each verdict, with its slowest time, and its most memory if that is known."""
    groups = [[each for each in outcomes if each.verdict == verdict] for verdict in ORDER[::-1]]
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
    return "\n".join(lines)


def _group_name(group: list[Outcome]) -> str:
    if len(group) > 1 and group[0].verdict == SUCCESS:
        return counted(len(group), "case")
    more = f" and {len(group) - 1:,} more" if len(group) > 1 else ""
    return printable(group[0].case.name) + more


class Closing:
    """All that follows the cases' lines. Each part is given once, as soon as it is known."""

    def __init__(self) -> None:
        self._has_begun = self._has_steps = False
        self._told: list[Hint] = []

    def so_far(self, findings: Findings, is_settled: bool) -> list[str]:
        if not findings.where:
            return []
        return self._beginning(findings) + (self._causes(findings) if is_settled else [])

    def rest(self, heading: Heading, findings: Findings) -> list[str]:
        lines = self._beginning(findings) + self._causes(findings)
        for section in _last_sections(heading, findings):
            lines += ["", *section]
        return lines

    def _beginning(self, findings: Findings) -> list[str]:
        if self._has_begun:
            return []
        self._has_begun = True
        lines = _generated_lines(findings.generated) if findings.generated else []
        if findings.outcomes and findings.not_run:
            lines.append(f"  Not run: {counted(len(findings.not_run), 'more case')}.")
        if findings.tool_note:
            lines.append(wrapped(findings.tool_note.text, "  note: "))
        if findings.where and not findings.where.needs_no_input:
            lines += ["", *where_lines(findings.where)]
        return lines

    def _causes(self, findings: Findings) -> list[str]:
        """The facts that are new, and the first time also the steps."""
        facts = [hint for hint in findings.hints if not hint.is_guess and hint not in self._told]
        self._told += facts
        lines, sections = [], list(_facts(facts, findings, _quotations(findings)))
        if not self._has_steps:
            self._has_steps = True
            if findings.where and _needs_the_statement(findings.where, facts, findings.steps):
                lines = statement_lines(findings.where)
            if findings.steps:
                sections.append(findings.steps.text)
        for section in sections:
            lines += ["", *section]
        return lines


def _last_sections(heading: Heading, findings: Findings) -> Iterator[list[str]]:
    quoted = _quotations(findings)
    if guesses := [hint for hint in findings.hints if hint.is_guess]:
        yield [painted(GUESSES, BOLD), *_bullets(guesses, quoted)]
    for title, lines in quoted.items():
        if lines:
            yield _quotation(title, lines)
    yield from (_unanswered_run(trial) for trial in findings.unanswered if trial.ended_normally)
    if advice := after_a_pass(heading, findings):
        yield advice
    if findings.verdict != NO_VERDICT:
        result, score = findings.verdict
        yield [result_block(result, findings.seconds, score, SUCCESS.score)]


def _generated_lines(generated: Generated) -> list[str]:
    text = generated.summary
    if slowest := generated.slowest:
        text += f" The slowest was {slowest.case.name}, at {slowest.run.seconds:.3f} s."
    return [wrapped(text, "  "), *(wrapped(note, "  note: ") for note in generated.notes)]


def _needs_the_statement(where: Where, facts: list[Hint], steps: Steps | None) -> bool:
    """Whether to quote who printed the wrong value. Any other line says more."""
    if any(hint.line for hint in facts):
        return False
    has_steps = steps and steps.shown
    return where.has_wrong_form or (where.has_several_statements and not has_steps)


def _facts(
    facts: list[Hint], findings: Findings, quoted: dict[str, list[str]]
) -> Iterator[list[str]]:
    """The sections of facts. Only what can explain the failure stands under "Why"."""
    groups = {
        "Why:": [hint for hint in facts if hint.strength < Strength.SEEN],
        "Notes:": [hint for hint in facts if hint.strength >= Strength.SEEN],
    }
    has_failed = findings.where or findings.compiler_message
    if findings.verdict in (SUCCESS, NO_VERDICT) and not has_failed:
        groups = {"Before you submit:": facts}
    for title, hints in groups.items():
        if hints:
            yield [painted(title, BOLD), *_bullets(hints, quoted)]


def _unanswered_run(trial: Trial) -> list[str]:
    name, printed = printable(trial.outcome.case.name), _filled(decode(trial.printed[:4096]))
    title = f"{name} has no answer to compare with. It took {trial.run.seconds:.3f} s, and printed"
    return _quotation(title + (":" if printed else " nothing."), first_few(printed, QUOTED_LINES))


def _quotation(title: str, lines: list[str]) -> list[str]:
    return [painted(title, BOLD), *(f"  {shortened(x, MESSAGE_WIDTH)}".rstrip() for x in lines)]


def _quotations(findings: Findings) -> dict[str, list[str]]:
    compiler = _filled(findings.compiler_message)
    if not findings.where:
        return {COMPILER_SAYS: first_few(compiler, COMPILER_LINES)}
    shown = findings.where.smallest or findings.where.case
    printed = last_few(_filled(shown.last_printed), QUOTED_LINES)
    return {
        "It had printed:": printed + LOST_OUTPUT if shown.may_have_lost_output else printed,
        "Standard error:": last_few(_filled(shown.own_errors), QUOTED_LINES),
        "The compiler warns:": first_few(compiler, QUOTED_LINES),
    }


def _filled(text: str) -> list[str]:
    return printable_lines(text) if text.strip() else []


def _bullets(hints: list[Hint], quoted: dict[str, list[str]]) -> Iterator[str]:
    """The hints as a list.

    A line of source is quoted once: by the compiler, or with a mark, or where it first comes.
    """
    compilers = ["".join(line.split()) for line in quoted.get(COMPILER_SAYS, [])]
    quotes = [quote for hint in hints for quote in hint.quotes if not _is_among(quote, compilers)]
    marked_first = sorted(quotes, key=lambda quote: not quote.mark)
    waiting = {quote.line: quote for quote in reversed(marked_first)}
    for hint in hints:
        yield wrapped(hint.sentence, "  - ")
        lines = list(hint.detail)
        for quote in hint.quotes:
            if waiting.get(quote.line) == quote:
                del waiting[quote.line]
                lines += filter(None, (quote.text, quote.mark))
        yield from (f"      {line}" for line in lines)


def _is_among(quote: Quote, squeezed_lines: list[str]) -> bool:
    """Whether the compiler quotes this line too. GCC numbers it, and javac does not."""
    numbered = "".join(quote.text.split())
    return numbered in squeezed_lines or numbered.partition("|")[2] in squeezed_lines
