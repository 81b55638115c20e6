"""Experiments for a program that reads or writes somewhere else than dredd does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from explain.evidence.trials import Trials
from explain.model.diagnosis import Channels, RunChange
from explain.model.failure import Failure
from harness.model.outcome import Trial
from harness.model.source import Source
from harness.model.verdict import OUTPUT_FORMAT_ERROR
from harness.run.program import Setup
from harness.text import quoted

MAX_ARGUMENTS = 20
MAX_FILE_NAMES = 4
FILE_NAME = r"(?:\./)?(?:\w[\w-]{0,40}/){0,3}(?:\w[\w-]{0,40}\.[A-Za-z]\w{0,5}|input|in|data)"


def other_channels(failure: Failure, trials: Trials) -> Channels:
    failed = failure.smallest
    if failed.outcome.verdict == OUTPUT_FORMAT_ERROR or not failed.expected.strip():
        return _misplaced_answer(failure.case) or Channels()
    if misplaced := _misplaced_answer(failed) or _misplaced_answer(failure.case):
        return misplaced
    for way_in, setup in _other_ways_in(failure):
        trial = trials.vary(failed, failed.input, setup)
        if trial and (misplaced := _misplaced_answer(trial, way_in)):
            return misplaced
        if trial and trial.is_nearly_right:
            return Channels(way_in)
    return Channels()


def _misplaced_answer(trial: Trial, way_in: RunChange | None = None) -> Channels | None:
    answer = trial.expected.split()
    if not answer or trial.printed.split() == answer:
        return None
    for name, content in trial.run.files:
        if content.split() == answer:
            return Channels(way_in, answer_file=name)
    if not trial.printed.strip() and trial.run.errors.split() == answer:
        return Channels(way_in, answers_on_stderr=True)
    return None


def _other_ways_in(failure: Failure) -> Iterator[tuple[RunChange, Setup]]:
    """Other ways to give the input, unless the program has read from standard input."""
    data = failure.smallest.input
    if failure.smallest.run.input_offset or not data or not failure.source:
        return
    for name in _file_names(failure.source)[:MAX_FILE_NAMES]:
        change = RunChange("reads-a-file", f"the input is in a file {quoted(name)}")
        yield change, Setup(files={name: data})
    words = data.decode("ascii", "replace").split()
    if len(words) <= MAX_ARGUMENTS and "".join(words).isprintable():
        yield RunChange("reads-arguments", "the input is given as arguments"), Setup(tuple(words))
    change = RunChange("reads-a-file", "an argument names a file that holds the input")
    yield change, Setup(("input.txt",), {"input.txt": data})


def _file_names(source: Source) -> list[str]:
    """The strings in a source that could name a file below the program's folder."""
    literals = dict.fromkeys(re.findall(rf"""(?<=["'])(?:{FILE_NAME})(?=["'])""", source.text))
    names = map(PurePosixPath, literals)
    return [str(name) for name in names if name.parts[0] not in (source.name, source.stem)]
