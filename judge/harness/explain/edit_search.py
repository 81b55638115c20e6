"""Finds the line of a bug by trying small edits, and seeing whether the cases then pass."""

from __future__ import annotations

import os
from collections.abc import Iterator

from harness.edits.edit import line_of
from harness.edits.safety import risky_name
from harness.edits.search import BUDGETS, Repair, Search
from harness.edits.syntax import Code
from harness.explain.faults import SOURCE_WIDTH
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint, Strength
from harness.model.problem import Failure
from harness.model.source import Source
from harness.text import counted, printable, quoted, shortened

MAX_SECONDS = 15
MAX_SOURCE_BYTES = 32 << 10


def edits(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    # The tests and the benchmark set this variable; 0 turns the search off.
    program, seconds = trials.program, float(os.environ.get("KNIGHT_EDIT_SECONDS", MAX_SECONDS))
    if not program or program.language.name not in BUDGETS or not seconds:
        return
    source, language = program.source, program.language.name
    if len(source.content) > MAX_SOURCE_BYTES:
        yield _not_tried(f"the source is over {MAX_SOURCE_BYTES >> 10} KiB")
    elif not any(case.expected.strip() for case in trials.cases):
        yield _not_tried("no case expects any output, so any edit that silences it would pass")
    elif name := risky_name(Code(source.text, is_python=language == "Python"), language):
        yield _not_tried(f"{quoted(name)} can write files, start processes or use the network")
    else:
        search = Search(program, failure, trials.cases, seconds, trials.show_progress)
        repairs = search.run()
        yield from (_hint(repair, source, failure) for repair in repairs)
        if not repairs and search.copies_run:
            copies = f"{search.copies_run:,} copies, each with a small edit"
            yield _note("edits-tried", f"The judge ran {copies}, and they point to no line.")


def _hint(repair: Repair, source: Source, failure: Failure) -> Hint:
    first, total = repair.edits[0], len(failure.passed)
    line = line_of(source.text, first.place)
    change, marked = _at(first.sort, "here"), _marked(source.text, first.place)
    for second in repair.edits[1:]:
        place = first.offset_before(second.place)
        other_line = line_of(source.text, place)
        change += f", together with {_at(second.sort, f'on line {other_line}')},"
        marked += _marked(source.text, place) if other_line != line else []
    if repair.passes == total:
        kind, result = "edit-passes", f"all {total:,} cases pass" if total > 1 else "the case pass"
    else:
        more = counted(repair.passes - failure.passes, "more case")
        kind, result = "edit-helps", f"{more} pass, which leaves {total - repair.passes:,} failing"
    opening = f"{printable(source.name)}:{line}: in a copy that the judge ran"
    sentence = f"{opening}, {change} makes {result}."
    return Hint(kind, sentence, tuple(marked), line, edited_source=repair.text)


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


def _not_tried(reason: str) -> Hint:
    return _note("edits-not-tried", f"No edited copies were run, since {reason}.")


def _note(kind: str, sentence: str) -> Hint:
    return Hint(kind, sentence, strength=Strength.NOTE)
