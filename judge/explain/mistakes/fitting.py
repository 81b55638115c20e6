"""Finds the one or two mistakes with which a right solution prints just what the program did.

A mistake is a hint, and a change to some stage of a right solution. The first mistakes that give
the lines of every output seen are taken. Order and blank lines are compared after that.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from explain.outputs import filled_lines, stripped_lines
from explain.rerunner import Knowledge
from harness.model.hint import Hint
from harness.model.results import RecordedRun
from harness.text import decode, quoted, quoted_input

Value = TypeVar("Value")
FEW_LINES = 5_000
MAX_LINES = 100_000  # This holds for all outputs together, and bounds the memory.
MAX_QUERIES = 200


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


class Simulated(NamedTuple):
    """An output whose lines some mistakes explain."""

    output: Output
    blocks: list[list[str]]  # Each has the lines that were printed for one query.


class Simulator:
    """A solution that can make mistakes. This one knows only the right answers."""

    survey = b""  # The output for this input shows most mistakes.

    def __init__(self, problem: Knowledge) -> None:
        self.problem = problem

    def mistakes(self, outputs: list[Output]) -> list[Mistake]:
        """The mistakes that might have printed these outputs, the likeliest first."""
        return []

    def simulate(self, query: bytes, mistakes: Mistakes) -> list[str]:
        """The lines that a solution with these mistakes prints, without the blank ones."""
        return filled_lines(b"".join(self.problem.expected(query) or []))

    def arrangement(self, mistakes: Mistakes, outputs: list[Simulated]) -> list[Hint]:
        """What is wrong with the order and the blank lines, once the other lines are explained."""
        return []


# Each changes which lines of the input are answered.
READ_LOOP_MISTAKES = [
    mistake_of(
        "first-only", "It answers only the first line of its input.", queries=lambda q: q[:1]
    ),
    mistake_of(
        "last-only", "It answers only the last line of its input.", queries=lambda q: q[-1:]
    ),
    mistake_of(
        "last-dropped", "It never answers the last line of its input.", queries=lambda q: q[:-1]
    ),
    mistake_of(
        "first-dropped", "It never answers the first line of its input.", queries=lambda q: q[1:]
    ),
    mistake_of("every-other-line", "It answers only every second line.", queries=lambda q: q[::2]),
    mistake_of(
        "last-twice",
        "It answers the last line twice. A usual cause is a read that fails at the end of the "
        "input, and leaves the old values.",
        queries=lambda q: q + q[-1:],
    ),
    mistake_of(
        "first-repeated",
        "Each line is right alone, but every later line gets the first line's answer.",
        queries=lambda q: q[:1] * len(q),
    ),
    mistake_of(
        "results-kept",
        "It prints the answers to the earlier lines again before each new answer.",
        queries=lambda q: [query for end in range(len(q)) for query in q[: end + 1]],
    ),
]


class Observed:
    """An output of the program, held ready to be compared with many known mistakes."""

    def __init__(self, recorded: RecordedRun, simulator: Simulator) -> None:
        self.recorded, self.simulator = recorded, simulator
        self.output = Output(
            simulator.problem.queries(recorded.input), stripped_lines(decode(recorded.printed))
        )
        self.filled = list(filter(None, self.output.lines))

    def blocks(self, mistakes: Mistakes) -> list[list[str]] | None:
        """The printed lines for each query, if they are the known mistake's. Blank lines are left
        for later, and so is the order within a list."""
        queries = mistakes.apply("queries", self.output.queries)
        answers: Iterable[list[str]] = (self.simulator.simulate(x, mistakes) for x in queries)
        if not self.output.queries:
            answers = [filled_lines(self.recorded.expected)]
        ignores_order = self.simulator.problem.answers_are_lists
        blocks, start = [], 0
        for answer in answers:
            block = self.filled[start : start + len(answer)]
            if block != answer and not (ignores_order and sorted(block) == sorted(answer)):
                return None
            blocks.append(block)
            start += len(block)
        return blocks if start == len(self.filled) else None


def fitting_mistakes(
    smallest: RecordedRun,
    seen: tuple[RecordedRun, ...],
    simulator: Simulator,
    *,
    has_run_telling_inputs: bool,
) -> list[Hint]:
    observed = _observed_outputs(smallest, seen, simulator)
    short = [each.output for each in observed if len(each.output.lines) <= FEW_LINES]
    mistakes = [*READ_LOOP_MISTAKES, *simulator.mistakes(short)]
    for candidates in _simplest_first(mistakes, len(observed)):
        fits = (each for each in candidates if _reproduces(each, observed))
        descriptions = (_described(fit, observed, simulator) for fit in fits)
        hints = _best(descriptions) if has_run_telling_inputs else _shared(list(descriptions))
        if hints is not None:
            return hints
    return []


def _observed_outputs(
    smallest: RecordedRun, seen: tuple[RecordedRun, ...], simulator: Simulator
) -> list[Observed]:
    """The outputs to simulate, or none unless the smallest failure is among them.

    They go from small to large, so that a mistake that does not fit is ruled out early.
    """
    others = [recorded for recorded in seen if recorded is not smallest]
    others.sort(key=lambda recorded: len(recorded.printed) + recorded.size)
    observed, room = [], MAX_LINES
    for recorded in (smallest, *others):
        lines = max(recorded.printed.count(b"\n"), recorded.expected.count(b"\n"))
        is_small = (
            recorded.is_whole and lines <= room and recorded.input.count(b"\n") <= MAX_QUERIES
        )
        if is_small and recorded.ended_normally:
            room -= lines
            observed.append(Observed(recorded, simulator))
        elif recorded is smallest:
            return []
    return observed


def _simplest_first(mistakes: list[Mistake], outputs: int) -> Iterator[Iterator[Mistakes]]:
    """No mistake, then each one alone, and then each two together."""
    if outputs > 0:
        yield iter([Mistakes()])
        yield (Mistakes([mistake]) for mistake in mistakes)
    if outputs > 1:  # Two mistakes together can simulate a single output by chance.
        yield map(Mistakes, combinations(mistakes, 2))


def _best(descriptions: Iterator[list[Hint]]) -> list[Hint] | None:
    """The first fit that needs no other order, or else the first of all."""
    first = None
    for hints in descriptions:
        if all(hint.kind != "order" for hint in hints):
            return hints
        first = first or hints
    return first


def _shared(descriptions: list[list[Hint]]) -> list[Hint] | None:
    """The hints that all fits share. Without more runs, only those are certain."""
    if not descriptions:
        return None
    return [hint for hint in descriptions[0] if all(hint in other for other in descriptions)]


def _reproduces(mistakes: Mistakes, observed: list[Observed]) -> bool:
    return all(each.blocks(mistakes) is not None for each in observed)


def _described(fit: Mistakes, observed: list[Observed], simulator: Simulator) -> list[Hint]:
    hints = []
    queries = list(dict.fromkeys(query for each in observed for query in each.output.queries))
    elsewhere = []  # These mistakes do not show in the smallest failure, so they come last.
    for mistake in fit.members:
        first, *rest = mistake.hints
        examples = (_example(query, fit, fit.without(mistake), simulator) for query in queries)
        # A mistake in the read loop changes no single answer, so it has no example.
        example = "" if "queries" in mistake.changes else next(filter(None, examples), "")
        told = [first._replace(sentence=first.sentence + example), *rest]
        if _reproduces(fit.without(mistake), observed[:1]):
            elsewhere += told
        else:
            hints += told
    simulated = [Simulated(each.output, each.blocks(fit) or []) for each in observed]
    arrangement = simulator.arrangement(fit, simulated)
    kinds_shown = {hint.kind for hint in simulator.arrangement(fit, simulated[:1])}
    arrangement.sort(key=lambda hint: hint.kind not in kinds_shown)
    return hints + arrangement + elsewhere


def _example(query: bytes, fit: Mistakes, without: Mistakes, simulator: Simulator) -> str:
    """What one mistake changes in the answer to a query."""
    printed = Counter(simulator.simulate(query, fit))
    before = Counter(simulator.simulate(query, without))
    right = Counter(simulator.simulate(query, Mistakes()))
    extra = next(iter((printed - before) & (printed - right)), None)
    lost = next((line for line in before if line in right and line not in printed), None)
    if extra is None:
        return f" For {quoted_input(query)} it leaves out {quoted(lost)}." if lost else ""
    times = f" {printed[extra]} times" if printed[extra] > 1 else ""
    instead = f", and not {quoted(lost)}" if lost else ""
    return f" For {quoted_input(query)} it prints {quoted(extra)}{times}{instead}."
