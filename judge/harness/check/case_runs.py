"""Runs the cases, and holds on to what an explanation will need."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from typing import BinaryIO

from harness.cases.plan import Plan
from harness.cases.seeds import Seeds
from harness.check.repeats import repeats_of
from harness.check.workers import Workers
from harness.model.case import Case
from harness.model.options import Observer
from harness.model.results import (
    EXECUTION_ERROR,
    ORDER,
    SUCCESS,
    FailingCases,
    GradedRun,
    RecordedRun,
    Results,
    StressTest,
)
from harness.run import grader
from harness.run.compiler import frames_in, require_working
from harness.run.program import Program
from harness.run.system import scratch
from harness.text import decode, quoted

# This much of the cases is held in memory, as evidence for hints.
MAX_KEPT_CASES = 30
MAX_KEPT_BYTES = 4 << 20
MAX_KEPT_UNANSWERED = 20


def run_cases(
    program: Program,
    plan: Plan,
    seeds: Seeds | None,
    files: ExitStack,
    observer: Observer,
    *,
    has_rows: bool,
) -> Results:
    """The results. The smallest failure's output stays open as long as `files` does."""
    runs = _CaseRuns(program, observer, has_rows=has_rows)
    files.callback(runs.close)
    runs.run_listed(plan.cases)
    not_run = plan.cases[len(runs.graded_runs) :]
    for case in plan.unanswered:  # Such an input is large, so each runs alone.
        runs.run_listed([case])
    generated = runs.run_seeds(seeds) if seeds and not runs.failed else None
    variation = "" if runs.failed else runs.repeat()
    return Results(
        graded_runs=runs.graded_runs,
        not_run=not_run,
        failed=runs.failed,
        kept=tuple(runs.kept),
        variation=variation,
        generated=generated,
        unanswered=tuple(runs.unanswered),
    )


class _CaseRuns:
    def __init__(self, program: Program, observer: Observer, *, has_rows: bool) -> None:
        self.program, self.observer, self.has_rows = program, observer, has_rows
        self.workers = Workers(program, observer)
        self.graded_runs: list[GradedRun] = []
        self.unchecked: list[GradedRun] = []  # These were generated, and had no answer.
        self.failed: FailingCases | None = None
        self.kept: list[RecordedRun] = []
        self.unanswered: list[RecordedRun] = []
        self._room = MAX_KEPT_BYTES
        self.runs = 0

    def run_listed(self, cases: Sequence[Case], *, ends_at_a_failure: bool = False) -> None:
        if self.failed and self.graded_runs[-1].run.is_runaway:
            return
        for graded, output in self.workers.run(cases):
            if not self.runs and graded.verdict == EXECUTION_ERROR:
                self._require_working_runtime(graded)
            self._record(graded, output)
            if self.failed and (ends_at_a_failure or graded.run.is_runaway):
                return

    def run_seeds(self, seeds: Seeds) -> StressTest:
        runs_before, rounds = self.runs, seeds.rounds()
        while not self.failed:
            with self.observer.waiting_for("trying the generator's seeds"):
                cases = next(rounds, None)
            if cases is None:
                break
            self.run_listed(cases, ends_at_a_failure=True)
        return seeds.result(self.runs - runs_before, self.unchecked, has_failed=bool(self.failed))

    def repeat(self) -> str:
        """Says which case fails when it is run again. That failure then takes the pass's place."""
        for graded, output in self.workers.run(repeats_of(self.program, self.graded_runs)):
            if graded.verdict != SUCCESS:
                self.graded_runs = [each for each in self.graded_runs if each.case != graded.case]
                self.kept = [each for each in self.kept if each.graded.case != graded.case]
                self._record(graded, output)
                again = f"and then gave {graded.verdict.result} when it was run again"
                return f"case {quoted(graded.case.name)} passed, {again}"
            output.close()
        return ""

    def close(self) -> None:
        if self.failed:
            self.failed.output.close()

    def _record(self, graded: GradedRun, output: BinaryIO) -> None:
        self.runs += 1
        self._keep(graded, output)
        if graded.verdict != SUCCESS:
            self._record_failure(grader.as_recorded(graded, output), output)
        else:
            output.close()

    def _keep(self, graded: GradedRun, output: BinaryIO) -> None:
        slim = graded._replace(run=graded.run._replace(errors=b"", files=()))
        case = graded.case
        if not case.has_answer and not case.command and len(self.unanswered) < MAX_KEPT_UNANSWERED:
            self.unanswered.append(grader.as_recorded(graded, output))
        if graded.verdict == SUCCESS and not case.has_answer:
            if case.command:
                self.unchecked.append(slim)
            return
        self.graded_runs.append(slim)
        if len(self.kept) < MAX_KEPT_CASES:
            size = case.size + scratch.size_of(output) + len(graded.run.errors)
            if size <= self._room:
                self.kept.append(grader.as_recorded(graded, output))
                self._room -= size

    def _record_failure(self, recorded: RecordedRun, output: BinaryIO) -> None:
        if not self.failed:
            self.failed = FailingCases(recorded, output, recorded)
            return
        earlier, kept_output, deciding = self.failed
        if ORDER.index(recorded.graded.verdict) < ORDER.index(deciding.graded.verdict):
            deciding = recorded
        if self._rank(recorded.graded) < self._rank(earlier.graded):
            kept_output.close()
            self.failed = FailingCases(recorded, output, deciding)
        else:
            output.close()
            self.failed = FailingCases(earlier, kept_output, deciding)

    def _rank(self, graded: GradedRun) -> tuple[int, bool, int]:
        """A failure's rank. The lowest is explained. A runaway is last: it cannot be shrunk."""
        verdict = ORDER.index(graded.verdict) if self.has_rows else 0
        return verdict, graded.run.is_runaway, graded.case.size

    def _require_working_runtime(self, graded: GradedRun) -> None:
        """Raises unless the runtime works. A traceback through the program shows that it does."""
        own_lines = frames_in(decode(graded.run.errors), self.program.file_name)
        if not self.program.is_native and not own_lines:
            require_working(self.program)
