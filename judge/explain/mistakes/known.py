"""Which problems have known mistakes, and the runs that tell their mistakes apart."""

import re
from collections.abc import Iterator
from functools import partial

from explain.facts import Facts
from explain.mistakes.arrangement import arrangement
from explain.mistakes.dialer import MISTAKES, simulate
from explain.mistakes.fitting import (
    Mistake,
    Mistakes,
    Output,
    Simulated,
    Simulator,
    fitting_mistakes,
)
from explain.mistakes.keypads import keypad_mistakes
from explain.rerunner import Rerunner
from harness.model.case import read_start
from harness.model.hint import Hint
from harness.model.results import WRONG_ANSWER, RecordedRun
from harness.paths import EXAMPLE, PROJECT
from harness.problems.count import MODULUS, Count, lines_of
from harness.problems.dialer import Dialer, Pair, input_of
from harness.run.system.parallel import in_parallel

COUNT = rb"[0-9]{1,4000}"  # Python refuses to read a longer number.
LECTURE, ALL_IN_ONE = (PROJECT / "judge" / "expected" / x for x in ("lecture", "all-in-one"))


class DialerSimulator(Simulator):
    # Every move from every start.
    survey = input_of(Pair(key, hops) for hops in (3, 2, 1, 4) for key in "6051234789")

    def mistakes(self, outputs: list[Output]) -> list[Mistake]:
        return [*MISTAKES, *keypad_mistakes(outputs)]

    def simulate(self, query: bytes, mistakes: Mistakes) -> list[str]:
        start, hops = query.decode().split()
        return simulate(Pair(start, int(hops)), mistakes)

    def arrangement(self, mistakes: Mistakes, outputs: list[Simulated]) -> list[Hint]:
        return arrangement(mistakes, outputs)


SIMULATORS = {Dialer.name: DialerSimulator}


def usual_mistakes(facts: Facts, rerunner: Rerunner) -> list[Hint]:
    has_printed = any(each.printed.strip() for each in rerunner.seen)
    is_wrong = facts.smallest.graded.verdict == WRONG_ANSWER
    if not is_wrong or not has_printed:
        return []
    simulator = SIMULATORS.get(rerunner.problem.name, Simulator)(rerunner.problem)
    fit = partial(fitting_mistakes, facts.smallest, simulator=simulator)
    # The built-in cases tell the mistakes apart, though a few show only on the inputs below.
    ended = {each.input for each in rerunner.seen if each.is_whole and each.ended_normally}
    has_built_in_cases = read_start(ALL_IN_ONE / "input.txt") in ended
    if has_built_in_cases and (hints := fit(rerunner.seen, has_run_telling_inputs=True)):
        return hints
    some = rerunner.problem.queries(facts.case.input)[:3]
    # This input has a repeat and is out of order, which tells read loops apart.
    there_and_back = b"".join([*reversed(some), *some])
    telling = in_parallel(rerunner.run, [x for x in (simulator.survey, there_and_back) if x])
    has_run_them = rerunner.may_run and (all(telling) or rerunner.budget.has_time())
    return fit(rerunner.seen, has_run_telling_inputs=has_run_them)


def no_remainder(facts: Facts) -> Iterator[Hint]:
    failed = [recorded for recorded in (facts.smallest, *facts.cases) if not recorded.passed]
    if facts.problem.name == Count.name and all(map(_is_right_but_too_large, failed)):
        sentence = "Every count is right, but it does not take the remainder modulo 1,000,000,007."
        yield Hint("no-modulo", sentence)


def _is_right_but_too_large(recorded: RecordedRun) -> bool:
    counts = recorded.printed.split()
    if recorded.graded.verdict != WRONG_ANSWER or not all(re.fullmatch(COUNT, x) for x in counts):
        return False
    remainders = [int(count) % MODULUS for count in counts]
    return (
        counts != recorded.expected.split()
        and lines_of(remainders).split() == recorded.expected.split()
    )


def public_inputs(facts: Facts) -> Iterator[Hint]:
    """A note for a student who has tried only those, and so does not suspect the program."""
    passed = {each.input for each in facts.cases if each.passed}
    if all(read_start(folder / "input.txt") in passed for folder in (EXAMPLE, LECTURE)):
        sentence = "The course's example and the lecture's input pass, so they do not show this."
        yield Hint("public-inputs-pass", sentence)
