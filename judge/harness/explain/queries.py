"""What shows when each query is run alone, and then with others."""

from __future__ import annotations

from collections.abc import Iterator

from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.problem import Failure
from harness.text import filled_lines, quoted_input

MAX_QUERIES = 200
MAX_STUDIED_BYTES = 128 << 10


def endless_read_loop(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    trial, run = failure.smallest, failure.smallest.run
    if not run.stop or run.input_offset != len(trial.input):
        return
    queries, cause = _queries(trial, trials), "a read loop that misses the end of the input"
    last = filled_lines(b"".join(trials.problem.expected(queries[-1]) or [])) if queries else []
    repeated = filled_lines(trial.expected) + 3 * last
    if last and filled_lines(trial.printed[: 2 * MAX_STUDIED_BYTES])[: len(repeated)] == repeated:
        sentence = f"It answers the last line, {quoted_input(queries[-1])}, again and again."
        yield Hint("endless-read-loop", f"{sentence} The usual cause is {cause}.")
    elif queries and all(each.run.stop for each in trials.seen) and _is_busy(trial):
        # On empty input there is nothing to solve. A slow start would not have read anything.
        least = trials.run(queries[0])
        empty = trials.run(b"") if least and least.run.stop and least.run.input_offset else None
        if empty and empty.run.stop:
            sentence = (
                f"Even on empty input it is still running after {empty.run.own_seconds:.1f} s."
            )
            yield Hint("endless-read-loop", f"{sentence} The usual cause is {cause}.")


def early_stop(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    """A query is to blame if it silences one that is right after other queries."""
    passed = [each for each in trials.seen if each.passed and each.expected.strip()]
    good = min(passed, key=lambda each: each.size, default=None)
    smallest = failure.smallest
    if not good or not smallest.ended_normally or smallest.printed.strip():
        return
    for query in _queries(smallest, trials)[:1]:
        after, twice = trials.run(query + good.input), trials.run(2 * good.input)
        if twice and twice.passed and after and after.ended_normally and not after.printed.strip():
            yield Hint(
                "stops-early",
                f"It stops at {quoted_input(query)}, and answers nothing from there on: "
                f"{quoted_input(good.input)} is right alone, but gets no answer after that line.",
            )


def kept_state(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    """Two inputs that each pass, and fail when one follows the other."""
    together = failure.smallest
    queries = _queries(together, trials)
    if len(queries) < 2 or together.run.stop:
        return
    if together.ended_normally and filled_lines(together.printed) == filled_lines(
        together.expected
    ):
        return
    first, last = trials.run(b"".join(queries[:-1])), trials.run(queries[-1])
    if first and first.passed and last and last.passed:
        yield Hint(
            "depends-on-other-lines",
            f"An answer depends on the other lines. {quoted_input(first.input)} is right alone, "
            f"and so is {quoted_input(last.input)}, but together they fail. A usual cause "
            "is a value that is kept from one line to the next.",
        )


def _queries(trial: Trial, trials: TrialRunner) -> list[bytes]:
    """None of a trial that is too large to study."""
    is_small = trial.size <= MAX_STUDIED_BYTES and trial.input.count(b"\n") <= MAX_QUERIES
    return trials.problem.queries(trial.input) if is_small else []


def _is_busy(trial: Trial) -> bool:
    return trial.run.cpu_seconds >= trial.run.seconds / 10
