"""Experiments for a program that reads or writes somewhere else than dredd does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from explain.builds.copier import Copier
from explain.failure import Failure
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.source import Source
from harness.run.grader import try_case
from harness.run.program import Setup
from harness.source.comments import code_of
from harness.text import quoted

MAX_ARGUMENTS = 20
MAX_FILE_NAMES = 4
FILE_NAME = r"(?:\./)?(?:\w[\w-]{0,40}/){0,3}(?:\w[\w-]{0,40}\.[A-Za-z]\w{0,5}|input|in|data)"
FULL_PATH = r"""(?<=["'])/(?!dev/)[^"'\n]+/[^"'\n]+(?=["'])"""
ONLY_STANDARD_INPUT = "dredd gives the input only on standard input"
ONLY_STANDARD_OUTPUT = "dredd reads only standard output"


def other_channels(failure: Failure) -> list[Hint]:
    failed = failure.smallest
    if not failure.can_be_probed:
        return []
    misplaced = _misplaced_answer(failed) or _misplaced_answer(failure.case)
    if misplaced or failed.is_nearly_right or not failed.expected.strip():
        return misplaced
    for kind, words, setup in _other_ways_in(failure):
        trial = failure.trials.vary(failed, failed.input, setup)
        if trial and (trial.is_nearly_right or _misplaced_answer(trial)):
            sentence = f"It finds the answer when {words}, but {ONLY_STANDARD_INPUT}."
            return [Hint(kind, sentence), *_misplaced_answer(trial)]
    return list(_by_a_full_path(failure))


def _by_a_full_path(failure: Failure) -> Iterator[Hint]:
    program, failed = failure.program, failure.smallest
    named = re.search(FULL_PATH, code_of(program.source)) if program else None
    if not program or not named or not failure.trials.may_run or failed.run.is_runaway:
        return
    text = program.source.text.replace(named[0], "/dev/stdin")
    copy = Copier(program, is_confined=failure.options.confines).copy(text)
    trial = copy.build().succeeded and try_case(copy, failed.outcome.case, copy.limits)
    if trial and trial.is_nearly_right:
        sentence = f"It finds the answer when the input is in `{named[0]}`, but dredd does not"
        yield Hint("reads-a-file", f"{sentence} have that file. Read standard input instead.")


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
    """Other ways to give the input, each with its hint's kind and its words."""
    data = failure.smallest.input
    if failure.smallest.run.has_read or not data or not failure.source:
        return
    for name in _file_names(failure.source)[:MAX_FILE_NAMES]:
        yield "reads-a-file", f"the input is in a file {quoted(name)}", Setup(files={name: data})
    words = data.decode("ascii", "replace").split()
    if len(words) <= MAX_ARGUMENTS and "".join(words).isprintable():
        yield "reads-arguments", "the input is given as arguments", Setup(tuple(words))
    setup = Setup(("input.txt",), {"input.txt": data})
    yield "reads-a-file", "an argument names a file that holds the input", setup


def _file_names(source: Source) -> list[str]:
    """The strings in a source that could name a file below the program's folder."""
    literals = dict.fromkeys(re.findall(rf"""(?<=["'])(?:{FILE_NAME})(?=["'])""", code_of(source)))
    names = map(PurePosixPath, literals)
    return [str(name) for name in names if name.parts[0] not in (source.name, source.stem)]
