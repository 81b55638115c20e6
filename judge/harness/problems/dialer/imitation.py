"""Gets outputs that tell much, and tries each way of reproducing them."""

from __future__ import annotations

from harness.model.hint import Hint
from harness.model.problem import Failure, Trials
from harness.model.verdict import WRONG_ANSWER
from harness.problems.dialer.fit_hints import fitted_hints
from harness.problems.dialer.outputs import (
    Answer,
    aligned,
    answers_to_study,
    blocks_by_pair,
    wrong_blocks,
)
from harness.problems.dialer.read_keypad import keypad_hints
from harness.problems.dialer.reference import Pair, input_of
from harness.problems.dialer.relations import relation_hints
from harness.problems.dialer.rewrites import rewrite_hint
from harness.problems.dialer.spelling import mapping_hints
from harness.problems.dialer.subsets import repeat_hints, silence_hints, subset_hints
from harness.problems.keypad import KEYS

# Takes every move from every start. Its first and last pairs have numbers, to anchor the blanks.
SURVEY = [Pair(key, hops) for hops in (3, 2, 1, 4) for key in "6051234789"]
LONE_PAIRS = [*(Pair(key, 3) for key in KEYS), *(Pair("6", hops) for hops in (1, 2, 4, 5))]
PAST_ANY_BUFFER = Pair("6", 12)


def imitation_hints(failure: Failure, trials: Trials) -> list[Hint]:
    if failure.failed.outcome.verdict != WRONG_ANSWER:
        # A wrong answer beside a crash is often the same bug, seen more clearly.
        return hints_from(answers_to_study(trials.seen))
    if not any(trial.printed.strip() for trial in trials.seen):
        trials.run(input_of([PAST_ANY_BUFFER]))
        return silence_hints(trials.seen)
    trials.run(input_of(SURVEY))
    answers = answers_to_study(trials.seen)
    if SURVEY[-1] in blocks_by_pair(answers):
        return hints_from(answers)
    if hints := _simplest(answers):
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
    return _simplest(answers) or relation_hints(blocks) or subset_hints(blocks)


def _simplest(answers: list[Answer]) -> list[Hint]:
    """One change to every number is simpler than two mistakes that add up to it."""
    hints = fitted_hints(answers)
    blocks = {pair: block for pair, block in blocks_by_pair(answers).items() if pair.hops > 1}
    if hints[1:] and aligned(blocks) and (hint := rewrite_hint(blocks, wrong_blocks(blocks))):
        return [hint]
    return hints
