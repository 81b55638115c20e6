"""Nothing can be read from an output that changes from run to run."""

from __future__ import annotations

from collections.abc import Iterator

from harness.evidence.evidence import Evidence
from harness.model.hint import Hint, Strength
from harness.text import counted, quoted


def varying_results(evidence: Evidence) -> Iterator[Hint]:
    """It tells the clearest of the three signs that results vary."""
    if evidence.failure and evidence.failure.variation:
        yield Hint(
            "varies",
            "The same input gives different results: on a second run, "
            f"{evidence.failure.variation}. So it depends on something besides its input, such "
            "as memory that it never set, the order of a set or hash table, or the clock.",
        )
    elif rerun := evidence.failed_rerun:
        yield Hint(
            "varies",
            f"Its result varies: case {quoted(rerun.case.name)} passed, and then gave "
            f"{rerun.verdict.result} when it was run again.",
        )
    elif flaky := evidence.results.flaky:
        yield Hint(
            "varies",
            f"Case {quoted(flaky.outcome.case.name)} gave {flaky.outcome.verdict.result} once, "
            f"while another case was running, and then passed {counted(flaky.passes, 'time')} "
            "by itself. Either its results vary, or two runs disturb each other.",
            strength=Strength.NOTE,
        )
