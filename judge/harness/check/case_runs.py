"""Runs the cases, and holds on to what an explanation will need."""

from __future__ import annotations

from collections import deque
from contextlib import ExitStack
from typing import BinaryIO

from harness.cases.plan import Plan
from harness.cases.seeds import Seeds
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.options import Observer, Options
from harness.model.outcome import (
    EXECUTION_ERROR,
    ORDER,
    SUCCESS,
    Failed,
    FlakyCase,
    Generated,
    Outcome,
    Results,
    Trial,
)
from harness.run import grader
from harness.run.compiler import frames_in, require_working
from harness.run.program import Program
from harness.run.system import scratch
from harness.run.system.parallel import in_parallel, lane_count
from harness.text import decode

# This much of the cases is held in memory, as evidence for hints.
MAX_KEPT_CASES = 30
MAX_KEPT_BYTES = 4 << 20
MAX_KEPT_UNANSWERED = 20

SIDE_BY_SIDE = 32  # The lanes get this many cases at a time.
MAX_REPEATS = 100
REPEAT_SECONDS = 2
MIN_SECONDS, MAX_SECONDS = 0.3, 1.5  # A lane's time limit lies between these.
SLACK = 6  # A case may take this many times as long as the first.


def run_cases(
    program: Program,
    plan: Plan,
    seeds: Seeds | None,
    files: ExitStack,
    observer: Observer,
    options: Options,
) -> Results:
    """The results. The smallest failure's output stays open as long as `files` does."""
    runs = _CaseRuns(program, observer, options)
    files.callback(runs.close)
    runs.run_listed(plan.cases)
    not_run = plan.cases[len(runs.outcomes) :]
    runs.run_unanswered(plan.unanswered)
    generated = runs.run_seeds(seeds) if seeds and not runs.failed else None
    return Results(
        outcomes=runs.outcomes,
        not_run=not_run,
        failed=runs.failed,
        kept=tuple(runs.kept),
        flaky=runs.flaky,
        generated=generated,
        unanswered=tuple(runs.unanswered),
    )


