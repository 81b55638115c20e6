"""Gathers the cases that every claim about a failure is tried on, generated ones too."""

from __future__ import annotations

import contextlib

from explain.budget import Budget, seconds_like
from explain.facts import Facts
from explain.records.knowledge import knowledge_for
from explain.rerunner import CrashReader, Knowledge, Rerunner
from harness.cases.seeds import Seeds
from harness.check.check import ExplainRequest
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.options import Options
from harness.model.results import SUCCESS, FailingCases, RecordedRun, Stop
from harness.problems.problem import Agreement, agreement

MAX_TRIED = 20
MAX_TRIED_BYTES = 64 << 10


def first_facts(
    request: ExplainRequest,
    failed: FailingCases,
    options: Options,
    budget: Budget,
    read_crash: CrashReader,
) -> tuple[Facts, Rerunner]:
    """What the check itself has shown, and the means to make more runs."""
    program, results, run = request.program, request.results, failed.case.run
    problem = knowledge_for(request.problem, failed.case, budget)
    cases = _agreeing_cases(problem, failed.case, results.kept)
    crash = read_crash(program, run) if program else None
    # Such a program fails in the same way on any input.
    never_starts = not run.started or (crash and crash.kind == "syntax")
    is_too_large = run.stop in (Stop.MEMORY, Stop.DISK) and not run.has_read
    may_run = not (options.is_quick or never_starts or is_too_large)
    rerunner = Rerunner(
        program,
        problem,
        cases,
        budget,
        read_crash,
        may_run=may_run,
        is_sandboxed=options.uses_sandbox,
    )
    passed = {graded.case: graded.verdict == SUCCESS for graded in results.graded_runs}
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
        deciding_crash=rerunner.crash_of(failed.deciding),
        variation=results.variation,
    )
    return facts, rerunner


def _agreeing_cases(
    problem: Knowledge, failed: RecordedRun, others: tuple[RecordedRun, ...]
) -> tuple[RecordedRun, ...]:
    """The failed case, and the others whose answers the problem does not contradict."""
    cases = [failed]
    for recorded in others:
        case = recorded.graded.case
        if case == failed.graded.case:
            continue
        knows_the_answer = problem.queries(recorded.input) and not problem.has_users_reference
        if knows_the_answer and agreement(problem, case) is not Agreement.FULL:
            continue
        cases.append(recorded)
    return tuple(cases)


def add_generated(seeds: Seeds | None, facts: Facts, rerunner: Rerunner) -> Facts:
    """The program runs on a few generated cases, which tells whether an edit fixes several."""
    program, budget = rerunner.program, rerunner.budget
    if not seeds or not seeds.reference or not program or not rerunner.may_run:
        return facts
    limits = program.limits.within(seconds_like(facts.case.run.seconds))
    tried: list[RecordedRun] = []
    untried: list[Case] = []
    with contextlib.suppress(JudgeError):  # The verdict stands already.
        for case in (case for some in seeds.rounds(budget.run) for case in some):
            if not case.has_answer or case in facts.passed:
                continue
            is_wanted = not untried and len(tried) < MAX_TRIED
            recorded = budget.try_case(program, case, limits) if is_wanted else None
            is_small = recorded and recorded.size + len(recorded.printed) <= MAX_TRIED_BYTES
            if recorded and is_small and not recorded.run.is_runaway:
                tried.append(recorded)
            else:
                untried.append(case)
    rerunner.remember(tried)
    return facts._replace(
        cases=(*facts.cases, *tried),
        passed={**facts.passed, **{recorded.graded.case: recorded.passed for recorded in tried}},
        generated=tuple(untried),
    )
