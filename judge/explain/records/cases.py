"""Gathers the cases that every claim about a failure is tried on, generated ones too."""

from __future__ import annotations

import contextlib

from explain.budget import Budget, seconds_like
from explain.facts import Facts
from explain.records.knowledge import knowledge_for
from explain.trials import CrashReader, Knowledge, Trials
from harness.cases.seeds import Seeds
from harness.check.check import Graded
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.options import Options
from harness.model.outcome import SUCCESS, Failed, Stop, Trial
from harness.problems.problem import Agreement, agreement

MAX_TRIED = 20
MAX_TRIED_BYTES = 64 << 10


def first_facts(
    graded: Graded, failed: Failed, options: Options, budget: Budget, read_crash: CrashReader
) -> tuple[Facts, Trials]:
    """What the check itself has shown, and the means to make more runs."""
    program, results, run = graded.program, graded.results, failed.case.run
    problem = knowledge_for(graded.problem, failed.case, budget)
    cases = _agreeing_cases(problem, failed.case, results.kept)
    crash = read_crash(program, run) if program else None
    # Such a program fails in the same way on any input.
    never_starts = not run.started or (crash and crash.kind == "syntax")
    is_too_large = run.stop in (Stop.MEMORY, Stop.DISK) and not run.has_read
    may_run = not (options.is_quick or never_starts or is_too_large)
    trials = Trials(
        program, problem, cases, budget, read_crash, may_run=may_run, is_confined=options.confines
    )
    passed = {outcome.case: outcome.verdict == SUCCESS for outcome in results.outcomes}
    facts = Facts(
        source=program.source if program else None,
        problem=problem,
        case=failed.case,
        smallest=failed.case,
        deciding=failed.deciding,
        cases=cases,
        passed={**passed, **dict.fromkeys(results.not_run)},
        compiler_warnings=program.build().message if program else "",
        crash=crash,
        deciding_crash=trials.crash_of(failed.deciding),
        variation=results.variation,
    )
    return facts, trials


def _agreeing_cases(
    problem: Knowledge, failed: Trial, others: tuple[Trial, ...]
) -> tuple[Trial, ...]:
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
    return tuple(cases)


def add_generated(seeds: Seeds | None, facts: Facts, trials: Trials) -> Facts:
    """The program runs on a few generated cases, which tells whether an edit mends several."""
    program, budget = trials.program, trials.budget
    if not seeds or not seeds.reference or not program or not trials.may_run:
        return facts
    limits = program.limits.within(seconds_like(facts.case.run.seconds))
    tried: list[Trial] = []
    untried: list[Case] = []
    with contextlib.suppress(JudgeError):  # The verdict stands already.
        for case in (case for some in seeds.rounds(budget.run) for case in some):
            if not case.has_answer or case in facts.passed:
                continue
            is_wanted = not untried and len(tried) < MAX_TRIED
            trial = budget.try_case(program, case, limits) if is_wanted else None
            if trial and _is_worth_keeping(trial):
                tried.append(trial)
            else:
                untried.append(case)
    trials.remember(tried)
    return facts._replace(
        cases=(*facts.cases, *tried),
        passed={**facts.passed, **{trial.outcome.case: trial.passed for trial in tried}},
        generated=tuple(untried),
    )


def _is_worth_keeping(trial: Trial) -> bool:
    return not trial.run.is_runaway and trial.size + len(trial.printed) <= MAX_TRIED_BYTES
