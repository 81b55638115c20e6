"""What came of running a failed program in other ways, and all that a diagnosis holds."""

from __future__ import annotations

from typing import NamedTuple

from explain.model.failure import Failure
from explain.model.knowledge import Knowledge
from harness.model.findings import Where
from harness.model.hint import Hint, Quote
from harness.model.outcome import Run, Trial


class RunChange(NamedTuple):
    """The program is right when its run is changed in this way."""

    kind: str
    words: str  # They complete "It is right when ...".
    conclusion: str = ""  # It says how the real run differs.
    is_guess: bool = False  # It mends only one short answer, which may be chance.


class Channels(NamedTuple):
    """Where the program reads or writes, if dredd does not use that."""

    way_in: RunChange | None = None
    answer_file: str = ""
    answers_on_stderr: bool = False


class TwoInputs(NamedTuple):
    first: bytes
    second: bytes


class Experiments(NamedTuple):
    has_run_telling_inputs: bool = False  # These tell apart mistakes that print the same on a case.
    tidying: RunChange | None = None
    layout: RunChange | None = None
    channels: Channels = Channels()
    hang_on_empty_input: Run | None = None
    silenced: TwoInputs | None = None  # The second passes, but gets no answer after the first.
    repeated_query: bytes = b""  # It is the last one, and is answered again and again.
    have_found_the_answer: bool = False


class EditedPlace(NamedTuple):
    quote: Quote
    words: str  # They complete "when the judge ...".


class EditedCopy(NamedTuple):
    """A copy that mends some cases and breaks none."""

    places: tuple[EditedPlace, ...]
    text: str
    cases_mended: int
    inputs_mended: int  # Two cases with the same input count once here.
    cases_failing: int


class EditSearch(NamedTuple):
    copies: tuple[EditedCopy, ...] = ()
    why_none: str = ""


class Diagnosis(NamedTuple):
    failure: Failure
    where: Where
    problem: Knowledge  # It knows only what agrees with the failed case.
    seen: tuple[Trial, ...]  # These are the cases, and the runs on the judge's own inputs.
    experiments: Experiments
    imitations: list[Hint]
    edit_search: EditSearch | None
    judge_errors: list[str]
    is_settled: bool = False
