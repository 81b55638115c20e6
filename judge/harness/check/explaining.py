"""What a check hands to the part that explains, and what it gets back."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple, Optional

from harness.check.seeds import Seeds
from harness.model.findings import Steps, Where
from harness.model.hint import Hint
from harness.model.options import Observer, Options
from harness.model.outcome import Results
from harness.problems.problem import Problem
from harness.run.program import Program


class Graded(NamedTuple):
    program: Program | None  # A saved output has none.
    problem: Problem
    results: Results
    hints: list[Hint]  # These are the harness's own.
    seeds: Seeds | None = None


class Explanation(NamedTuple):
    hints: list[Hint]
    hint_with_the_line: Hint | None = None  # Its line is the one to look at first.
    where: Where | None = None
    steps: Steps | None = None
    is_settled: bool = False  # What follows can only add guesses and notes.


# It gives what is known so far, again and again. The last is the whole.
Explain = Callable[[Graded], Iterator[Explanation]]
# It gets the program before any case runs, so that its own build can run beside dredd's.
Explainer = Callable[[Optional[Program], Options, Observer], Explain]
