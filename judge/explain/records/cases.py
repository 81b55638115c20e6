"""Gathers the cases that every claim about a failure is tried on, generated ones too."""

from __future__ import annotations

import contextlib

from explain.failure import Failure
from explain.records.knowledge import knowledge_for
from explain.trials import CrashReader, Knowledge, Trials, capping_seconds, cut_short
from harness.cases.seeds import Seeds
from harness.check.check import Graded
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.hint import Strength
from harness.model.options import Options
from harness.model.outcome import SUCCESS, Failed, Trial
from harness.problems.problem import Agreement, agreement
from harness.run import grader
from harness.run.program import Program

MAX_TRIED = 20
TRY_SECONDS = 1
MAX_TRIED_BYTES = 64 << 10


def failure_of(
    graded: Graded, failed: Failed, options: Options, read_crash: CrashReader
) -> Failure:
    """The failure, before any feature has looked at it."""
    results, problem = graded.results, knowledge_for(graded.problem, failed.case)
    cases = _agreeing_cases(problem, failed.case, results.kept)
    passed = {outcome.case: outcome.verdict == SUCCESS for outcome in results.outcomes}
    return Failure(
        smallest=failed.case,
        output=failed.output,
        found=failed,
        trials=Trials(graded.program, problem, cases, read_crash, is_quick=options.is_quick),
        options=options,
        passed={**passed, **dict.fromkeys(results.not_run)},
        hints=tuple(graded.hints),
    )


def _agreeing_cases(problem: Knowledge, failed: Trial, others: tuple[Trial, ...]) -> list[Trial]:
    """The failed case, and the others whose answers the problem does not contradict."""
    cases = [failed]
    for trial in others:
        case = trial.outcome.case
        if case == failed.outcome.case:
            continue
        knows_the_answer = problem.queries(trial.input) and not problem.has_users_reference
        if knows_the_answer and agreement(problem, case) is not Agreement.FULL:
            continue
        cases.append(trial)
    return cases


def add_generated(seeds: Seeds | None, failure: Failure) -> Failure:
    """The program runs on a few generated cases, which tells whether an edit mends several."""
    if not seeds or not seeds.reference or not failure.program or not failure.trials.may_run:
        return failure
    cases = [case for case in _answered(seeds) if case not in failure.passed]
    tried = _first_trials(failure.program, cases, failure.trials)
    failure.trials.add_cases(tried)
    passed = {**failure.passed, **{trial.outcome.case: trial.passed for trial in tried}}
    failure = failure._replace(passed=passed, generated=tuple(cases[len(tried) :]))
    notes = [cut_short("more inputs")] if seeds.seconds_left <= 0 else []
    return failure.with_hints(Strength.NOTE, notes)


def _answered(seeds: Seeds) -> list[Case]:
    cases: list[Case] = []
    with contextlib.suppress(JudgeError):  # The verdict stands already.
        for some in seeds.rounds(capping_seconds()):
            cases += (case for case in some if case.has_answer)
    return cases


def _first_trials(program: Program, cases: list[Case], trials: Trials) -> list[Trial]:
    """Runs, up to the first that is too slow or too large to keep."""
    tried: list[Trial] = []
    for case in cases[:MAX_TRIED]:
        if not trials.can_run:
            break
        trial = grader.try_case(program, case, program.limits.within(TRY_SECONDS))
        if not trial or trial.run.is_runaway or trial.size + len(trial.printed) > MAX_TRIED_BYTES:
            break
        tried.append(trial)
        trials.seconds_left -= trial.run.busy_seconds
    return tried
