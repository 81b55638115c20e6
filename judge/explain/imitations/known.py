"""Which problems have imitations, and the runs that tell their mistakes apart."""

import re
from collections.abc import Iterator

from explain.facts import Facts
from explain.imitations.arrangement import arrangement
from explain.imitations.dialer import MISTAKES, imitate
from explain.imitations.fitting import (
    Imitated,
    Imitator,
    Mistake,
    Mistakes,
    Output,
    fitting_mistakes,
)
from explain.imitations.keypads import keypad_mistakes
from explain.trials import Trials
from harness.model.case import read_start
from harness.model.hint import Hint
from harness.model.outcome import WRONG_ANSWER, Trial
from harness.paths import EXAMPLE, PROJECT
from harness.problems.count import MODULUS, Count, lines_of
from harness.problems.dialer import Dialer, Pair, input_of

COUNT = rb"[0-9]{1,4000}"  # Python refuses to read a longer number.
LECTURE = PROJECT / "judge" / "expected" / "lecture"


class DialerImitator(Imitator):
    # Every move from every start.
    survey = input_of(Pair(key, hops) for hops in (3, 2, 1, 4) for key in "6051234789")

    def mistakes(self, outputs: list[Output]) -> list[Mistake]:
        return [*MISTAKES, *keypad_mistakes(outputs)]

    def imitate(self, query: bytes, mistakes: Mistakes) -> list[str]:
        start, hops = query.decode().split()
        return imitate(Pair(start, int(hops)), mistakes)

    def arrangement(self, mistakes: Mistakes, outputs: list[Imitated]) -> list[Hint]:
        return arrangement(mistakes, outputs)


IMITATORS = {Dialer.name: DialerImitator}


def usual_mistakes(facts: Facts, trials: Trials) -> list[Hint]:
    has_printed = any(each.printed.strip() for each in trials.seen)
    is_wrong = facts.smallest.outcome.verdict == WRONG_ANSWER
    if not is_wrong or not has_printed:
        return []
    imitator = IMITATORS.get(trials.problem.name, Imitator)(trials.problem)
    some = trials.problem.queries(facts.case.input)[:3]
    # This input has a repeat and is out of order, which tells read loops apart.
    there_and_back = b"".join([*reversed(some), *some])
    telling = [trials.run(data) for data in (imitator.survey, there_and_back) if data]
    has_run_them = trials.may_run and (all(telling) or trials.budget.has_time())
    return fitting_mistakes(
        facts.smallest, trials.seen, imitator, has_run_telling_inputs=has_run_them
    )


def no_remainder(facts: Facts) -> Iterator[Hint]:
    failed = [trial for trial in (facts.smallest, *facts.cases) if not trial.passed]
    if facts.problem.name == Count.name and all(map(_is_right_but_too_large, failed)):
        sentence = "Every count is right, but it does not take the remainder modulo 1,000,000,007."
        yield Hint("no-modulo", sentence)


def _is_right_but_too_large(trial: Trial) -> bool:
    counts = trial.printed.split()
    if trial.outcome.verdict != WRONG_ANSWER or not all(re.fullmatch(COUNT, x) for x in counts):
        return False
    remainders = [int(count) % MODULUS for count in counts]
    return (
        counts != trial.expected.split() and lines_of(remainders).split() == trial.expected.split()
    )


def public_inputs(facts: Facts) -> Iterator[Hint]:
    """A note for a student who has tried only those, and so does not suspect the program."""
    passed = {each.input for each in facts.cases if each.passed}
    if all(read_start(folder / "input.txt") in passed for folder in (EXAMPLE, LECTURE)):
        sentence = "The course's example and the lecture's input pass, so they do not show this."
        yield Hint("public-inputs-pass", sentence)
