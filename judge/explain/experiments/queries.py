"""Experiments on a read loop, which run the queries of an input alone and together with others."""

from __future__ import annotations

from collections.abc import Iterator

from explain.failure import Failure
from explain.outputs import filled_lines
from explain.trials import MAX_SPLIT_BYTES, Trials, few_queries
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.text import quoted_input

REPEATS = 3


MISSED_END = "The usual cause is a read loop that misses the end of the input."


def repeated_query(failure: Failure) -> Iterator[Hint]:
    """A hint if the program hangs after its input, and keeps answering the last query."""
    failed, problem = failure.smallest, failure.trials.problem
    queries = few_queries(problem, failed)
    if not queries or not _hangs_after_its_input(failed):
        return
    last = filled_lines(b"".join(problem.expected(queries[-1]) or []))
    repeated = filled_lines(failed.expected) + REPEATS * last
    printed = filled_lines(failed.printed[: 2 * MAX_SPLIT_BYTES])
    if last and printed[: len(repeated)] == repeated:
        sentence = f"It answers the last line, {quoted_input(queries[-1])}, again and again."
        yield Hint("endless-read-loop", f"{sentence} {MISSED_END}")


def hang_on_empty_input(failure: Failure) -> Iterator[Hint]:
    """A hint if it hangs even where there is nothing to solve."""
    failed, trials = failure.smallest, failure.trials
    queries = few_queries(trials.problem, failed)
    is_busy = failed.run.cpu_seconds >= failed.run.seconds / 10
    if not queries or not is_busy or not all(each.run.stop for each in trials.seen):
        return
    if not _hangs_after_its_input(failed) or not _hangs_after_its_input(trials.run(queries[0])):
        return
    empty = trials.run(b"")
    if empty and empty.run.stop:
        sentence = f"Even on empty input it is still running after {empty.run.own_seconds:.1f} s."
        yield Hint("endless-read-loop", f"{sentence} {MISSED_END}")


def early_stop(failure: Failure) -> Iterator[Hint]:
    """A hint if one query silences another, which is right after other queries."""
    failed, trials = failure.smallest, failure.trials
    passed = [each for each in trials.seen if each.passed and each.expected.strip()]
    queries = few_queries(trials.problem, failed)
    if not passed or not queries or not _is_silent(failed) or not failure.is_unexplained:
        return
    good = min(passed, key=lambda each: each.size).input
    if _passes(2 * good, trials) and _is_silent(trials.run(queries[0] + good)):
        yield Hint(
            "stops-early",
            f"It stops at {quoted_input(queries[0])}, and answers nothing from there on: "
            f"{quoted_input(good)} is right alone, but gets no answer after that line.",
        )


def _hangs_after_its_input(trial: Trial | None) -> bool:
    return bool(trial and trial.run.stop and trial.run.input_offset == len(trial.input))


def _passes(data: bytes, trials: Trials) -> bool:
    trial = trials.run(data)
    return bool(trial and trial.passed)


def _is_silent(trial: Trial | None) -> bool:
    return bool(trial and trial.ended_normally and not trial.printed.strip())
