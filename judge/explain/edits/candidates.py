"""Lists the edited sources that a search tries, the likeliest first."""

from __future__ import annotations

import re
from typing import NamedTuple

from explain.edits.catalogue import all_edits
from explain.edits.edit import Edit
from explain.edits.site import TextDiff
from explain.facts import Facts
from explain.languages import Mutation, support_for
from explain.outputs import Diagnostic
from explain.source.statements import Code
from harness.languages.languages import code_of
from harness.model.results import RecordedRun
from harness.model.source import Source
from harness.run.program import Program
from harness.text import decode, line_of

MAX_FAILURES_READ = 4


class Candidate(NamedTuple):
    edits: tuple[Edit, ...]  # A second edit applies to the text that the first gives.
    text: str


class Candidates:
    def __init__(self, program: Program, facts: Facts, mutation: Mutation) -> None:
        self.mutation, self.is_python = mutation, support_for(program.language).is_indented
        self.unedited = Candidate((), program.source.text)
        self.only_line = _misspelt_line(facts.crash, program.source)
        self.error_line = facts.diagnostic.line if facts.diagnostic else None

    def on_top_of(self, base: Candidate, known: list[RecordedRun]) -> list[Candidate]:
        """Each has one more edit than `base`, whose runs are `known`."""
        failed = [each for each in known if not each.passed][:MAX_FAILURES_READ]
        differences = [TextDiff(decode(each.printed), decode(each.expected)) for each in failed]
        edits = all_edits(Code(base.text, is_python=self.is_python), self.mutation, differences)
        if self.only_line:
            edits = [edit for edit in edits if line_of(base.text, edit.place) == self.only_line]
        elif line := self.error_line:
            edits.sort(key=lambda edit: edit.cost_given_an_error_at(line, base.text))
        texts: dict[str, Edit] = {}
        for edit in edits[: 2 * sum(self.mutation.rounds)]:
            texts.setdefault(edit.applied(base.text), edit)
        texts.pop(base.text, None)
        return [Candidate((*base.edits, edit), text) for text, edit in texts.items()]


def _misspelt_line(crash: Diagnostic | None, source: Source) -> int | None:
    """The line of a misspelt name. An edit elsewhere can pass only by never reaching it."""
    if not crash or not (name := re.match(r"NameError: name '(\w+)'", crash.message)):
        return None
    return crash.line if re.findall(r"\w+", code_of(source)).count(name[1]) == 1 else None
