"""Builds many mutants as one program, and has a runner try them. It only picks out the mutants that
are worth a run of their own.

A runner from runners/ gets a folder and some jobs as its arguments. The folder holds `N.in` and
`N.out` for each test N, and `seconds.txt` with each test's limit on processor time. The job
`MUTANT:FIRST:END` tries a mutant on the tests from FIRST up to END, until one fails. The runner
then prints `job PASSED SAME NORMAL SECONDS`. The last three are about the last run: whether it
printed what was expected, whether it ended normally, and its processor time.

A runner ends early when a mutant leaves a file or a thread behind, and is then started afresh.
"""

from __future__ import annotations

import contextlib
import math
import os
import re
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

from explain.budget import BASELINE_SECONDS, MIN_MUTANT_SECONDS, SLACK, UNOPTIMISED_SLOWDOWN
from explain.builds.rebuilder import Rebuilder
from explain.edits.running.one_by_one import Filtered, Task
from explain.edits.running.packing import DATA, PACKERS, Mutant
from explain.languages import Mutation
from explain.outputs import without_addresses
from harness.errors import JudgeError, OutOfTimeError
from harness.model.results import RecordedRun
from harness.run.program import Program, Setup
from harness.run.system import scratch
from harness.run.system.parallel import in_parallel
from harness.run.system.watch import Limits
from harness.text import decode, encode

MAX_BUILDS = 6
REPORT_BYTES = 1 << 20
RESULT = r"(?m)^job (\d+) ([01]) ([01]) ([\d.]+)$"
# An error may stand in a template or a macro that all the mutants share.
COMPILER_BLAME = (
    r"(?m)^(?:\S*/)?mutant(\d+)\S*:\d+:.*"
    r"(?:error|required from here|requested here|in expansion of macro)"
)
LINKER_BLAME = r"in function .mutant(\d+)(?:_|::).*\n.*undefined reference"


class Trial(NamedTuple):
    """A runner's job. The baselines' tests are numbered first, and then the mutants'."""

    mutant: int
    first_test: int
    end: int


class Result(NamedTuple):
    passed: int = 0
    printed_the_same: bool = False
    ended_normally: bool = False
    seconds: float = 0

    def needs_zeros(self, tests: int) -> bool:
        """Whether the job passes only if uninitialised memory holds zeros. It has `tests` tests."""
        return self.printed_the_same and self.ended_normally and self.passed < tests


NO_RESULT = Result()


