"""Decides whether to search for an edit, and tells where one mends the cases."""

from __future__ import annotations

from explain.builds.copier import Copier
from explain.edits.edit import Edit
from explain.edits.search import BUDGETS, Repair, Search
from explain.failure import Failure, NoCopiesError, tested
from explain.output.needless import all_pass
from explain.trials import cut_short, search_seconds
from harness.model.case import Case, read_start
from harness.model.hint import Hint, Quote, Strength
from harness.model.source import QUOTE_WIDTH, Source
from harness.run.grader import KEPT_BYTES
from harness.source.tokens import line_of
from harness.text import printable, shortened

MAX_BEFORE_A_MARK = 50

# After a crash of one of these kinds, the program lacks something that no small edit gives it.
LACKS = ("missing-module", "missing-file")


def edits_that_mend(failure: Failure) -> list[Hint]:
    program, seconds = failure.program, search_seconds()
    if not program or program.language.name not in BUDGETS or not seconds:
        return []
    if not _may_an_edit_help(failure):
        return []
    search = Search(Copier(program, is_confined=failure.options.confines), failure, seconds)
    try:
        _require_a_useful_case(failure)
        repairs = search.run()
    except NoCopiesError as reason:
        sentence = f"No search for an edit was possible, since {reason}."
        return [Hint("edits-not-tried", sentence, strength=Strength.NOTE)]
    notes = [cut_short("an edit")] if search.is_cut_short else []
    cases = [*failure.passed, *failure.generated]
    return [_hint(repair, program.source, cases) for repair in repairs] + notes


def _may_an_edit_help(failure: Failure) -> bool:
    """Whether the search's result could mean anything, since it takes seconds."""
    if not failure.trials.may_run or failure.has_no_copies or not failure.is_unexplained:
        return False
    if failure.crash and failure.crash.kind in LACKS:
        return False
    if failure.has(Strength.READ) and failure.is_the_only_one:  # No guess would be shown.
        return False
    # Without an answer, any edit that ends the program early would pass.
    return failure.case.outcome.case.has_answer


def _require_a_useful_case(failure: Failure) -> None:
    if not any(case.expected.strip() for case in failure.trials.cases):
        raise NoCopiesError("no case expects any output, so any edit that silences it would pass")
    if failure.smallest.size >= KEPT_BYTES:
        raise NoCopiesError(f"the failing case is over {KEPT_BYTES >> 20} MiB")


def _hint(repair: Repair, source: Source, cases: list[Case]) -> Hint:
    change, quotes = _change(repair.candidate.edits, source.text)
    mended = {read_start(case.input) for case in repair.mended}
    kind, result, caveat = "edit-passes", all_pass(cases), ""
    if repair.failures:
        kind, more = "edit-helps", len(repair.mended)
        result = f"{more:,} more cases pass" if more > 1 else "1 more case passes"
        caveat = f" That still leaves {len(repair.failures):,} failing."
    elif len(mended) == 1 and len(cases) > 1:
        caveat = " The judge saw only one of them fail before."
    line = quotes[0].line
    sentence = f"{source.place(line)}: {result} when the judge {change}.{caveat}"
    hint = Hint(kind, sentence, (), line, tuple(quotes), repair.candidate.text)
    return hint.at_most(Strength.GUESS) if repair.failures else tested(hint, mended)


def _change(edits: tuple[Edit, ...], text: str) -> tuple[str, list[Quote]]:
    """The words that complete "when the judge ...", and the lines that they are about."""
    first = edits[0]
    words, quotes = first.sort.words, [_quote_with_mark(text, first.place)]
    for second in edits[1:]:
        quote = _quote_with_mark(text, first.offset_before(second.place))
        if quote.line == quotes[0].line:
            words += ", and makes one more small change on this line"
        else:
            words += f", and then on line {quote.line} {second.sort.words}"
            quotes.append(quote)
    return words, quotes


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
