"""What the runtime says about a run: in its own traceback, or in a checked run."""

from collections.abc import Iterator

from explain.hints.quoting import fault_hint, stuck_at
from explain.model.failure import Failure
from harness.model.hint import Hint
from harness.text import quoted


def crash(failure: Failure) -> Iterator[Hint]:
    if not failure.source:
        return
    checked = None if failure.smallest.ended_normally else failure.checked.fault
    if checked:
        yield fault_hint(checked, failure.source)
    # The checked build shows the fault, and dredd's build perhaps only what it led to.
    if failure.crash and (not checked or failure.crash.kind == "stack-overflow"):
        yield fault_hint(failure.crash, failure.source)


def alarm(failure: Failure) -> Iterator[Hint]:
    """The checked build's objection to a run that did not crash, which may be harmless."""
    if failure.source and failure.checked.fault and failure.smallest.ended_normally:
        opening = "In a build with extra checks, "
        yield fault_hint(failure.checked.fault, failure.source, opening)


def right_when_checked(failure: Failure) -> Iterator[Hint]:
    if failure.checked.passed:
        sentence = "Built with checks and without optimisation, it is right on this input."
        yield Hint("right-when-checked", f"{sentence} The usual cause is undefined behaviour.")


def still_running(failure: Failure) -> Iterator[Hint]:
    if failure.source and (line := failure.checked.line_when_stopped):
        yield fault_hint(stuck_at(line), failure.source)


def deciding_case(failure: Failure) -> Iterator[Hint]:
    """A note, if the verdict comes from a larger case that fails in another way."""
    if not failure.source:
        return
    outcome = failure.deciding.outcome
    if outcome.verdict == failure.smallest.outcome.verdict:
        return
    opening = (
        f"The verdict comes from case {quoted(outcome.case.name)}, which fails in another way."
    )
    if failure.deciding_crash:
        yield fault_hint(failure.deciding_crash, failure.source, f"{opening} There, ")
    else:
        yield Hint("other-verdict", f"{opening} Start with the smaller failure shown above.")