class _CaseRuns:
    def __init__(self, program: Program, observer: Observer, options: Options) -> None:
        self.program, self.observer, self.options = program, observer, options
        self.outcomes: list[Outcome] = []
        self.unchecked: list[Outcome] = []  # These were generated, and had no answer.
        self.failed: Failed | None = None
        self.flaky: FlakyCase | None = None
        self.kept: list[Trial] = []
        self.unanswered: list[Trial] = []
        self._room = MAX_KEPT_BYTES
        self._lanes: Lanes | None = None

    def run_listed(self, cases: list[Case]) -> None:
        ahead: dict[Case, Outcome] = {}
        for index, case in enumerate(cases):
            ahead = ahead or self._run_ahead(cases[index : index + SIDE_BY_SIDE])
            parallel = ahead.pop(case, None)
            with self.observer.waiting_for(f"running case {case.name}"):
                outcome = self._run(case, parallel)
            if self._lanes and parallel and parallel.run.stop:  # It may only have been held up.
                self._lanes.reopen_if_quick(outcome.run.seconds)
            if outcome.run.is_runaway:
                break

    def run_unanswered(self, cases: tuple[Case, ...]) -> None:
        for case in cases:
            if self.outcomes and self.outcomes[-1].run.is_runaway:
                break
            with self.observer.waiting_for(f"running {case.name}"):
                self._run(case)

    def run_seeds(self, seeds: Seeds) -> Generated:
        inputs_run = 0
        with self.observer.waiting_for("trying the generator's seeds"):
            for case in seeds.cases():
                inputs_run += 1
                if self._run(case).verdict != SUCCESS:
                    break
        return seeds.result(inputs_run, self.unchecked, has_failed=bool(self.failed))

    def close(self) -> None:
        if self.failed:
            self.failed.output.close()

    def _run_ahead(self, cases: list[Case]) -> dict[Case, Outcome]:
        """Runs cases side by side, once the first has shown how long one takes."""
        if self.failed or not self.outcomes or len(cases) < 2:
            return {}
        self._lanes = self._lanes or Lanes(self.program, self.outcomes[0].run.seconds)
        with self.observer.waiting_for("running the cases"):
            return self._lanes.run(cases) if self._lanes.is_open else {}

    def _run(self, case: Case, parallel: Outcome | None = None) -> Outcome:
        if parallel and parallel.verdict == SUCCESS:
            with case.expected.open("rb") as as_printed:
                self._record(parallel, as_printed)
            return parallel
        outcome, output = self._run_serially(case, parallel)
        if not self.outcomes and outcome.verdict == EXECUTION_ERROR:
            self._require_working_runtime(outcome)
        self._record(outcome, output)
        if outcome.verdict != SUCCESS:
            self._record_failure(grader.as_trial(outcome, output), output)
        else:
            output.close()
        return outcome

    def _run_serially(self, case: Case, parallel: Outcome | None) -> tuple[Outcome, BinaryIO]:
        """Runs a case by itself: once, or for a while if it failed only beside other cases."""
        runs, seconds = 0, 0.0
        while True:
            output = scratch.capture_file()
            outcome = grader.run_case(self.program, case, output, self.program.limits_for(case))
            if outcome.verdict != SUCCESS or not parallel or parallel.run.stop:
                return outcome, output
            runs, seconds = runs + 1, seconds + outcome.run.seconds
            if runs == MAX_REPEATS or seconds > REPEAT_SECONDS:
                self.flaky = FlakyCase(parallel, runs)
                return outcome, output
            output.close()

    def _record(self, outcome: Outcome, output: BinaryIO) -> None:
        slim = outcome._replace(run=outcome.run._replace(errors=b"", files=()))
        case = outcome.case
        if not case.has_answer and not case.command and len(self.unanswered) < MAX_KEPT_UNANSWERED:
            self.unanswered.append(grader.as_trial(outcome, output))
        if outcome.verdict == SUCCESS and not case.has_answer:
            if case.command:
                self.unchecked.append(slim)
            return
        self.outcomes.append(slim)
        if len(self.kept) < MAX_KEPT_CASES:
            size = _size(outcome)[1] + scratch.size_of(output) + len(outcome.run.errors)
            if size <= self._room:
                self.kept.append(grader.as_trial(outcome, output))
                self._room -= size

    def _record_failure(self, trial: Trial, output: BinaryIO) -> None:
        if not self.failed:
            self.failed = Failed(trial, output, trial)
            return
        earlier, kept_output, deciding = self.failed
        if ORDER.index(trial.outcome.verdict) < ORDER.index(deciding.outcome.verdict):
            deciding = trial
        if self._rank(trial.outcome) < self._rank(earlier.outcome):
            kept_output.close()
            self.failed = Failed(trial, output, deciding)
        else:
            output.close()
            self.failed = Failed(earlier, kept_output, deciding)

    def _rank(self, outcome: Outcome) -> tuple[int, bool, int]:
        """A failure's rank. The lowest is explained."""
        verdict = ORDER.index(outcome.verdict) if self.options.has_rows else 0
        return verdict, *_size(outcome)

    def _require_working_runtime(self, outcome: Outcome) -> None:
        """Raises unless the runtime works. A traceback through the program shows that it does."""
        own_lines = frames_in(decode(outcome.run.errors), self.program.file_name)
        if not self.program.is_native and not own_lines:
            require_working(self.program)


def _size(outcome: Outcome) -> tuple[bool, int]:
    """A failure's size. A runaway counts as the largest, since it cannot be shrunk."""
    case = outcome.case
    return outcome.run.is_runaway, case.input.stat().st_size + case.expected.stat().st_size


class Lanes:
    """Runs quick cases side by side.

    Only a pass from here may count. Any other result could be caused by the other runs, so that
    case must be run again, with no other beside it.
    """

    def __init__(self, program: Program, first_seconds: float) -> None:
        seconds = min(max(MIN_SECONDS, SLACK * first_seconds), MAX_SECONDS, program.limits.seconds)
        self.limits = program.limits._replace(seconds=seconds)
        self.programs = [program.with_own_workspace() for _ in range(lane_count())]
        self.is_open = False
        self.reopen_if_quick(first_seconds)

    def reopen_if_quick(self, seconds: float) -> None:
        self.is_open = len(self.programs) > 1 and 2 * seconds < self.limits.seconds

    def run(self, cases: list[Case]) -> dict[Case, Outcome]:
        """The outcomes up to the first failure, which closes the lanes."""
        waiting, outcomes = deque(cases), dict[Case, Outcome]()
        in_parallel(lambda program: self._work(program, waiting, outcomes), self.programs)
        return outcomes

    def _work(self, program: Program, waiting: deque[Case], outcomes: dict[Case, Outcome]) -> None:
        while self.is_open:
            try:
                case = waiting.popleft()
                with scratch.capture_file() as output:
                    seconds = min(self.limits.seconds, program.limits_for(case).seconds)
                    limits = self.limits._replace(seconds=seconds)
                    outcome = grader.run_case(program, case, output, limits)
            except IndexError:
                return
            except (JudgeError, OSError):  # If it is real, it comes again.
                self.is_open = False
                return
            outcomes[case] = outcome
            if outcome.verdict != SUCCESS:
                self.is_open = False
