"""What a user's reference tells about one failing input: which cuts of it are inputs too."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from harness.errors import JudgeError
from harness.model.outcome import Trial
from harness.model.problem import Problem
from harness.problems.parts import without_a_part
from harness.run.helper import Helper, StoppedError
from harness.run.system import pause

MAX_RUNS, MAX_HANGS, MAX_SECONDS = 400, 10, 15
# A reference may hang on a cut that is no input, so it gets a few times what a whole case took.
SLACK, MIN_RUN_SECONDS = 4, 0.3
SAMPLED_LINES = 8
QUICK_CUTS = 8  # These are the halves and the quarters.
# The number in `Case 3:` changes when an earlier case is dropped.
CASE_NUMBER = rb"^(\D{0,20})\d+(?=[.:)](?:\s|$))"


class Cuts(Problem):
    name = title = ""
    has_users_reference = True

    def __init__(self, reference: Helper, case: Trial) -> None:
        self.reference, self.whole = reference, _unnumbered(case.expected)
        self.deadline = pause.now() + MAX_SECONDS
        self.run_seconds = max(MIN_RUN_SECONDS, SLACK * reference.longest_seconds)
        self.hangs = 0
        self.answers: dict[bytes, bytes | None] = {case.input: case.expected}
        sample = case.input.splitlines(keepends=True)[:SAMPLED_LINES]
        if len(sample) == 1 and sample[0].endswith(b"\n"):
            sample *= 2  # It takes two lines to show that lines are independent.
        answers = list(map(self._answer, sample))
        self.has_independent_lines = all(answers) and (
            b"".join(filter(None, answers)) == self._answer(b"".join(sample))
        )

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        answer = self._answer(data)
        return None if answer is None else [answer]

    def queries(self, data: bytes) -> list[bytes]:
        is_tidy = self.has_independent_lines and data.endswith(b"\n")
        return data.splitlines(keepends=True) if is_tidy else []

    def smaller(self, data: bytes) -> Iterator[bytes]:
        """A cut is an input if its answer is a part of the whole answer."""
        for cut in _cuts(data.splitlines(keepends=True), self.has_independent_lines):
            is_spent = len(self.answers) > MAX_RUNS or self.hangs >= MAX_HANGS
            if is_spent or pause.now() > self.deadline:
                return
            answer, rest = self._answer(cut), iter(self.whole)
            if answer and answer.strip() and all(line in rest for line in _unnumbered(answer)):
                yield cut

    def _answer(self, data: bytes) -> bytes | None:
        if data not in self.answers and pause.now() < self.deadline + MAX_SECONDS:
            self.answers[data] = None
            try:
                self.answers[data] = self.reference.output(data, "", seconds=self.run_seconds)
            except JudgeError as error:
                self.hangs += isinstance(error, StoppedError)
        return self.answers.get(data)


def _cuts(lines: list[bytes], are_independent: bool) -> Iterator[bytes]:
    """The judge does not know the input's rules, so it makes only cuts that keep its form."""
    if are_independent:
        return map(b"".join, _without_a_run(lines))
    first, rest = b"".join(lines[:1]), lines[1:]
    if re.fullmatch(rb"\s*\d{1,9}\s*", first) and int(first) == len(rest):
        return (b"".join([b"%d\n" % len(kept), *kept]) for kept in _without_a_run(rest) if kept)
    return map(b"".join, _without_a_run(_records(lines)))


def _records(lines: list[bytes]) -> list[bytes]:
    """A record starts at each line that has the first line's form, and is never cut in two."""
    records: list[list[bytes]] = []
    for line in lines:
        if _form(line) == _form(lines[0]):
            records.append([])
        records[-1].append(line)
    return list(map(b"".join, records))


def _form(line: bytes) -> list[bool]:
    """For each word, it says whether that is a number."""
    return [bool(re.fullmatch(rb"-?[\d.]+", word)) for word in line.split()]


def _without_a_run(parts: list[bytes]) -> Iterator[list[bytes]]:
    """A case may take any number of parts, and a last one may have to stay."""
    ends = (
        kept
        for size in range(1, len(parts))
        for kept in (parts[:size], parts[-size:], parts[: size - 1] + parts[-1:])
    )
    fewer = without_a_part(parts)
    return chain(islice(fewer, QUICK_CUTS), ends, fewer)


def _unnumbered(answer: bytes) -> list[bytes]:
    return [re.sub(CASE_NUMBER, rb"\1", line) for line in answer.splitlines()]
