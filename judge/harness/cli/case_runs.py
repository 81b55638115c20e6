"""Runs the cases, and holds on to what an explanation will need."""

from __future__ import annotations

from typing import BinaryIO

from harness.cli.progress import waiting_for
from harness.cli.seeds import Seeds
from harness.explain import tracebacks
from harness.model.case import Case
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Trial
from harness.model.verdict import EXECUTION_ERROR, ORDER, SUCCESS
from harness.run import grader, scratch, toolchain
from harness.run.lanes import Lanes
from harness.run.program import Program
from harness.text import counted, quoted

# What is held in memory of the other cases, as evidence for hints.
MAX_KEPT_CASES = 30
MAX_KEPT_BYTES = 4 << 20

BATCH = 32  # cases run side by side
MAX_REPEATS = 100
REPEAT_SECONDS = 2


class CaseRuns:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.outcomes: list[Outcome] = []
        self.deciding: Trial | None = None  # the first failure with the verdict that counts
        self.smallest: tuple[Trial, BinaryIO] | None = None  # the smallest failure, and its output
        self.hints: list[Hint] = []
        self.kept: list[Trial] = []
        self._room = MAX_KEPT_BYTES

    def run_listed(self, cases: list[Case]) -> None:
        lanes, ahead = None, dict[Case, Outcome]()
        for index, case in enumerate(cases):
            if not ahead and not self.deciding and index and cases[index + 1 : index + 2]:
                lanes = lanes or Lanes(self.program, self.outcomes[0].run.seconds)
                with waiting_for("running the cases"):
                    ahead = lanes.run(cases[index : index + BATCH]) if lanes.is_open else {}
            parallel = ahead.pop(case, None)
            with waiting_for(f"running case {case.name}"):
                outcome = self._run(case, parallel)
            if lanes and parallel and parallel.run.stop:  # it may only have been held up
                lanes.reopen_if_quick(outcome.run.seconds)
            if outcome.run.is_runaway:
                break

    def search(self, seeds: Seeds) -> str:
        before = len(self.outcomes)
        with waiting_for("trying the generator's seeds"):
            for case in seeds.cases():
                if self._run(case).verdict != SUCCESS:
                    break
        return seeds.summary(len(self.outcomes) - before, all_passed=not self.deciding)

    def close(self) -> None:
        if self.smallest:
            self.smallest[1].close()

    def _run(self, case: Case, parallel: Outcome | None = None) -> Outcome:
        if parallel and parallel.verdict == SUCCESS:
            with case.expected.open("rb") as as_printed:
                self._record(parallel, as_printed)
            return parallel
        outcome, output = self._run_alone(case, parallel)
        if not self.outcomes and outcome.verdict == EXECUTION_ERROR:
            self._require_working_runtime(outcome)
        self._record(outcome, output)
        worst = self.deciding.outcome.verdict if self.deciding else SUCCESS
        if ORDER.index(outcome.verdict) < ORDER.index(worst):
            self.deciding = grader.as_trial(outcome, output)
        is_smaller = not self.smallest or _size(outcome) < _size(self.smallest[0].outcome)
        if outcome.verdict != SUCCESS and is_smaller:
            self.close()
            self.smallest = grader.as_trial(outcome, output), output
        else:
            output.close()
        return outcome

    def _run_alone(self, case: Case, parallel: Outcome | None) -> tuple[Outcome, BinaryIO]:
        """If it failed beside other cases and now passes, it is repeated for a while."""
        runs, seconds = 0, 0.0
        while True:
            output = scratch.capture_file()
            outcome = grader.run_case(self.program, case, output, self.program.limits)
            if outcome.verdict != SUCCESS or not parallel or parallel.run.stop:
                return outcome, output
            runs, seconds = runs + 1, seconds + outcome.run.seconds
            if runs == MAX_REPEATS or seconds > REPEAT_SECONDS:
                sentence = (
                    f"Case {quoted(case.name)} gave {parallel.verdict.result} once, while another "
                    f"case was running, and then passed {counted(runs, 'time')} alone. Either its "
                    "results vary, or two runs disturb each other."
                )
                self.hints[:] = [Hint("varies", sentence)]
                return outcome, output
            output.close()

    def _record(self, outcome: Outcome, output: BinaryIO) -> None:
        self.outcomes.append(outcome._replace(run=outcome.run._replace(errors=b"", files=())))
        if len(self.kept) < MAX_KEPT_CASES:
            size = _size(outcome)[1] + scratch.size_of(output) + len(outcome.run.errors)
            if size <= self._room:
                self.kept.append(grader.as_trial(outcome, output))
                self._room -= size

    def _require_working_runtime(self, outcome: Outcome) -> None:
        """A traceback through the program's own lines shows that the runtime works."""
        fault = tracebacks.read(self.program, outcome.run)
        if not self.program.is_native and not (fault and fault.line):
            toolchain.require_working(self.program)


def _size(outcome: Outcome) -> tuple[bool, int]:
    """A runaway counts as larger than any other failure, since it cannot be shrunk."""
    case = outcome.case
    return outcome.run.is_runaway, case.input.stat().st_size + case.expected.stat().st_size
