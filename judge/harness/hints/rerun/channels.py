"""Experiments for a program that reads or writes somewhere else than dredd does."""

from __future__ import annotations

from collections.abc import Iterator

from harness.evidence.trials import Trials
from harness.hints.rerun.file_names import file_names
from harness.model.failure import Failure
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.verdict import OUTPUT_FORMAT_ERROR
from harness.run.program import Setup
from harness.text import quoted

MAX_ARGUMENTS = 20
MAX_FILE_NAMES = 4
ONLY_STANDARD_INPUT = "dredd gives the input only on standard input"
ONLY_STANDARD_OUTPUT = "dredd reads only standard output"


def other_channel(failure: Failure, trials: Trials) -> list[Hint]:
    failed = failure.smallest
    if failed.outcome.verdict == OUTPUT_FORMAT_ERROR or not failed.expected.strip():
        return _misplaced_answer(failure.case)
    if misplaced := _misplaced_answer(failed) or _misplaced_answer(failure.case):
        return misplaced
    for kind, change, setup in _other_ways_in(failure):
        trial = trials.vary(failed, failed.input, setup)
        if trial and (trial.is_nearly_right or _misplaced_answer(trial)):
            sentence = f"It finds the answer when {change}, but {ONLY_STANDARD_INPUT}."
            return [Hint(kind, sentence), *_misplaced_answer(trial)]
    return []


def _misplaced_answer(trial: Trial) -> list[Hint]:
    answer = trial.expected.split()
    if not answer or trial.printed.split() == answer:
        return []
    for name, content in trial.run.files:
        if content.split() == answer:
            sentence = f"It writes the answer to the file {quoted(name)}"
            return [Hint("writes-a-file", f"{sentence}, but {ONLY_STANDARD_OUTPUT}.")]
    if not trial.printed.strip() and trial.run.errors.split() == answer:
        sentence = f"It prints the answer on standard error, but {ONLY_STANDARD_OUTPUT}."
        return [Hint("answers-on-stderr", sentence)]
    return []


def _other_ways_in(failure: Failure) -> Iterator[tuple[str, str, Setup]]:
    """There are none for a program that has read from its standard input."""
    data = failure.smallest.input
    if failure.smallest.run.input_offset or not data or not failure.source:
        return
    for name in file_names(failure.source)[:MAX_FILE_NAMES]:
        yield "reads-a-file", f"the input is in a file {quoted(name)}", Setup(files={name: data})
    words = data.decode("ascii", "replace").split()
    if len(words) <= MAX_ARGUMENTS and "".join(words).isprintable():
        yield "reads-arguments", "the input is given as arguments", Setup(tuple(words))
    setup = Setup(("input.txt",), {"input.txt": data})
    yield "reads-a-file", "an argument names a file that holds the input", setup
