"""Experiments for a program that reads or writes somewhere else than dredd does."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

from explain.facts import Facts, tested
from explain.rerunner import Rerunner
from harness.languages.languages import code_of
from harness.model.hint import Hint
from harness.model.results import RecordedRun
from harness.model.source import Source
from harness.run.program import Setup
from harness.text import quoted

MAX_ARGUMENTS = 20
MAX_FILE_NAMES = 4
MAX_OTHER_CASES = 4
FILE_NAME = r"(?:\./)?(?:\w[\w-]{0,40}/){0,3}(?:\w[\w-]{0,40}\.[A-Za-z]\w{0,5}|input|in|data)"
ONLY_STANDARD_INPUT = "dredd gives the input only on standard input"
ONLY_STANDARD_OUTPUT = "dredd reads only standard output"


class WayIn(NamedTuple):
    """Another way to give a program its input."""

    hint: Hint
    run: Callable[[RecordedRun], RecordedRun | None]


def other_channels(facts: Facts, rerunner: Rerunner) -> list[Hint]:
    failed = facts.smallest
    # This is seen in the run as it was graded, so it is no guess even with one case.
    misplaced = _misplaced_answer(failed) or _misplaced_answer(facts.case)
    if misplaced or failed.is_nearly_right or not failed.expected.strip():
        return misplaced
    for way in _by_a_setup(facts, rerunner):
        recorded = way.run(failed)
        if recorded and _finds_the_answer(recorded):
            fixed = _fixed_inputs(way, facts)
            return [tested(hint, fixed) for hint in (way.hint, *_misplaced_answer(recorded))]
    return []


def _fixed_inputs(way: WayIn, facts: Facts) -> list[bytes]:
    """The input that this way is known to fix, and a second one if there is any."""
    first = facts.smallest.input
    failing = [case for case in facts.cases if case.expected.strip() and not case.passed]
    for case in sorted(failing, key=lambda case: len(case.input))[:MAX_OTHER_CASES]:
        if case.input != first and _finds_the_answer(way.run(case)):
            return [first, case.input]
    return [first]


def _finds_the_answer(recorded: RecordedRun | None) -> bool:
    return bool(recorded and (recorded.is_nearly_right or _misplaced_answer(recorded)))


def _by_a_setup(facts: Facts, rerunner: Rerunner) -> Iterator[WayIn]:
    failed = facts.smallest
    if failed.run.has_read or not failed.input or not facts.source:
        return

    def way_in(kind: str, words: str, setup: Callable[[bytes], Setup]) -> WayIn:
        hint = Hint(kind, f"It finds the answer when {words}, but {ONLY_STANDARD_INPUT}.")
        return WayIn(hint, lambda base: rerunner.vary(base, base.input, setup(base.input)))

    for name in _file_names(facts.source)[:MAX_FILE_NAMES]:
        yield way_in("reads-a-file", f"the input is in a file {quoted(name)}", partial(_file, name))
    if _arguments(failed.input).arguments:
        yield way_in("reads-arguments", "the input is given as arguments", _arguments)
    yield way_in("reads-a-file", "an argument names a file that holds the input", _named_file)


def _file(name: str, data: bytes) -> Setup:
    return Setup(files={name: data})


def _named_file(data: bytes) -> Setup:
    return Setup(("input.txt",), {"input.txt": data})


def _arguments(data: bytes) -> Setup:
    """The input's words as arguments, or none if nobody would type them."""
    words = data.decode("ascii", "replace").split()
    can_be_typed = len(words) <= MAX_ARGUMENTS and "".join(words).isprintable()
    return Setup(tuple(words) if can_be_typed else ())


def _misplaced_answer(recorded: RecordedRun) -> list[Hint]:
    answer = recorded.expected.split()
    if not answer or recorded.printed.split() == answer:
        return []
    for name, content in recorded.run.files:
        if content.split() == answer:
            sentence = f"It writes the answer to the file {quoted(name)}"
            return [Hint("writes-a-file", f"{sentence}, but {ONLY_STANDARD_OUTPUT}.")]
    if not recorded.printed.strip() and recorded.run.errors.split() == answer:
        sentence = f"It prints the answer on standard error, but {ONLY_STANDARD_OUTPUT}."
        return [Hint("answers-on-stderr", sentence)]
    return []


def _file_names(source: Source) -> list[str]:
    """The strings in a source that could name a file below the program's folder."""
    literals = dict.fromkeys(re.findall(rf"""(?<=["'])(?:{FILE_NAME})(?=["'])""", code_of(source)))
    names = map(PurePosixPath, literals)
    return [str(name) for name in names if name.parts[0] not in (source.name, source.stem)]
