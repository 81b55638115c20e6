"""The Knight's Dialer, as a Problem."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from harness.model.case import Case, read_start
from harness.model.hint import Hint
from harness.model.problem import Failure, Problem, Trials
from harness.model.verdict import WRONG_ANSWER
from harness.paths import CASE_FOLDERS, EXAMPLE, LECTURE
from harness.problems.dialer import hangs, reference, strangers
from harness.problems.dialer.boundary import SMALL_HOPS, boundary_hints
from harness.problems.dialer.fit_hints import fitted_hints
from harness.problems.dialer.observations import one_line_each_hints, plain_facts
from harness.problems.dialer.outputs import Answer, answers_to_study, blocks_by_pair
from harness.problems.dialer.pairs import has_pair_form, parse_pairs, place_of, smaller_pairs
from harness.problems.dialer.read_keypad import keypad_hints
from harness.problems.dialer.reference import Pair, input_of
from harness.problems.dialer.relations import relation_hints
from harness.problems.dialer.spelling import mapping_hints
from harness.problems.dialer.subsets import repeat_hints, silence_hints, subset_hints
from harness.problems.keypad import KEYS

# Takes every move from every start. Its first and last pairs have numbers, to anchor the blanks.
SURVEY = [Pair(key, hops) for hops in (3, 2, 1, 4) for key in "6051234789"]
LONE_PAIRS = [*(Pair(key, 3) for key in KEYS), *(Pair("6", hops) for hops in (1, 2, 4, 5))]
PAST_ANY_BUFFER = Pair("6", 12)


class Dialer(Problem):
    name = "dialer"
    title = "the Knight's Dialer"

    def cases(self, scratch: Path) -> list[Case]:
        """The course's example first, and then from small to large."""
        inputs = [path for folder in CASE_FOLDERS for path in sorted(folder.glob("*/input.txt"))]
        cases = [Case(path.parent.name, path, path.with_name("output.txt")) for path in inputs]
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
        if hints := _imitation_hints(failure, trials):
            is_late = all(pair.hops > SMALL_HOPS for pair in parse_pairs(failure.smallest.input))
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


def _imitation_hints(failure: Failure, trials: Trials) -> list[Hint]:
    """A wrong answer beside a crash is often the same bug, seen more clearly."""
    is_wrong = failure.failed.outcome.verdict == WRONG_ANSWER
    if is_wrong and not any(trial.printed.strip() for trial in trials.seen):
        trials.run(input_of([PAST_ANY_BUFFER]))
        return silence_hints(trials.seen)
    if is_wrong:
        trials.run(input_of(SURVEY))
    answers = answers_to_study(trials.seen)
    if not is_wrong or SURVEY[-1] in blocks_by_pair(answers):
        return hints_from(answers)
    if hints := fitted_hints(answers):
        return hints
    # Its blank lines hide which pair a number is for, so each pair gets a run of its own.
    lone = [trial for pair in LONE_PAIRS if (trial := trials.run(input_of([pair])))]
    return hints_from(answers_to_study([failure.smallest, *lone]) if lone else answers)


def hints_from(answers: list[Answer]) -> list[Hint]:
    blocks = blocks_by_pair(answers)
    if hints := mapping_hints(blocks):
        return hints
    if hints := keypad_hints(blocks):
        repeats = repeat_hints(blocks)  # which a fit may explain as well
        return (repeats and fitted_hints(answers)) or hints + repeats
    return fitted_hints(answers) or relation_hints(blocks) or subset_hints(blocks)


def _public_inputs_hints(trials: Trials) -> list[Hint]:
    """A student who has tried only these would not suspect the program."""
    runs = (trials.run(read_start(folder / "input.txt")) for folder in (EXAMPLE, LECTURE))
    if not all(trial and trial.passed for trial in runs):
        return []
    sentence = "The course's example and the lecture's input both pass, so they do not show this."
    return [Hint("public-inputs-pass", sentence)]
