"""What shows when each query is run alone, and then with others."""

from __future__ import annotations

from collections.abc import Iterator

from harness.evidence.trials import Trials
from harness.model.failure import Failure
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.text import filled_lines, quoted_input

MAX_QUERIES = 200
MAX_STUDIED_BYTES = 128 << 10
REPEATS = 3
MISSED_END = "The usual cause is a read loop that misses the end of the input."


def endless_read_loop(failure: Failure, trials: Trials) -> Iterator[Hint]:
    if queries := _queries_before_a_hang(failure.smallest, trials):
        last = filled_lines(b"".join(trials.problem.expected(queries[-1]) or []))
        repeated = filled_lines(failure.smallest.expected) + REPEATS * last
        printed = filled_lines(failure.smallest.printed[: 2 * MAX_STUDIED_BYTES])
        if last and printed[: len(repeated)] == repeated:
            sentence = f"It answers the last line, {quoted_input(queries[-1])}, again and again."
            yield Hint("endless-read-loop", f"{sentence} {MISSED_END}")


def endless_on_empty_input(failure: Failure, trials: Trials) -> Iterator[Hint]:
    """On empty input there is nothing to solve. A slow start would not have read anything."""
    run, queries = failure.smallest.run, _queries_before_a_hang(failure.smallest, trials)
    is_busy = run.cpu_seconds >= run.seconds / 10
    if not queries or not is_busy or not all(each.run.stop for each in trials.seen):
        return
    least = trials.run(queries[0])
    empty = trials.run(b"") if least and least.run.stop and least.run.input_offset else None
    if empty and empty.run.stop:
        sentence = f"Even on empty input it is still running after {empty.run.own_seconds:.1f} s."
        yield Hint("endless-read-loop", f"{sentence} {MISSED_END}")


def early_stop(failure: Failure, trials: Trials) -> Iterator[Hint]:
    """A query is to blame if it silences one that is right after other queries."""
    passed = [each for each in trials.seen if each.passed and each.expected.strip()]
    queries = _queries(failure.smallest, trials)
    if not passed or not queries or not _is_silent(failure.smallest):
        return
    good = min(passed, key=lambda each: each.size).input
    if _passes(2 * good, trials) and _is_silent(trials.run(queries[0] + good)):
        yield Hint(
            "stops-early",
            f"It stops at {quoted_input(queries[0])}, and answers nothing from there on: "
            f"{quoted_input(good)} is right alone, but gets no answer after that line.",
        )


def kept_state(failure: Failure, trials: Trials) -> Iterator[Hint]:
    """Two inputs that each pass, and fail when one follows the other."""
    together = failure.smallest
    queries = _queries(together, trials)
    if len(queries) < 2 or together.run.stop:
        return
    has_right_lines = filled_lines(together.printed) == filled_lines(together.expected)
    if together.ended_normally and has_right_lines:
        return
    first, last = b"".join(queries[:-1]), queries[-1]
    if _passes(first, trials) and _passes(last, trials):
        yield Hint(
            "depends-on-other-lines",
            f"An answer depends on the other lines. {quoted_input(first)} is right alone, and so "
            f"is {quoted_input(last)}, but together they fail. A usual cause is a value that is "
            "kept from one line to the next.",
        )


def _queries(trial: Trial, trials: Trials) -> list[bytes]:
    """A trial that is too large to study has none."""
    is_small = trial.size <= MAX_STUDIED_BYTES and trial.input.count(b"\n") <= MAX_QUERIES
    return trials.problem.queries(trial.input) if is_small else []


def _queries_before_a_hang(trial: Trial, trials: Trials) -> list[bytes]:
    has_read_all = trial.run.input_offset == len(trial.input)
    return _queries(trial, trials) if trial.run.stop and has_read_all else []


def _passes(data: bytes, trials: Trials) -> bool:
    trial = trials.run(data)
    return bool(trial and trial.passed)


def _is_silent(trial: Trial | None) -> bool:
    return bool(trial and trial.ended_normally and not trial.printed.strip())
