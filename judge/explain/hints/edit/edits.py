"""Tells which small edits mend the cases, or why none is shown."""

from __future__ import annotations

from collections.abc import Iterator

from explain.hints.quoting import all_pass
from explain.model.diagnosis import EditedCopy, EditSearch
from explain.model.failure import Failure
from harness.model.case import Case
from harness.model.hint import Hint, Strength
from harness.model.source import Source


def edits(search: EditSearch | None, failure: Failure) -> Iterator[Hint]:
    if search and failure.source:
        cases = [*failure.passed, *failure.more.untried]
        for copy in search.copies:
            yield _hint(copy, failure.source, cases)


def unfinished_search(search: EditSearch | None) -> Iterator[Hint]:
    if search and search.why_none:
        sentence = f"No search for an edit was possible, since {search.why_none}."
        yield Hint("edits-not-tried", sentence)


def no_copies(failure: Failure) -> Iterator[Hint]:
    if failure.why_no_copies:
        lost = 'The report has no "printed by", steps or edits'
        yield Hint("edits-not-tried", f"{lost}, since {failure.why_no_copies}.")


def _hint(copy: EditedCopy, source: Source, cases: list[Case]) -> Hint:
    first = copy.places[0]
    line, change, quotes = first.quote.line, first.words, [first.quote]
    for second in copy.places[1:]:
        if second.quote.line == line:
            change += ", and makes one more small change on this line"
        else:
            change += f", and then on line {second.quote.line} {second.words}"
            quotes.append(second.quote)

    if copy.cases_failing:
        kind, strength = "edit-helps", Strength.GUESS
        more = copy.cases_mended
        result = f"{more:,} more cases pass" if more > 1 else "1 more case passes"
        caveat = f" That still leaves {copy.cases_failing:,} failing."
    elif copy.inputs_mended > 1:
        kind, strength = "edit-passes", Strength.EDIT
        result, caveat = all_pass(cases), ""
    else:
        kind, strength = "edit-passes", Strength.GUESS
        result = all_pass(cases)
        caveat = " The judge saw only one of them fail before." if len(cases) > 1 else ""
    sentence = f"{source.place(line)}: {result} when the judge {change}.{caveat}"
    return Hint(kind, sentence, (), line, tuple(quotes), copy.text, strength=strength)
