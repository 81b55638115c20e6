"""Finds the line of a bug by trying small edits, and seeing whether the cases then pass."""

from __future__ import annotations

import os
from collections.abc import Iterator

from harness.copies.copier import Copier, NoCopiesError
from harness.copies.edits.edit import line_of
from harness.copies.search import BUDGETS, Repair, Search
from harness.evidence.quotes import quote_with_mark
from harness.evidence.trials import Trials
from harness.hints.quoting import all_pass, place_of
from harness.model.case import Case, read_start
from harness.model.failure import Failure
from harness.model.hint import Hint, Strength
from harness.model.source import Source
from harness.run.grader import KEPT_BYTES
from harness.run.program import Program
from harness.text import counted

MAX_SECONDS = 15


def edits(failure: Failure, trials: Trials) -> list[Hint]:
    # The tests and the benchmark set this variable, and 0 turns the search off.
    program, seconds = trials.program, float(os.environ.get("KNIGHT_EDIT_SECONDS", MAX_SECONDS))
    if not program or not seconds or not _is_searched(program, failure, trials):
        return []
    try:
        _require_a_useful_case(failure, trials)
        copier = Copier(program, is_confined=trials.confines_copies)
        seconds -= min(failure.more.seconds, seconds / 2)
        search = Search(copier, failure, trials.cases, seconds, trials.show_progress)
        repairs = search.run()
    except NoCopiesError as reason:
        return [_note("edits-not-tried", f"No search for an edit was possible, since {reason}.")]
    cases = [*failure.passed, *failure.more.untried]
    hints = [_hint(repair, program.source, cases) for repair in repairs]
    if repairs and not repairs[0].failures:
        return hints
    tried = counted(search.copies_run, "small edit")
    if search.shortfall:
        sentence = f"The judge could try only {tried}, since {search.shortfall}."
        return [*hints, _note("edits-cut-short", sentence)]
    return hints or [_note("edits-tried", f"The judge tried {tried}, and they point to no line.")]


def no_copies(failure: Failure, _trials: Trials) -> Iterator[Hint]:
    if failure.why_no_copies:
        lost = 'The report has no "printed by", steps or edits'
        yield Hint("edits-not-tried", f"{lost}, since {failure.why_no_copies}.")


def _is_searched(program: Program, failure: Failure, trials: Trials) -> bool:
    """Without an answer, any edit that ends the program early would pass."""
    has_answer = failure.case.outcome.case.has_answer
    may_run_copies = not trials.is_quick and not failure.why_no_copies
    return program.language.name in BUDGETS and has_answer and may_run_copies


def _require_a_useful_case(failure: Failure, trials: Trials) -> None:
    if not any(case.expected.strip() for case in trials.cases):
        raise NoCopiesError("no case expects any output, so any edit that silences it would pass")
    if failure.smallest.size >= KEPT_BYTES:
        raise NoCopiesError(f"the failing case is over {KEPT_BYTES >> 20} MiB")


def _hint(repair: Repair, source: Source, cases: list[Case]) -> Hint:
    first = repair.edits[0]
    line = line_of(source.text, first.place)
    change, marked = first.sort.words, [quote_with_mark(source.text, first.place)]
    for second in repair.edits[1:]:
        place = first.offset_before(second.place)
        other_line = line_of(source.text, place)
        if other_line == line:
            change += ", and makes one more small change on this line"
        else:
            change += f", and then on line {other_line} {second.sort.words}"
            marked.append(quote_with_mark(source.text, place))
    sentence = f"{place_of(source, line)}: {_result(repair, cases)} when the judge {change}."
    if repair.failures:
        sentence += f" That still leaves {len(repair.failures):,} failing."
    kind = "edit-helps" if repair.failures else "edit-passes"
    different_inputs = {read_start(case.input) for case in repair.mended}
    is_tested = len(different_inputs) > 1 and not repair.failures
    if not is_tested and not repair.failures and len(cases) > 1:
        sentence += " The judge saw only one of them fail before."
    strength = Strength.EDIT if is_tested else Strength.GUESS
    return Hint(kind, sentence, (), line, tuple(marked), repair.text, strength=strength)


def _result(repair: Repair, cases: list[Case]) -> str:
    if not repair.failures:
        return all_pass(cases)
    more = len(repair.mended)
    return f"{more:,} more cases pass" if more > 1 else "1 more case passes"


def _note(kind: str, sentence: str) -> Hint:
    return Hint(kind, sentence, strength=Strength.NOTE)
