"""A mistake as data: a change to one or more stages of a right solution."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeVar

from explain.outputs import filled_lines
from explain.trials import Knowledge
from harness.model.hint import Hint

Value = TypeVar("Value")


class Mistake(NamedTuple):
    hints: tuple[Hint, ...]  # They describe the output, never the source.
    changes: Mapping[str, Callable[..., Any]]  # Each is filed under the name of its stage.


def mistake_of(kind: str, sentence: str, **changes: Callable[..., Any]) -> Mistake:
    return Mistake((Hint(kind, sentence),), changes)


class Mistakes:
    def __init__(self, mistakes: Iterable[Mistake] = ()) -> None:
        self.members = tuple(mistakes)
        self.changes: dict[str, list[Callable[..., Any]]] = {}
        for each in self.members:
            for stage, change in each.changes.items():
                self.changes.setdefault(stage, []).append(change)

    def without(self, mistake: Mistake) -> Mistakes:
        return Mistakes(each for each in self.members if each is not mistake)

    def apply(self, stage: str, value: Value, *context: object) -> Value:
        for change in self.changes.get(stage, ()):
            value = change(value, *context)
        return value


class Output(NamedTuple):
    """What a program printed for some queries."""

    queries: list[bytes]
    lines: list[str]  # A blank line is an empty string.


class Imitated(NamedTuple):
    """An output whose lines some mistakes explain."""

    output: Output
    blocks: list[list[str]]  # Each has the lines that were printed for one query.


class Imitator:
    """A solution that can make mistakes. This one knows only the right answers."""

    survey = b""  # The output for this input shows most mistakes.

    def __init__(self, problem: Knowledge) -> None:
        self.problem = problem

    def mistakes(self, outputs: list[Output]) -> list[Mistake]:
        """The mistakes that might have printed these outputs, the likeliest first."""
        return []

    def imitate(self, query: bytes, mistakes: Mistakes) -> list[str]:
        """The lines that a solution with these mistakes prints, without the blank ones."""
        return filled_lines(b"".join(self.problem.expected(query) or []))

    def arrangement(self, mistakes: Mistakes, outputs: list[Imitated]) -> list[Hint]:
        """What is wrong with the order and the blank lines, once the other lines are explained."""
        return []
