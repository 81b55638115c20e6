"""What the runtime says about a run: in its own traceback, or in a checked run."""

from collections import Counter
from collections.abc import Iterator

from explain.hints.quoting import fault_hint
from explain.model.failure import Failure, Fault
from harness.model.hint import Hint
from harness.text import listed, quoted

MIN_SAMPLES = 10
MOST = 2 / 3  # Half of a few dozen samples could be chance.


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


def where_the_time_goes(failure: Failure) -> Iterator[Hint]:
    samples = failure.checked.lines_sampled
    if not failure.source or not samples:
        return
    lines = _most_of(samples)
    if len(samples) < MIN_SAMPLES:
        lines, words = [samples[-1]], "a second run was at this line when the judge stopped it"
    elif len(lines) == 1:
        words = "most of the time goes to this line"
    else:
        words = f"most of the time goes to lines {listed([str(x) for x in sorted(lines)])}"
    hint = fault_hint(Fault("still-running", words, "", lines[0]), failure.source)
    quotes = [quote for line in sorted(lines) for quote in failure.source.quotes(line)]
    yield hint._replace(quotes=tuple(quotes))


def _most_of(samples: tuple[int, ...]) -> list[int]:
    """The fewest lines that have most of the samples, the busiest first."""
    lines, covered = [], 0
    for line, count in Counter(samples).most_common():
        if covered < MOST * len(samples):
            lines.append(line)
            covered += count
    return lines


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
