"""One check from start to end: build, run each case, and explain the one that decides."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import BinaryIO

from harness.cli.case_runs import CaseRuns
from harness.cli.plan import Plan
from harness.cli.progress import waiting_for
from harness.cli.seeds import Seeds
from harness.dredd.status import FAILED, status
from harness.explain.checked_runs import NO_ADDRESS_CHECKS, examine_pass
from harness.explain.compile_errors import explain_build
from harness.explain.expected import Agreement, agreement
from harness.explain.explanation import explain
from harness.explain.upload_warnings import upload_warnings
from harness.model import verdict
from harness.model.findings import Explanation, Findings
from harness.model.outcome import Outcome
from harness.model.problem import Problem
from harness.model.source import Source
from harness.problems.other.problem import OtherChallenge
from harness.run import grader, scratch, toolchain
from harness.run.checked import Checked
from harness.run.watch import stop_reason

ShowCases = Callable[[list[Outcome]], None]


def check_source(
    source: Source, checked: Checked | None, plan: Plan, seeds: Seeds | None, show: ShowCases
) -> Findings:
    """A source in an unknown language has no builds."""
    if checked:
        findings = _build_and_run(checked, plan, seeds, show)
    else:
        unknown = verdict.unknown_language(source.name)
        findings = _never_run(unknown if source.extension else verdict.COMPILATION_ERROR, plan)
    hints, warnings = findings.explanation.hints, upload_warnings(source)
    # A missing file or module is why the build or the run failed, if it did so at once.
    has_run = any(outcome.verdict != verdict.EXECUTION_ERROR for outcome in findings.outcomes)
    hints = hints + warnings if has_run else warnings + hints
    return findings._replace(explanation=findings.explanation._replace(hints=hints))


def check_saved(saved: BinaryIO, plan: Plan, show: ShowCases) -> Findings:
    with scratch.capture_file() as output:
        outcome = grader.grade_saved(saved, plan.cases[0], output)
        show([outcome])
        explanation = Explanation([])
        if outcome.verdict != verdict.SUCCESS:
            trial, problem = grader.as_trial(outcome, output), _problem_of(outcome, plan.problem)
            explanation = explain([trial], output, trial, problem, None)
        return Findings(outcome.verdict, status(outcome), explanation, [outcome], [])


def _never_run(result: verdict.Verdict, plan: Plan) -> Findings:
    return Findings(result, FAILED, Explanation([]), [], [case.name for case in plan.cases])


def _build_and_run(checked: Checked, plan: Plan, seeds: Seeds | None, show: ShowCases) -> Findings:
    program = checked.plain
    with waiting_for("compiling"):
        build = program.build()
        if not build.succeeded:
            checked.program.cancel_build()
            toolchain.require_true_failure(program, build)
            explanation = explain_build(program, build.message)
            return _never_run(verdict.COMPILATION_ERROR, plan)._replace(explanation=explanation)
        if checked.recipe.has_sanitizers:
            checked.is_built()  # so that no compiler runs beside a timed case
    with contextlib.closing(CaseRuns(program)) as runs:
        runs.run_listed(plan.cases)
        not_run = [case.name for case in plan.cases[len(runs.outcomes) :]]
        search = runs.search(seeds) if seeds and not runs.deciding else ""
        show(runs.outcomes)
        with waiting_for("looking for the cause" if runs.deciding else "looking for memory errors"):
            explanation = _explained(runs, plan.problem, checked)
    explanation.hints.extend(runs.hints)
    if checked.lacks_address_checks and checked.has_started:
        explanation.hints.append(NO_ADDRESS_CHECKS)
    deciding, error = runs.deciding.outcome if runs.deciding else runs.outcomes[0], ""
    if deciding.verdict == verdict.NO_VERDICT and deciding.run.stop:
        reason = stop_reason(deciding.run.stop, program.limits)
        error = f"the program {reason}; dredd has no such limit, so there is no verdict"
    outcomes = runs.outcomes
    return Findings(
        deciding.verdict, status(deciding), explanation, outcomes, not_run, error, search
    )


def _explained(runs: CaseRuns, problem: Problem, checked: Checked) -> Explanation:
    if not runs.smallest or not runs.deciding:
        hints = examine_pass(checked, runs.outcomes)
        return Explanation(hints, hints[0].line if hints else None)
    failed, output = runs.smallest
    problem = _problem_of(failed.outcome, problem)
    others = [
        trial
        for trial in runs.kept
        if trial.outcome.case != failed.outcome.case
        and (
            not problem.queries(trial.input)
            or agreement(problem, trial.outcome.case) is Agreement.FULL
        )
    ]
    return explain([failed, *others], output, runs.deciding, problem, checked)


def _problem_of(outcome: Outcome, problem: Problem) -> Problem:
    """A problem's knowledge says nothing about a case that expects something else."""
    agreed = agreement(problem, outcome.case)
    is_the_files_fault = outcome.verdict == verdict.OUTPUT_FORMAT_ERROR
    if agreed is Agreement.NONE or (agreed is not Agreement.FULL and is_the_files_fault):
        return OtherChallenge()
    return problem
