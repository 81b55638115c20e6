"""Which queries fail and which do not, by their start and their size.

Many queries go into one run where a pass proves them all. A failure is quoted for a lone query.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.outcome import Stop, Trial
from harness.model.problem import Failure
from harness.text import quoted_input

SMALL_SIZE = 5
STEPS_DOWN = 3
MAX_SUSPECTS = 12


def boundary(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    scale = trials.problem.scale
    failed = _lone_failure(failure.smallest, trials) if scale else None
    if not scale or not failed:
        return
    start, size = split_query(failed.input)

    def passes(starts: Iterable[str], sizes: Iterable[int]) -> bool:
        trial = trials.run(b"".join(query(each, n) for n in sizes for each in starts))
        return bool(trial and trial.passed)

    if size > scale.max_swept:
        return
    fails = f"{_failure_words(failed)} on {quoted_input(failed.input)}"
    top, others = max(SMALL_SIZE, size), [each for each in scale.starts if each != start]
    tried = f"Tried up to {scale.name} = {top}, it"
    if size == 1 and passes(scale.starts, range(2, top + 1)):
        yield Hint("only-hops-1", f"{tried} fails only when {scale.name} is 1: it {fails}.")
    elif others and passes(others, range(1, top + 1)):
        yield Hint("only-some-keys", f"{tried} is right from every key but {start}: it {fails}.")
    else:
        for last in range(size - 1, max(0, size - 1 - STEPS_DOWN), -1):
            if passes(scale.starts, range(1, last + 1)):
                where = " from every key" if others else ""
                sentence = f"It is right{where} up to {scale.name} = {last}, and {fails}."
                yield Hint("right-up-to", sentence)
                return


def query(start: str, size: int) -> bytes:
    return f"{start} {size}\n".lstrip().encode()


def split_query(data: bytes) -> tuple[str, int]:
    *start, size = data.decode().split()
    return " ".join(start), int(size)


def _lone_failure(trial: Trial, trials: TrialRunner) -> Trial | None:
    """A run that was stopped has not been shrunk, so its queries are tried one by one."""
    queries = trials.problem.queries(trial.input)
    if not trial.run.stop:
        return trial if queries == [trial.input] else None
    suspects = sorted(set(queries), key=lambda each: split_query(each)[::-1])[:MAX_SUSPECTS]
    for alone in filter(None, map(trials.run, suspects)):
        if alone.run.stop:
            start, size = split_query(alone.input)
            series = (trials.run(query(start, n)) for n in range(1, size + 1))
            return next((each for each in series if each and not each.passed), None)
    return None


def _failure_words(trial: Trial) -> str:
    """A trial's limits are tighter than dredd's, so a stop is not called a time-out."""
    if trial.run.stop is Stop.TIME:
        return f"is still running after {trial.run.own_seconds:.1f} s"
    if trial.run.stop:
        return f"takes more and more {trial.run.stop.name.lower()}"
    return "crashes" if trial.run.exit_code else "is wrong"
