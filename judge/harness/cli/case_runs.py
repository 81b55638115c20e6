"""Runs the cases, and holds on to what an explanation will need."""

from __future__ import annotations

from collections.abc import Callable
from typing import BinaryIO

from harness.cli.progress import waiting_for
from harness.cli.seeds import Seeds
from harness.explain import exits, tracebacks
from harness.model.case import Case
from harness.model.outcome import Outcome, Trial
from harness.model.verdict import EXECUTION_ERROR, ORDER, SUCCESS
from harness.run import grader, scratch, toolchain
from harness.run.program import Program

# What is held in memory of the cases that do not decide, as evidence for hints.
MAX_KEPT_CASES = 30
MAX_KEPT_BYTES = 4 << 20

OnOutcome = Callable[[Outcome], None]


class CaseRuns:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.outcomes: list[Outcome] = []
        self.failed: tuple[Outcome, BinaryIO] | None = None  # the one that decides, and its output
        self.kept: list[Trial] = []
        self._room = MAX_KEPT_BYTES

    def run_listed(self, cases: list[Case], show: OnOutcome) -> None:
        for case in cases:
            with waiting_for(f"running case {case.name}"):
                outcome = self._run(case)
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

    def _run(self, case: Case) -> Outcome:
        output = scratch.capture_file()
        outcome = grader.run_case(self.program, case, output, self.program.limits)
        if not self.outcomes and outcome.verdict == EXECUTION_ERROR:
            self._require_working_runtime(outcome)
        self.outcomes.append(outcome._replace(run=outcome.run._replace(errors=b"", files=())))
        self._keep(outcome, output)
        if ORDER.index(outcome.verdict) < ORDER.index(
            self.failed[0].verdict if self.failed else SUCCESS
        ):
            self.close()
            self.failed = outcome, output
        else:
            output.close()
        return outcome

    def _keep(self, outcome: Outcome, output: BinaryIO) -> None:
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
