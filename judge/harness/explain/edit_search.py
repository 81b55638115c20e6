"""Finds the line of a bug by trying small edits, and seeing whether the cases then pass."""

from __future__ import annotations

import os
from collections.abc import Iterator

from harness.copies.copier import Copier, NoCopiesError
from harness.copies.edits.edit import line_of
from harness.copies.search import BUDGETS, Repair, Search
from harness.explain import tracebacks
from harness.explain.faults import SOURCE_WIDTH
from harness.explain.trials import TrialRunner
from harness.model.case import read_start
from harness.model.hint import Hint, Strength
from harness.model.problem import Failure
from harness.model.source import Source
from harness.run.grader import KEPT_BYTES
from harness.text import counted, filled_lines, printable, shortened

MAX_SECONDS = 15
SHORT_LINES, SHORT_BYTES = 2, 80
THIN_EVIDENCE = (
    "One short answer is thin evidence, since an edit can match it by luck. Another case would "
    "tell."
)


def edits(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    # The tests and the benchmark set this variable; 0 turns the search off.
    program, seconds = trials.program, float(os.environ.get("KNIGHT_EDIT_SECONDS", MAX_SECONDS))
    if not program or program.language.name not in BUDGETS or not seconds:
        return
    fault = tracebacks.read(program, failure.smallest.run)
    if fault and fault.kind in ("missing-module", "missing-file"):
        return
    try:
        if not any(case.expected.strip() for case in trials.cases):
            raise NoCopiesError("no case expects any output, so any edit that silences it passes")
        if failure.smallest.size >= KEPT_BYTES:
            raise NoCopiesError(f"the failing case is over {KEPT_BYTES >> 20} MiB")
        copier = Copier(program, is_confined=not failure.runs_copies_unconfined)
        search = Search(copier, failure, trials.cases, seconds, trials.show_progress)
        repairs = search.run()
    except NoCopiesError as reason:
        yield _note("edits-not-tried", f"No search for an edit was possible, since {reason}.")
        return
    yield from (_hint(repair, program.source, failure) for repair in repairs)
    copies = f"{search.copies_run:,} edited {'copy' if search.copies_run == 1 else 'copies'}"
    if not repairs and search.shortfall:
        yield _note("edits-cut-short", f"The judge tried only {copies}, since {search.shortfall}.")
    elif not repairs:
        yield _note("edits-tried", f"The judge tried {copies}, and they point to no line.")


def _hint(repair: Repair, source: Source, failure: Failure) -> Hint:
    first, total = repair.edits[0], len(failure.passed)
    line = line_of(source.text, first.place)
    change, marked = _at(first.sort, "here"), _marked(source.text, first.place)
    for second in repair.edits[1:]:
        place = first.offset_before(second.place)
        other_line = line_of(source.text, place)
        change += f", together with {_at(second.sort, f'on line {other_line}')},"
        marked += _marked(source.text, place) if other_line != line else []
    if repair.failures:
        more = counted(len(repair.mended), "more case")
        kind, result = "edit-helps", f"{more} pass, which leaves {len(repair.failures):,} failing"
    else:
        kind, result = "edit-passes", f"all {total:,} cases pass" if total > 1 else "the case pass"
    opening = f"{printable(source.name)}:{line}: in a copy that the judge ran"
    sentence, is_thin = f"{opening}, {change} makes {result}.", _is_thin(repair)
    if is_thin:
        sentence += f" {THIN_EVIDENCE}"
    strength = Strength.PARTIAL_EDIT if repair.failures else Strength.EDIT
    return Hint(kind, sentence, tuple(marked), line, strength, repair.text, is_thin)


def _is_thin(repair: Repair) -> bool:
    """Whether all that it mends is one short answer, even if several cases have that answer."""
    answers = {read_start(case.expected, SHORT_BYTES + 1) for case in repair.mended}
    if len(answers) > 1:
        return False
    (answer,) = answers
    return len(answer) <= SHORT_BYTES and len(filled_lines(answer)) <= SHORT_LINES


def _at(sort: str, where: str) -> str:
    return (
        f"{sort} the statement {where}" if sort.endswith(("before", "after")) else f"{sort} {where}"
    )


def _marked(text: str, place: int) -> list[str]:
    """The line, and a mark under the place."""
    before = text[text.rfind("\n", 0, place) + 1 : place].lstrip().expandtabs(4)
    after = text[place:].partition("\n")[0].rstrip().expandtabs(4)
    before = printable(before if len(before) < 60 else f"...{before[-50:]}")
    opening = f"{line_of(text, place)} | {before}"
    return [shortened(opening + printable(after), SOURCE_WIDTH), " " * len(opening) + "^"]


def _note(kind: str, sentence: str) -> Hint:
    return Hint(kind, sentence, strength=Strength.NOTE)
