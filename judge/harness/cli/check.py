"""One check from start to end: build, run each case, and explain a failure."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from harness.cli.case_runs import CaseRuns
from harness.cli.plan import Plan
from harness.cli.progress import waiting_for
from harness.cli.seeds import Seeds
from harness.dredd.status import FAILED, status
from harness.explain.checked_runs import examine_pass, missing_checks
from harness.explain.compile_errors import explain_build
from harness.explain.upload_warnings import upload_warnings
from harness.model import verdict
from harness.model.case import Case
from harness.model.findings import Explanation, Findings
from harness.model.outcome import Outcome, Trial
from harness.model.problem import Failure
from harness.model.source import Source
from harness.run import grader, scratch, toolchain
from harness.run.checked import Checked
from harness.run.program import Program
from harness.run.watch import stop_reason

ShowCases = Callable[[list[Outcome]], None]


class Builds(NamedTuple):
    program: Program
    checked: Checked | None  # None if only the verdict is wanted
    runs_copies_unconfined: bool


def check_source(
    source: Source, builds: Builds | None, plan: Plan, seeds: Seeds | None, show: ShowCases
) -> Findings:
    """A source in an unknown language has no builds."""
    if builds:
        findings = _build_and_run(builds, plan, seeds, show)
    else:
        unknown = verdict.unknown_language(source.name)
        findings = _never_run(unknown if source.extension else verdict.COMPILATION_ERROR, plan)
    hints, warnings = findings.explanation.hints, upload_warnings(source)
    # A missing file or module is why the build or the run failed, if it did so at once.
    has_run = any(outcome.verdict != verdict.EXECUTION_ERROR for outcome in findings.outcomes)
    hints = hints + warnings if has_run else warnings + hints
    return findings._replace(explanation=findings.explanation._replace(hints=hints))


def check_saved(saved: BinaryIO, plan: Plan, show: ShowCases, *, explains: bool) -> Findings:
    with scratch.capture_file() as output:
        outcome = grader.grade_saved(saved, plan.cases[0], output)
        show([outcome])
        explanation = Explanation([])
        if outcome.verdict != verdict.SUCCESS and explains:
            trial = grader.as_trial(outcome, output)
            explanation = _explained(Failure(trial, output, trial, trial, None), [], plan, None)
        return Findings(outcome.verdict, status(outcome), explanation, [outcome], [])


def _never_run(result: verdict.Verdict, plan: Plan) -> Findings:
    return Findings(result, FAILED, Explanation([]), [], [case.name for case in plan.cases])


def _build_and_run(builds: Builds, plan: Plan, seeds: Seeds | None, show: ShowCases) -> Findings:
    program, checked, is_unconfined = builds
    with waiting_for("compiling"):
        build = program.build()
        if not build.succeeded:
            if checked:
                checked.program.cancel_build()
            toolchain.require_true_failure(program, build)
            explanation = explain_build(program, build.message)
            return _never_run(verdict.COMPILATION_ERROR, plan)._replace(explanation=explanation)
        if checked and checked.recipe.has_sanitizers:
            checked.is_built()  # so that no compiler runs beside a timed case
    with contextlib.closing(CaseRuns(program)) as runs:
        runs.run_listed(plan.cases)
        not_run = [case.name for case in plan.cases[len(runs.outcomes) :]]
        search = runs.search(seeds) if seeds and not runs.deciding else ""
        show(runs.outcomes)
        explanation = _examined(runs, plan, checked, is_unconfined) if checked else Explanation([])
    deciding, error = runs.deciding.outcome if runs.deciding else runs.outcomes[0], ""
    if deciding.verdict == verdict.NO_VERDICT and deciding.run.stop:
        reason = stop_reason(deciding.run.stop, program.limits)
        error = f"the program {reason}; dredd has no such limit, so there is no verdict"
    outcomes = runs.outcomes
    return Findings(
        deciding.verdict, status(deciding), explanation, outcomes, not_run, error, search
    )


def _examined(runs: CaseRuns, plan: Plan, checked: Checked, is_unconfined: bool) -> Explanation:
    if runs.smallest and runs.deciding:
        failed, output = runs.smallest
        passed: dict[Case, bool | None] = dict.fromkeys(plan.cases)
        passed.update((each.case, each.verdict == verdict.SUCCESS) for each in runs.outcomes)
        failure = Failure(
            failed, output, failed, runs.deciding, checked.plain.source, passed, is_unconfined
        )
        explanation = _explained(failure, runs.kept, plan, checked)
    else:
        with waiting_for("looking for memory errors"):
            hints = examine_pass(checked, runs.outcomes)
        explanation = Explanation(hints, hints[0].line if hints else None)
    return explanation._replace(hints=explanation.hints + runs.hints + missing_checks(checked))


def _explained(
    failure: Failure, kept: list[Trial], plan: Plan, checked: Checked | None
) -> Explanation:
    from harness.explain.explanation import explain  # a pass need not load all this

    with waiting_for("looking for the cause") as show_progress:
        return explain(failure, kept, plan.problem, checked, show_progress)
