"""Runs the cases, and holds on to what an explanation will need."""

from __future__ import annotations

from collections.abc import Callable
from typing import BinaryIO

from harness.cli.progress import waiting_for
from harness.cli.seeds import Seeds
from harness.explain import exits, tracebacks
from harness.explain.reruns import unrepeated_hint
from harness.model.case import Case
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Trial
from harness.model.verdict import EXECUTION_ERROR, ORDER, SUCCESS
from harness.run import grader, scratch, toolchain
from harness.run.lanes import Lanes
from harness.run.program import Program

# What is held in memory of the cases that do not decide, as evidence for hints.
MAX_KEPT_CASES = 30
MAX_KEPT_BYTES = 4 << 20

BATCH = 32  # cases run side by side before their lines are shown
MAX_HUNTING_RUNS = 100
HUNTING_SECONDS = 2

OnOutcome = Callable[[Outcome], None]


class CaseRuns:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.outcomes: list[Outcome] = []
        self.failed: tuple[Outcome, BinaryIO] | None = None  # the one that decides, and its output
        self.hints: list[Hint] = []
        self.kept: list[Trial] = []
        self._room = MAX_KEPT_BYTES

    def run_listed(self, cases: list[Case], show: OnOutcome) -> None:
        lanes, ahead = None, dict[Case, Outcome]()
        for index, case in enumerate(cases):
            if not ahead and not self.failed and index and cases[index + 1 : index + 2]:
                lanes = lanes or Lanes(self.program, self.outcomes[0].run.seconds)
                with waiting_for("running the cases"):
                    ahead = lanes.run(cases[index : index + BATCH]) if lanes.is_open else {}
            in_company = ahead.pop(case, None)
            with waiting_for(f"running case {case.name}"):
                outcome = self._run(case, in_company)
            if lanes and in_company and in_company.run.stop:  # it may only have been held up
                lanes.reopen_if_quick(outcome.run.seconds)
            show(outcome)
            if exits.is_runaway(outcome.run):
                break

    def search(self, seeds: Seeds, show: OnOutcome) -> str:
        before = len(self.outcomes)
        with waiting_for("trying the generator's seeds"):
            for case in seeds.cases():
                if self._run(case).verdict != SUCCESS:
                    break
        if self.failed:
            show(self.failed[0])
        return seeds.summary(len(self.outcomes) - before, all_passed=not self.failed)

    def close(self) -> None:
        if self.failed:
            self.failed[1].close()

    def _run(self, case: Case, in_company: Outcome | None = None) -> Outcome:
        if in_company and in_company.verdict == SUCCESS:
            with case.expected.open("rb") as as_printed:
                self._record(in_company, as_printed)
            return in_company
        outcome, output = self._run_alone(case, in_company)
        if not self.outcomes and outcome.verdict == EXECUTION_ERROR:
            self._require_working_runtime(outcome)
        self._record(outcome, output)
        worst = self.failed[0].verdict if self.failed else SUCCESS
        if ORDER.index(outcome.verdict) < ORDER.index(worst):
            self.close()
            self.failed = outcome, output
        else:
            output.close()
        return outcome

    def _run_alone(self, case: Case, in_company: Outcome | None) -> tuple[Outcome, BinaryIO]:
        """A failure in company that does not come again at once is hunted for a while."""
        runs, seconds = 0, 0.0
        while True:
            output = scratch.capture_file()
            outcome = grader.run_case(self.program, case, output, self.program.limits)
            if outcome.verdict != SUCCESS or not in_company or in_company.run.stop:
                return outcome, output
            runs, seconds = runs + 1, seconds + outcome.run.seconds
            if runs == MAX_HUNTING_RUNS or seconds > HUNTING_SECONDS:
                self.hints[:] = [unrepeated_hint(in_company, runs)]
                return outcome, output
            output.close()

    def _record(self, outcome: Outcome, output: BinaryIO) -> None:
        self.outcomes.append(outcome._replace(run=outcome.run._replace(errors=b"", files=())))
        if len(self.kept) < MAX_KEPT_CASES:
            size = sum(path.stat().st_size for path in (outcome.case.input, outcome.case.expected))
            if (size := size + scratch.size_of(output) + len(outcome.run.errors)) <= self._room:
                self.kept.append(grader.as_trial(outcome, output))
                self._room -= size

    def _require_working_runtime(self, outcome: Outcome) -> None:
        """A traceback through the program's own lines shows that the runtime works."""
        fault = tracebacks.read(self.program, outcome.run)
        if not self.program.is_native and not (fault and fault.line):
            toolchain.require_working(self.program)
