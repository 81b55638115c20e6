"""Shrinks an input of another challenge, with the help of the user's reference."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from explain.budget import Budget, seconds_like
from explain.records.splitter import Behaviour, Splitter
from explain.rerunner import Knowledge
from harness.errors import JudgeError, OutOfTimeError
from harness.model.results import RecordedRun
from harness.run.helper import Helper, StoppedError

MAX_RUNS, MAX_HANGS = 400, 10
SAMPLED_LINES = 8


class ReferenceKnowledge(Knowledge):
    """What a user's reference tells about one failing input: which cuts of it are inputs too."""

    has_users_reference = True

    def __init__(self, reference: Helper, case: RecordedRun, budget: Budget) -> None:
        self.reference, self.budget = reference, budget
        # It may hang on a cut that is no input, so it gets a few times what a whole case took.
        self.run_seconds = seconds_like(reference.longest_seconds)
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
        """The halves of each cut at which the reference splits the input."""
        answer = self._answer(data) or b""
        splitter = Splitter(data, Behaviour(answer), answer, self._run)
        for framing in splitter.framings():
            for line in _from_the_middle(len(framing.body)):
                if self._is_spent():
                    return
                cut = splitter.cut_at(framing, line)
                if cut and splitter.holds_in_another_order(framing, cut):
                    yield from (cut.first.data, cut.second.data)

    def _is_spent(self) -> bool:
        return len(self.answers) > MAX_RUNS or self.hangs >= MAX_HANGS or not self.budget.has_time()

    def _run(self, data: bytes) -> Behaviour | None:
        answer = None if self._is_spent() else self._answer(data)
        return None if answer is None else Behaviour(answer)

    def _answer(self, data: bytes) -> bytes | None:
        if data not in self.answers:
            try:
                self.answers[data] = self.reference.output(
                    data, "", seconds=self.run_seconds, make_run=self.budget.run
                )
            except OutOfTimeError:
                return None
            except JudgeError as error:
                self.answers[data] = None
                self.hangs += isinstance(error, StoppedError)
        return self.answers[data]


def _from_the_middle(size: int) -> list[int]:
    """Every place between two lines. A cut near the middle gains the most."""
    return sorted(range(1, size), key=lambda line: abs(2 * line - size))