class Batch:
    """Many mutants, built as one program.

    Those that share the same start of the source are a group. Each group has its own baseline,
    which is packed, built and run exactly as they are.
    """

    def __init__(
        self, rebuilder: Rebuilder, mutation: Mutation, task: Task, workers: int, flags: str
    ) -> None:
        # `flags` are added to the compiler's command.
        self.rebuilder, self.task, self.workers, self.flags = rebuilder, task, workers, flags
        self.packer, self.budget = PACKERS[mutation.packer], rebuilder.budget
        self.min_seconds = MIN_MUTANT_SECONDS * mutation.start_up
        wrapped = rebuilder.original.source.wrapped
        self.unedited = wrapped(task.unedited)
        texts = {number: wrapped(text) for number, text in task.mutants.items()}
        self.mutants = self.packer.grouped(self.unedited, texts)
        groups = sorted({mutant.shared for mutant in self.mutants})
        self.baselines = [
            Mutant(number, self.unedited, shared)
            for number, shared in enumerate(groups, max(texts, default=0) + 1)
        ]
        self.inconclusive: set[int] = set()
        # The program's own memory sets the baseline's limit, and the baseline's sets the mutants'.
        ended = [each.run.peak_bytes for each in task.known_runs if not each.run.is_runaway]
        self.peak_bytes = max(ended, default=0)

    def filter(self) -> Filtered:
        for _ in range(MAX_BUILDS):
            if not self.mutants or not self.budget.has_time():
                return Filtered({}, self.inconclusive)
            program = self.start_build()
            if self.finish_build(program) and (filtered := self._filter_in(program)):
                return filtered
        return Filtered({}, self.inconclusive | {mutant.number for mutant in self.mutants})

    def start_build(self) -> Program:
        packed = self.packer.pack(
            self.rebuilder.original, self.unedited, self.baselines + self.mutants
        )
        program = self.rebuilder.program(packed.runner, packed.compile + self.flags)
        program.let_it_import_the_judge()  # The runner for Python needs the launcher.
        _data_of(program).mkdir()
        for name, text in packed.files.items():
            (_data_of(program) / name).parent.mkdir(exist_ok=True)
            (_data_of(program) / name).write_bytes(encode(text))
        program.start_build()
        return program

    def finish_build(self, program: Program) -> bool:
        """Whether it succeeds. If it does not, the mutants to blame are left out of the next."""
        if self.budget.build(program):
            return True
        with contextlib.suppress(JudgeError):  # The time is up.
            self._leave_out_blamed(program.build().message)
        return False

    def _leave_out_blamed(self, message: str) -> None:
        found = re.findall(COMPILER_BLAME, message) or re.findall(LINKER_BLAME, message)
        blamed = set(map(int, found))
        for baseline in self.baselines:
            if baseline.number in blamed:
                self._set_aside(baseline)
        self.mutants = [mutant for mutant in self.mutants if mutant.number not in blamed]
        # If the error names no mutant, drop the first group. It shares the least with the others,
        # so each of its mutants has its own global variables, which may be huge.
        if not blamed:
            self._set_aside(self.baselines[0])

    def _set_aside(self, baseline: Mutant) -> None:
        """Drops a baseline's group from the batch. Its mutants can still be built one by one."""
        self._mark_inconclusive(baseline)
        self.mutants = [mutant for mutant in self.mutants if mutant.shared != baseline.shared]
        self.baselines = [each for each in self.baselines if each is not baseline]

    def _mark_inconclusive(self, baseline: Mutant) -> None:
        self.inconclusive |= {
            mutant.number for mutant in self.mutants if mutant.shared == baseline.shared
        }

    def _filter_in(self, program: Program) -> Filtered | None:
        """The result, or None if the batch does not even start."""
        known = self.task.baseline_runs
        _write_tests(program, self.task)
        self._write_limits(program, baseline_seconds=0)
        checks = [Trial(x.number, n, n + 1) for x in self.baselines for n in range(len(known))]
        # Without a build, a baseline is no slower than the program. Where the least limit allows
        # for that, the mutants need not wait for its time, which saves starting a runner.
        is_quick = not program.compile_command and known[0].run.cpu_seconds < self.min_seconds
        if is_quick:
            results = self._run_in_workers(program, checks + self._trials())
        else:
            results, self.peak_bytes = self._run(program, checks)
        if not results.keys() >= set(checks) or all(results[x] is NO_RESULT for x in checks):
            self._set_aside(self.baselines[0])
            return None
        for baseline in self.baselines:
            self._check(baseline, [results[x] for x in checks if x.mutant == baseline.number])
        if not is_quick:
            seconds = 0 if known[0].run.is_runaway else min(x.seconds for x in results.values())
            self._write_limits(program, seconds)
            results.update(self._run_in_workers(program, self._trials()))
        return self._filtered(results, checks)

    def _filtered(self, results: dict[Trial, Result], checks: list[Trial]) -> Filtered:
        by_mutant = {each.mutant: results[each] for each in self._trials() if each in results}
        # If the program needs zeros in uninitialised memory, a batch cannot judge its fix.
        if any(results[each].needs_zeros(1) for each in checks):
            tests = len(self.task.tests)
            self.inconclusive |= {n for n, result in by_mutant.items() if result.needs_zeros(tests)}
        return Filtered({n: result.passed for n, result in by_mutant.items()}, self.inconclusive)

    def _trials(self) -> list[Trial]:
        first = len(self.task.baseline_runs)
        return [Trial(each.number, first, first + len(self.task.tests)) for each in self.mutants]

    def _write_limits(self, program: Program, baseline_seconds: float) -> None:
        limits = [self._baseline_limit(each) for each in self.task.baseline_runs]
        for test in self.task.tests:
            limits.append(self.min_seconds + self.task.seconds_for(test, baseline_seconds))
        (_data_of(program) / "seconds.txt").write_text("".join(f"{each}\n" for each in limits))

    def _baseline_limit(self, known: RecordedRun) -> float:
        if known.run.is_runaway:
            return self.min_seconds
        return BASELINE_SECONDS + SLACK * UNOPTIMISED_SLOWDOWN * known.run.cpu_seconds

    def _check(self, baseline: Mutant, results: list[Result]) -> None:
        if all(map(_repeats, results, self.task.baseline_runs)):
            return
        # Undefined behaviour prints something else in each build, and an edit may still end it.
        # So mutants whose baseline only printed something else are run all the same.
        if any(result.ended_normally for result in results):
            self._mark_inconclusive(baseline)
        else:
            self._set_aside(baseline)

    def _run_in_workers(self, program: Program, trials: list[Trial]) -> dict[Trial, Result]:
        shares = [trials[worker :: self.workers] for worker in range(self.workers)]
        workers = in_parallel(partial(self._run, program), shares)
        return {trial: result for results, _ in workers for trial, result in results.items()}

    def _run(self, program: Program, trials: list[Trial]) -> tuple[dict[Trial, Result], int]:
        """The results of the first trials, as far as the time reaches, and the most memory used."""
        memory = self.packer.spare_bytes + SLACK * self.peak_bytes
        memory = min(memory, program.limits.memory_bytes)
        jobs = [":".join(map(str, trial)) for trial in trials]
        results: list[Result] = []
        peak = 0
        limits = Limits(math.inf, memory, REPORT_BYTES)
        while len(results) < len(jobs) and self.budget.has_time():
            setup = Setup((str(_data_of(program)), *jobs[len(results) :]))
            with scratch.capture_file() as output:
                try:
                    run = self.budget.run(program, Path(os.devnull), output, limits, setup)
                except OutOfTimeError:
                    results += _results_in(output)
                    break
                # With no result at all, the first job must have ended the runner.
                results += _results_in(output) or [NO_RESULT]
            peak = max(peak, run.peak_bytes)
        return dict(zip(trials, results)), peak


def _data_of(program: Program) -> Path:
    """The folder of a batch's data. It lies where the mutants cannot change it."""
    return (program.folder / DATA).resolve()


def _write_tests(program: Program, task: Task) -> None:
    """Writes the tests without carriage returns, which the runners leave to the confirmation."""
    tests = [(each.input, each.printed) for each in task.baseline_runs]
    tests += ((each.input, each.expected) for each in task.tests)
    for number, (given, expected) in enumerate(tests):
        (_data_of(program) / f"{number}.in").write_bytes(given)
        (_data_of(program) / f"{number}.out").write_bytes(expected.replace(b"\r", b""))


def _results_in(output: BinaryIO) -> list[Result]:
    report = decode(scratch.read_at(output, 0, REPORT_BYTES))
    return [
        Result(int(passed), same == "1", normal == "1", float(seconds))
        for passed, same, normal, seconds in re.findall(RESULT, report)
    ]


def _repeats(baseline: Result, known: RecordedRun) -> bool:
    if known.run.is_runaway:
        return not baseline.ended_normally
    has_addresses = without_addresses(known.printed) != known.printed  # No run repeats those.
    prints_alike = baseline.printed_the_same or has_addresses
    return prints_alike and baseline.ended_normally == known.ended_normally
