"""The Knight's Dialer, as a Problem."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from harness.model.case import Case, read_start
from harness.model.hint import Hint
from harness.model.problem import Failure, Problem, Trials
from harness.paths import CASE_FOLDERS, EXAMPLE, LECTURE
from harness.problems.dialer import hangs, reference, strangers
from harness.problems.dialer.boundary import SMALL_HOPS, boundary_hints
from harness.problems.dialer.imitation import imitation_hints
from harness.problems.dialer.observations import one_line_each_hints, plain_facts
from harness.problems.dialer.outputs import (
    answers_to_study,
    blocks_by_pair,
)
from harness.problems.dialer.pairs import has_pair_form, parse_pairs, place_of, smaller_pairs
from harness.problems.dialer.reference import input_of


class Dialer(Problem):
    name = "dialer"
    title = "the Knight's Dialer"

    def cases(self, scratch: Path) -> list[Case]:
        """The course's example first, and then from small to large."""
        inputs = [path for folder in CASE_FOLDERS for path in sorted(folder.glob("*/input.txt"))]
        cases = [Case(path.parent.name, path, path.with_name("output.txt")) for path in inputs]
        cases = [case for case in cases if case.expected.is_file()]  # a user may have added one
        return sorted(cases, key=lambda c: (c.input.parent != EXAMPLE, c.expected.stat().st_size))

    def reads(self, data: bytes) -> bool:
        return has_pair_form(data)

    def expected(self, data: bytes) -> Iterable[bytes] | None:
        pairs = parse_pairs(data)
        return reference.output(pairs) if pairs or not data else None

    def queries(self, data: bytes) -> list[bytes]:
        pairs = parse_pairs(data)
        lines = {pair: input_of([pair]) for pair in set(pairs)}
        return [lines[pair] for pair in pairs]

    def smaller(self, data: bytes) -> Iterable[bytes]:
        pairs = parse_pairs(data)
        return map(input_of, smaller_pairs(pairs)) if pairs else []

    def place(self, data: bytes, line: int) -> str:
        return place_of(parse_pairs(data), line)

    def causes(self, failure: Failure, trials: Trials) -> list[Hint]:
        if pointer := strangers.pasted_function_hint(failure.source):
            return [pointer]
        if endless := hangs.read_loop_hints(failure.failed, trials):
            return endless
        if slow := hangs.slowness_hints(failure.failed, trials):
            return slow
        if hints := imitation_hints(failure, trials):
            pairs = parse_pairs(failure.smallest.input)
            is_late = failure.failed.ended_normally and all(p.hops > SMALL_HOPS for p in pairs)
            return hints + (
                self.scope(failure, trials) if is_late else _public_inputs_hints(trials)
            )
        if strangers.is_stranger(failure, trials.seen):
            blocks = blocks_by_pair(answers_to_study(trials.seen))
            return [*one_line_each_hints(blocks), strangers.NOT_A_DIALER]
        return []

    def scope(self, failure: Failure, trials: Trials) -> list[Hint]:
        pairs = parse_pairs(failure.smallest.input)
        if failure.failed.run.stop:
            return hangs.stuck_pair_hints(failure.failed, trials)
        hints = boundary_hints(pairs[0], failure.smallest, trials) if len(pairs) == 1 else []
        return hints + _public_inputs_hints(trials)

    def facts(self, failure: Failure, trials: Trials) -> list[Hint]:
        return plain_facts(blocks_by_pair(answers_to_study(trials.seen)))


def _public_inputs_hints(trials: Trials) -> list[Hint]:
    """A student who has tried only these would not suspect the program."""
    runs = (trials.run(read_start(folder / "input.txt")) for folder in (EXAMPLE, LECTURE))
    if not all(trial and trial.passed for trial in runs):
        return []
    sentence = "The course's example and the lecture's input both pass, so they do not show this."
    return [Hint("public-inputs-pass", sentence)]
