"""One check from start to end: build, run each case, and explain the one that decides."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from harness.cli.cases import Case
from harness.cli.sources import Source
from harness.dredd.languages import BY_EXTENSION
from harness.explain import traps
from harness.model import verdicts
from harness.model.findings import Explanation, Findings
from harness.run import grader as grading
from harness.run import process
from harness.run.grader import Outcome
from harness.run.program import Program

# What is held in memory of the cases that do not decide, as evidence for hints.
KEPT_PER_CASE = 256 << 10
KEPT_IN_ALL = 4 << 20

OnOutcome = Callable[[Outcome], None]


def check_source(
    source: Source, cases: list[Case], scratch: Path, timeout: float, on_outcome: OnOutcome
) -> Findings:
    if source.extension in BY_EXTENSION:
        findings = _compile_and_run(Program(source, scratch, timeout), cases, on_outcome)
    else:
        findings = _never_run(verdicts.unknown_language(source.name), Explanation([]), cases)
    findings.explanation.hints.extend(traps.file_hints(source))
    return findings


def check_saved(saved: BinaryIO, case: Case, on_outcome: OnOutcome) -> Findings:
    with process.capture_file() as output:
        outcome = grading.grade_saved(saved, case, output)
        on_outcome(outcome)
        return Findings(outcome.verdict, _explained(outcome, output, None, []), [outcome], [])


def _compile_and_run(program: Program, cases: list[Case], on_outcome: OnOutcome) -> Findings:
    message = program.compile()
    if message is None:
        return _run_cases(program, cases, on_outcome)
    program.require_working_toolchain()
    explanation = Explanation(list(traps.build_hints(program, message)), compiler_message=message)
    return _never_run(verdicts.COMPILATION_ERROR, explanation, cases)


def _never_run(verdict: verdicts.Verdict, explanation: Explanation, cases: list[Case]) -> Findings:
    return Findings(verdict, explanation, [], [case.name for case in cases])


def _run_cases(program: Program, cases: list[Case], on_outcome: OnOutcome) -> Findings:
    outcomes: list[Outcome] = []
    kept: list[tuple[Outcome, bytes]] = []
    with contextlib.ExitStack() as files:
        for case in cases:
            output = files.enter_context(process.capture_file())
            outcome = grading.run_case(program, case, output, program.timeout)
            if (
                not outcomes
                and outcome.verdict == verdicts.EXECUTION_ERROR
                and not program.is_native
            ):
                program.require_working_toolchain()
            on_outcome(outcome)
            outcomes.append(outcome)
            room = KEPT_IN_ALL - sum(len(printed) for _, printed in kept)
            if process.size_of(output) <= min(KEPT_PER_CASE, room):
                kept.append((outcome, grading.start_of(output, KEPT_PER_CASE)))
            if grading.deciding(outcomes) is outcome:
                deciding, deciding_output = outcome, output
            else:
                output.close()
            if outcome.run.timed_out:
                break
        others = [each for each in kept if each[0] is not deciding]
        explanation = _explained(deciding, deciding_output, program, others)
    not_run = [case.name for case in cases[len(outcomes) :]]
    return Findings(deciding.verdict, explanation, outcomes, not_run)


def _explained(
    outcome: Outcome, output: BinaryIO, program: Program | None, others: list[tuple[Outcome, bytes]]
) -> Explanation:
    if outcome.verdict == verdicts.SUCCESS:
        return Explanation([])
    from harness.explain.explanation import Failure, explain  # a pass does without it

    return explain(Failure(outcome, output, program, others))
