"""Tries edits, the likeliest first, and checks the best of them as dredd would."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from harness.edits.batch import Test, passed_tests
from harness.edits.edit import Edit, line_of, repeated
from harness.edits.literal_edits import Difference, literal_edits
from harness.edits.statement_edits import statement_edits
from harness.edits.syntax import Code
from harness.edits.token_edits import token_edits
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.outcome import Trial
from harness.model.problem import Failure
from harness.model.verdict import SUCCESS
from harness.run import grader, pause, process, scratch
from harness.run.lanes import MAX_LANES, processors
from harness.run.program import Program
from harness.text import decode, encode

MAX_SHOWN = 3
MAX_CHECKED = 4
MAX_FIRST_EDITS = 2  # that get a second edit on top
MAX_FAILURES_READ = 4
CHECKING_SHARE = 0.25  # of the time, kept for the real checks

Item = TypeVar("Item")
Result = TypeVar("Result")


class Budget(NamedTuple):
    rounds: tuple[int, ...]  # how many edits each tries. One that finds a pass is the last
    second_edits: int
    seconds: float  # of processor time, for a copy on a tiny case
    lanes: int = MAX_LANES  # javac uses several processors by itself


BUDGETS = {
    "Python": Budget((300, 1500), 700, 0.04),
    "C": Budget((300, 1700), 700, 0.01),
    "C++": Budget((100, 160), 100, 0.03),
    "Java": Budget((100, 100), 100, 0.3, lanes=1),
}


class Repair(NamedTuple):
    edits: tuple[Edit, ...]  # a second one applies to the text that the first gives
    text: str
    passes: int  # a count of cases
    failure: Trial | None = None  # the smallest that is left


class Search:
    def __init__(
        self,
        program: Program,
        failure: Failure,
        cases: list[Trial],
        seconds: float,
        show_progress: Callable[[str], None],
    ) -> None:
        self.program, self.failure, self.show_progress = program, failure, show_progress
        self.budget, self.copies_run = BUDGETS[program.language.name], 0
        self.deadline = pause.now() + seconds
        self.last_try = self.deadline - CHECKING_SHARE * seconds
        self.cases = sorted((x for x in cases if x.size < grader.KEPT_BYTES), key=lambda x: x.size)

    def run(self) -> list[Repair]:
        """Up to three repairs that pass every case, on different lines, or one that helps."""
        smallest, case = self.failure.smallest, self.failure.case
        if smallest.size >= grader.KEPT_BYTES:
            return []
        # An edit helps if it passes all of these.
        needed = [smallest, *(each for each in self.cases if each.passed or each is case)]
        needed = list({each.input: each for each in needed}.values())
        original = Repair((), self.program.source.text, self.failure.passes)
        helping: list[Repair] = []
        candidates = self._candidates(original, [smallest, *self.cases])
        for size in self.budget.rounds:
            passing, better = self._tried(candidates[:size], needed)
            if repairs := self._checked_passes(passing):
                return repairs
            helping, candidates = helping + passing + better, candidates[size:]
        return self._with_a_second_edit(helping, needed, original.passes)

    def _with_a_second_edit(
        self, helping: list[Repair], needed: list[Trial], passes_before: int
    ) -> list[Repair]:
        best_first = sorted(helping, key=lambda each: -each.passes)
        checked = _in_parallel(self._checked, self._one_for_each_line(best_first)[:MAX_FIRST_EDITS])
        better = [each for each in checked if each and each.passes > passes_before]
        for first in better:
            if not first.failure:
                return [first]
            second = self._candidates(first, [first.failure])[: self.budget.second_edits]
            if repairs := self._checked_passes(self._tried(second, [first.failure, *needed])[0]):
                return repairs[:1]
        # After a time-out some cases were never run, so nobody knows how many more pass.
        is_counted = None not in self.failure.passed.values()
        return better if is_counted and len(self._one_for_each_line(helping)) == 1 else []

    def _candidates(self, base: Repair, runs: list[Trial]) -> list[Repair]:
        language = self.program.language.name
        code = Code(base.text, is_python=language == "Python")
        failed = [each for each in runs if not each.passed][:MAX_FAILURES_READ]
        differences = [Difference(decode(each.printed), decode(each.expected)) for each in failed]
        edits = [
            *literal_edits(code, differences),
            *token_edits(code, language),
            *statement_edits(code, language),
        ]
        edits += repeated(list(edits), base.text)
        texts: dict[str, Edit] = {}
        for edit in sorted(edits, key=lambda edit: edit.cost)[: 2 * sum(self.budget.rounds)]:
            texts.setdefault(edit.applied(base.text), edit)
        texts.pop(base.text, None)
        return [Repair((*base.edits, edit), text, 0) for text, edit in texts.items()]

    def _tried(
        self, candidates: list[Repair], needed: list[Trial]
    ) -> tuple[list[Repair], list[Repair]]:
        """Those that pass all cases here, and the others that pass the needed ones."""
        if not candidates or pause.now() > self.last_try:
            return [], []
        self.show_progress(f"running edited copies, {self.copies_run:,} so far")
        rest = [case for case in self.cases if all(case.input != each.input for each in needed)]
        tests = [self._test(trial) for trial in (*needed, *rest)]
        copies = [(number, each.text) for number, each in enumerate(candidates)]
        lanes = min(self.budget.lanes, processors(), len(copies))
        results: dict[int, int] = {}
        for part in _in_parallel(
            lambda lane: passed_tests(
                self.program, dict(copies[lane::lanes]), tests, self.last_try
            ),
            range(lanes),
        ):
            results.update(part)
        self.copies_run += len(results)
        scored = [candidates[n]._replace(passes=results[n]) for n in sorted(results)]
        passing = [each for each in scored if each.passes == len(tests)]
        return passing, [each for each in scored if len(needed) <= each.passes < len(tests)]

    def _test(self, trial: Trial) -> Test:
        """A copy is not optimised, so it gets several times the program's own time."""
        start_up = min(each.run.cpu_seconds for each in (trial, *self.cases))
        own = 0 if trial.run.is_runaway else trial.run.cpu_seconds - start_up
        return Test(trial.input, trial.expected, self.budget.seconds + 5 * own + 4e-6 * trial.size)

    def _checked_passes(self, passing: list[Repair]) -> list[Repair]:
        """A far less likely edit may pass only by making up for the bug, so it is not shown."""
        near = [each for each in passing if each.edits[-1].cost <= passing[0].edits[-1].cost + 1]
        for best in near[:MAX_CHECKED]:
            if (first := self._checked(best)) and not first.failure:
                others = _in_parallel(
                    self._checked, self._one_for_each_line([best, *near])[1:MAX_SHOWN]
                )
                return [first, *(each for each in others if each and not each.failure)]
        return []

    def _checked(self, repair: Repair) -> Repair | None:
        """With dredd's command, on every case. None if it breaks one, or if time runs out."""
        self.show_progress("checking an edited copy")
        source = self.program.source._replace(content=encode(repair.text))
        copy, failures = Program(source, self.program.scratch, self.program.limits), []
        try:
            copy.start_build(self.deadline - pause.now())
            if not copy.build().succeeded:
                return None
            for case, has_passed in self.failure.passed.items():
                if failure := self._failure_on(copy, case):
                    failures.append(failure)
                    if has_passed or failure.run.is_runaway or len(failures) > len(self.cases):
                        return None
        except JudgeError:
            return None
        smallest = min(failures, key=lambda each: each.size, default=None)
        return repair._replace(passes=len(self.failure.passed) - len(failures), failure=smallest)

    def _failure_on(self, copy: Program, case: Case) -> Trial | None:
        limits = copy.limits._replace(seconds=min(copy.limits.seconds, self.deadline - pause.now()))
        with scratch.capture_file() as output:
            outcome = grader.run_case(copy, case, output, limits)
            return None if outcome.verdict == SUCCESS else grader.as_trial(outcome, output)

    def _one_for_each_line(self, repairs: list[Repair]) -> list[Repair]:
        first: dict[int, Repair] = {}
        for each in repairs:
            first.setdefault(line_of(self.program.source.text, each.edits[0].place), each)
        return list(first.values())


def _in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(MAX_LANES) as pool:
        try:
            return list(pool.map(work, items))
        except SystemExit:  # a signal has come, and the threads must end soon
            process.stop_for_good()
            raise
