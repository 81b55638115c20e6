"""Nothing can be read from an output that changes from run to run."""

from __future__ import annotations

from collections.abc import Iterator

from harness.evidence.trials import Trials
from harness.model.failure import Failure
from harness.model.hint import Hint


def varying_results(failure: Failure, _trials: Trials) -> Iterator[Hint]:
    if failure.variation:
        yield Hint(
            "varies",
            f"The same input gives different results: on a second run, {failure.variation}. So it "
            "depends on something besides its input, such as memory that it never set, the order "
            "of a set or hash table, or the clock.",
        )
