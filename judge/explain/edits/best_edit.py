"""Searches for an edit where that could mean something, and shows the best one."""

from __future__ import annotations

import contextlib
import difflib
from collections.abc import Iterator

from explain.builds.rebuilder import Rebuilder
from explain.builds.sanitizer_build import SanitizerBuild
from explain.edits.candidates import Candidates
from explain.edits.running.head_start import HeadStart
from explain.edits.search import Repair, Search
from explain.facts import Facts, tested
from explain.languages import Mutation, support_for
from explain.output.extra_output import all_pass
from explain.rerunner import CannotRebuildError, Rerunner
from harness.model.case import Case, read_start
from harness.model.hint import Hint, Strength
from harness.model.source import Source
from harness.run.grader import KEPT_BYTES
from harness.text import common_length, first_few, line_of, printable, shortened

MAX_DIFF_LINES = 6
DIFF_WIDTH, LEAD_IN = 68, 20  # A longer line is shown from a little before its change.
# After a crash of one of these kinds, the program lacks something that no small edit gives it.
LACKS = ("missing-module", "missing-file")


class EditFinder:
    def __init__(self, sanitizer: SanitizerBuild | None) -> None:
        self.sanitizer = sanitizer
        self._head_start: HeadStart | None = None

    def start_build(self, facts: Facts, rerunner: Rerunner) -> Facts:
        mutation = _mutation_for(facts, rerunner)
        if not mutation or not mutation.has_a_c_compiler:
            return facts
        with contextlib.suppress(CannotRebuildError):  # The search says so, if it is needed.
            rebuilder = Rebuilder(rerunner)
            candidates = Candidates(rebuilder.original, facts, mutation)
            every = candidates.on_top_of(candidates.unedited, [facts.smallest])
            if first_round := [each.text for each in every[: mutation.rounds[0]]]:
                self._head_start = HeadStart(rebuilder, mutation, first_round)
        return facts

    def find(self, facts: Facts, rerunner: Rerunner) -> Iterator[Hint]:
        mutation = _mutation_for(facts, rerunner)
        if not mutation or not self.sanitizer:
            return
        rebuilder = Rebuilder(rerunner)
        try:
            if not any(case.expected.strip() for case in facts.cases):
                raise CannotRebuildError(
                    "no case expects any output, so any edit that silences it passes"
                )
            if facts.smallest.size >= KEPT_BYTES:
                raise CannotRebuildError(f"the failing case is over {KEPT_BYTES >> 20} MiB")
            repair = Search(rebuilder, facts, self.sanitizer, mutation, self._head_start).run()
        except CannotRebuildError as reason:
            sentence = f"No search for an edit was possible, since {reason}."
            yield Hint("edits-not-tried", sentence, strength=Strength.NOTE)
            return
        if repair:
            yield _hint(repair, rebuilder.original.source, [*facts.passed, *facts.generated])


def _mutation_for(facts: Facts, rerunner: Rerunner) -> Mutation | None:
    """What the search needs, or None if there is to be no search."""
    if not rerunner.program or not rerunner.may_run or not rerunner.budget.allows_edits:
        return None
    # Without an answer, any edit that ends the program early would pass.
    if not facts.case.graded.case.has_answer or (facts.crash and facts.crash.kind in LACKS):
        return None
    return support_for(rerunner.program.language).mutation


def _hint(repair: Repair, source: Source, cases: list[Case]) -> Hint:
    fixed = {read_start(case.input) for case in repair.fixed}
    kind, result, caveat = "edit-passes", all_pass(cases), ""
    if repair.failures:
        kind, more = "edit-helps", len(repair.fixed)
        result = f"{more:,} more cases pass" if more > 1 else "1 more case passes"
        caveat = f" That still leaves {len(repair.failures):,} failing."
    elif len(fixed) == 1:
        caveat = " It may not be the right fix."
    line = line_of(source.text, repair.candidate.edits[0].place)
    detail = first_few(diff_lines(source.text, repair.candidate.text), MAX_DIFF_LINES)
    hint = Hint(
        kind,
        f"{result[0].upper()}{result[1:]} with this change.{caveat}",
        detail=tuple(detail),
        line=line,
        edited_source=repair.candidate.text,
    )
    return hint.at_most(Strength.GUESS) if repair.failures else tested(hint, fixed)


def diff_lines(before: str, after: str) -> list[str]:
    """The changed lines, before and after, without the indent that they all share."""
    old, new = ([line.rstrip().expandtabs(4) for line in x.split("\n")] for x in (before, after))
    rows: list[tuple[str, str, str, int]] = []  # Each has a number, a sign, a text and a column.
    matcher = difflib.SequenceMatcher(None, old, new, autojunk=False)
    for tag, start, end, first, last in matcher.get_opcodes():
        if tag == "equal":
            continue
        removed = old[start:end]
        # A statement is removed by putting an empty one in its place.
        added = [line for line in new[first:last] if line.strip() not in (";", "pass")]
        column = common_length(removed[0], added[0]) if removed and added else 0
        rows += [(str(n), "-", line, column) for n, line in enumerate(removed, start + 1)]
        numbers = [""] * len(added) if removed else range(start + 1, start + 1 + len(added))
        rows += [(str(n), "+", line, column) for n, line in zip(numbers, added)]
    indent = min((len(text) - len(text.lstrip()) for _, _, text, _ in rows if text), default=0)
    digits = len(str(len(old)))
    lines = []
    for number, sign, text, column in rows:
        shown = text[indent:]
        if column - indent > DIFF_WIDTH - LEAD_IN:
            shown = f"...{text[column - LEAD_IN :]}"
        lines.append(f"{number:>{digits}} {sign} {shortened(printable(shown), DIFF_WIDTH)}")
    return lines
