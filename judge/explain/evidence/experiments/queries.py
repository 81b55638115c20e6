"""Runs the queries of an input one by one, and together with others."""

from __future__ import annotations

from explain.evidence.trials import Trials
from explain.model.diagnosis import TwoInputs
from explain.model.failure import Failure
from explain.model.knowledge import MAX_SPLIT_BYTES, Knowledge, few_queries
from explain.model.outputs import filled_lines
from harness.model.outcome import Run, Trial
from harness.model.verdict import WRONG_ANSWER

REPEATS = 3


def repeated_query(failed: Trial, problem: Knowledge) -> bytes:
    """The last query, if the program hangs after its input and keeps answering that."""
    queries = few_queries(problem, failed)
    if not queries or not _hangs_after_its_input(failed):
        return b""
    last = filled_lines(b"".join(problem.expected(queries[-1]) or []))
    repeated = filled_lines(failed.expected) + REPEATS * last
    printed = filled_lines(failed.printed[: 2 * MAX_SPLIT_BYTES])
    return queries[-1] if last and printed[: len(repeated)] == repeated else b""


def hang_on_empty_input(failed: Trial, trials: Trials) -> Run | None:
    """A run that hangs on empty input, where there is nothing to solve."""
    queries = few_queries(trials.problem, failed)
    is_busy = failed.run.cpu_seconds >= failed.run.seconds / 10
    if not queries or not _hangs_after_its_input(failed) or not is_busy:
        return None
    if not all(each.run.stop for each in trials.seen):
        return None
    least = trials.run(queries[0])
    if not least or not least.run.stop or not least.run.input_offset:
        return None
    empty = trials.run(b"")
    return empty.run if empty and empty.run.stop else None


def run_telling_inputs(failure: Failure, trials: Trials) -> bool:
    """Runs the inputs that tell mistakes apart, and says whether it did."""
    has_printed = any(each.printed.strip() for each in trials.seen)
    if failure.smallest.outcome.verdict != WRONG_ANSWER or not has_printed:
        return False
    some = trials.problem.queries(failure.case.input)[:3]
    # This input has a repeat and is out of order, which tells read loops apart.
    there_and_back = b"".join([*reversed(some), *some])
    for data in (trials.problem.survey, there_and_back):
        if data:
            trials.run(data)
    return trials.may_run


def silenced(failed: Trial, trials: Trials) -> TwoInputs | None:
    """A query that silences another, which is right after other queries."""
    passed = [each for each in trials.seen if each.passed and each.expected.strip()]
    queries = few_queries(trials.problem, failed)
    if not passed or not queries or not _is_silent(failed):
        return None
    good = min(passed, key=lambda each: each.size).input
    if _passes(2 * good, trials) and _is_silent(trials.run(queries[0] + good)):
        return TwoInputs(queries[0], good)
    return None


def _hangs_after_its_input(trial: Trial) -> bool:
    return bool(trial.run.stop) and trial.run.input_offset == len(trial.input)


def _passes(data: bytes, trials: Trials) -> bool:
    trial = trials.run(data)
    return bool(trial and trial.passed)


def _is_silent(trial: Trial | None) -> bool:
    return bool(trial and trial.ended_normally and not trial.printed.strip())
