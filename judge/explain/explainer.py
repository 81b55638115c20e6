"""The one function that the harness is handed: from a check's result to its hints and steps."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack

from explain.copies.checked import Checked
from explain.evidence.gather import gather
from explain.hints.choose import choose, hint_with_the_line, steps_to_show
from explain.hints.finders import find_hints
from harness.check.explaining import Explain, Explanation, Graded
from harness.model.options import Observer, Options
from harness.run.program import Program


def explainer(program: Program | None, options: Options, observer: Observer) -> Explain:
    """Makes the checked build beside dredd's, and gives the function that explains the result."""
    checked = Checked(program) if program else None
    if program and checked and checked.recipe.has_sanitizers:
        if program.build().succeeded:
            checked.is_built()  # No compiler may run beside a timed case.
        else:
            checked.program.cancel_build()

    def explain(graded: Graded) -> Iterator[Explanation]:
        with ExitStack() as files:
            for evidence in gather(graded, checked, options, files, observer):
                hints, diagnosis = (
                    choose([*graded.hints, *find_hints(evidence)]),
                    evidence.diagnosis,
                )
                yield Explanation(
                    hints=hints,
                    hint_with_the_line=hint_with_the_line(hints),
                    where=diagnosis.where if diagnosis else None,
                    steps=steps_to_show(diagnosis.failure, hints) if diagnosis else None,
                    is_settled=bool(diagnosis and diagnosis.is_settled),
                )

    return explain
