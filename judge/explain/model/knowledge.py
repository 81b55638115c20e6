"""What is known about a problem besides its cases and its answers."""

from collections.abc import Iterable

from explain.model.failure import Failure
from explain.model.imitation import Imitated, Mistake, Mistakes, Output
from explain.model.outputs import filled_lines
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.problems.problem import Problem

MAX_SPLIT_QUERIES = 200
MAX_SPLIT_BYTES = 128 << 10


class Knowledge(Problem):
    """A problem, with what explains its failures. The defaults suit one that is not known."""

    name = title = ""
    answers_are_lists: bool = False  # Each query gets many lines, which may be out of order.
    survey: bytes = b""  # The output for this input shows most mistakes.

    def queries(self, data: bytes) -> list[bytes]:
        """The parts of an input, each an input itself, whose answers do not depend on the rest."""
        return []

    def smaller(self, data: bytes) -> Iterable[bytes]:
        """Inputs to try in place of a failing one, the smallest first."""
        return []

    def series(self, data: bytes) -> list[bytes]:
        """Inputs that grow in even steps up to one that took too long."""
        return []

    def place(self, data: bytes, line: int) -> str:
        """Where a line of the expected output, counted from 1, stands among the queries."""
        return ""

    def hints(self, failure: Failure, seen: tuple[Trial, ...]) -> Iterable[Hint]:
        """What only this problem can say, each with its strength. It runs nothing."""
        return []

    def mistakes(self, outputs: list[Output]) -> list[Mistake]:
        """The mistakes that might have printed these outputs, the likeliest first."""
        return []

    def imitate(self, query: bytes, mistakes: Mistakes) -> list[str]:
        """The lines that a solution with these mistakes prints, without the blank ones."""
        return filled_lines(b"".join(self.expected(query) or []))

    def arrangement(self, mistakes: Mistakes, outputs: list[Imitated]) -> list[Hint]:
        """What is wrong with the order and the blank lines, once the other lines are explained."""
        return []


def few_queries(problem: Knowledge, trial: Trial) -> list[bytes]:
    """A trial's queries, or none if it is too large to take apart."""
    if trial.size > MAX_SPLIT_BYTES or trial.input.count(b"\n") > MAX_SPLIT_QUERIES:
        return []
    return problem.queries(trial.input)
