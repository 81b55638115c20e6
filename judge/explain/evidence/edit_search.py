"""Looks for the line of a bug by trying small edits, and seeing whether the cases then pass."""

from __future__ import annotations

import os
from collections.abc import Callable

from explain.copies.copier import Copier, NoCopiesError
from explain.copies.edits.edit import line_of
from explain.copies.search import BUDGETS, Repair, Search
from explain.evidence.trials import Trials
from explain.model.diagnosis import EditedCopy, EditedPlace, EditSearch, Experiments
from explain.model.failure import Failure
from harness.model.case import read_start
from harness.model.hint import Quote
from harness.model.options import Options
from harness.model.source import QUOTE_WIDTH
from harness.run.grader import KEPT_BYTES
from harness.text import printable, shortened

MAX_SECONDS = 15
MAX_BEFORE_A_MARK = 50
# After a crash of one of these kinds, the program lacks something that no small edit gives it.
LACKS = ("missing-module", "missing-file")


def may_an_edit_help(failure: Failure, experiments: Experiments) -> bool:
    """Whether the search's result could mean anything, since it takes seconds."""
    if failure.variation or failure.why_no_copies or failure.never_starts:
        return False
    if failure.crash and failure.crash.kind in LACKS:
        return False
    if not failure.case.outcome.case.has_answer:
        return False  # Any edit that ends the program early would pass.
    return not experiments.have_found_the_answer


def search_for_edits(
    failure: Failure, trials: Trials, options: Options, show_progress: Callable[[str], None]
) -> EditSearch | None:
    """The search's result, or None if it is turned off or the language has none."""
    # The tests and the benchmark set this variable, and 0 turns the search off.
    seconds = float(os.environ.get("KNIGHT_EDIT_SECONDS", MAX_SECONDS))
    program = trials.program
    if not program or program.language.name not in BUDGETS or not seconds:
        return None
    # Making the generated inputs has used up some of the time.
    seconds -= min(failure.more.seconds, seconds / 2)
    try:
        _require_a_useful_case(failure, trials)
        copier = Copier(program, is_confined=options.confines)
        search = Search(copier, failure, trials.cases, seconds, show_progress)
        repairs = search.run()
    except NoCopiesError as reason:
        return EditSearch(why_none=str(reason))
    copies = tuple(_edited_copy(repair, program.source.text) for repair in repairs)
    return EditSearch(copies)


def _require_a_useful_case(failure: Failure, trials: Trials) -> None:
    if not any(case.expected.strip() for case in trials.cases):
        raise NoCopiesError("no case expects any output, so any edit that silences it would pass")
    if failure.smallest.size >= KEPT_BYTES:
        raise NoCopiesError(f"the failing case is over {KEPT_BYTES >> 20} MiB")


def _edited_copy(repair: Repair, unedited: str) -> EditedCopy:
    first = repair.candidate.edits[0]
    places = [EditedPlace(_quote_with_mark(unedited, first.place), first.sort.words)]
    for second in repair.candidate.edits[1:]:
        offset = first.offset_before(second.place)
        places.append(EditedPlace(_quote_with_mark(unedited, offset), second.sort.words))
    return EditedCopy(
        places=tuple(places),
        text=repair.candidate.text,
        cases_mended=len(repair.mended),
        inputs_mended=len({read_start(case.input) for case in repair.mended}),
        cases_failing=len(repair.failures),
    )


def _quote_with_mark(text: str, place: int) -> Quote:
    """The line that holds an offset, with a mark under that place."""
    before = text[text.rfind("\n", 0, place) + 1 : place].lstrip().expandtabs(4)
    after = text[place:].partition("\n")[0].rstrip().expandtabs(4)
    if len(before) > MAX_BEFORE_A_MARK + 10:
        before = f"...{before[-MAX_BEFORE_A_MARK:]}"
    number = line_of(text, place)
    opening = f"{number} | {printable(before)}"
    shown = shortened(opening + printable(after), QUOTE_WIDTH)
    return Quote(number, shown, " " * len(opening) + "^")
