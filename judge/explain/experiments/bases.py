"""The inputs on which an experiment is tried."""

from explain.failure import Failure
from harness.model.outcome import Trial

MAX_BASES = 8
SMALL_BYTES = 4 << 10


def bases_of(failure: Failure) -> list[Trial]:
    """The failure that is shown, and then other small cases, each with its own input."""
    cases = failure.trials.cases
    small = [case for case in cases if case.size < SMALL_BYTES and case.input.strip()]
    by_input = {base.input: base for base in (failure.smallest, failure.case, *small)}
    return list(by_input.values())[:MAX_BASES]
