"""Gathers the cases that every claim about a failure is tried on, generated ones too."""

from __future__ import annotations

import contextlib
import copy

from explain.failure import Failure, MoreCases
from explain.records.knowledge import knowledge_for
from explain.trials import CrashReader, Knowledge, Trials
from harness.cases.seeds import Seeds, write_answer
from harness.check.check import Graded
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.options import Options
from harness.model.outcome import SUCCESS, Failed, Outcome, Results, Trial
from harness.problems.problem import Agreement, agreement
from harness.run import grader
from harness.run.helper import Helper
from harness.run.program import Program
from harness.run.system import pause
from harness.run.system.parallel import in_parallel, lane_count

SECONDS = 5  # The search for an edit gets this much less.
MAX_TRIED = 20
TRY_SECONDS = 1
MAX_TRIED_BYTES = 64 << 10


def failure_of(
    graded: Graded, failed: Failed, options: Options, read_crash: CrashReader
) -> Failure:
    """The failure, before any feature has looked at it."""
    program, results, more = graded.program, graded.results, MoreCases()
    if program and graded.seeds and not options.is_quick:
        more = _more_cases(program, graded.seeds, results.outcomes)
    problem = knowledge_for(graded.problem, failed.case)
    cases = _agreeing_cases(problem, failed.case, results.kept + more.tried)
    return Failure(
        smallest=failed.case,
        output=failed.output,
        found=failed,
        trials=Trials(program, problem, cases, read_crash, is_quick=options.is_quick),
        options=options,
        passed=_passed_by_case(results, more),
        more=more,
        builds={},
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


def _passed_by_case(results: Results, more: MoreCases) -> dict[Case, bool | None]:
    passed: dict[Case, bool | None] = {}
    for outcome in results.outcomes:
        passed[outcome.case] = outcome.verdict == SUCCESS
    for trial in more.tried:
        passed[trial.outcome.case] = trial.passed
    for case in results.not_run:
        passed[case] = None
    return passed


def _more_cases(program: Program, seeds: Seeds, outcomes: list[Outcome]) -> MoreCases:
    """More cases. The program runs on a few, which tells whether an edit mends several."""
    started, known = pause.now(), {outcome.case for outcome in outcomes}
    cases = [case for case in _generated(seeds, started + SECONDS) if case not in known]
    tried: list[Trial] = []
    for case in cases[:MAX_TRIED]:
        trial = _trial(program, case)
        if not trial or sum(each.run.own_seconds for each in tried) > TRY_SECONDS:
            break
        tried.append(trial)
    return MoreCases(tuple(tried), tuple(cases[len(tried) :]), pause.now() - started)


def _generated(seeds: Seeds, deadline: float) -> list[Case]:
    """As many different inputs with their answers as can be had by then, in the seeds' order."""
    reference, lanes = seeds.reference, lane_count()
    if not reference:
        return []
    answered: dict[int, Case] = {}

    def work(lane: int) -> None:
        generator, own_reference = _for_a_lane(seeds.generator), _for_a_lane(reference)
        for seed in seeds.numbers[lane::lanes]:
            if pause.now() > deadline:
                return
            with contextlib.suppress(JudgeError):  # The verdict stands already.
                case = seeds.case(seed, generator, deadline - pause.now())
                write_answer(case, own_reference, deadline - pause.now())
                answered[seed] = case

    in_parallel(work, range(lanes))
    different: dict[int, Case] = {}
    for _, case in sorted(answered.items()):
        different.setdefault(hash(case.input.read_bytes()), case)
    return list(different.values())


def _for_a_lane(helper: Helper) -> Helper:
    """The same build, which can run beside this one."""
    other = copy.copy(helper)
    other.program = helper.program.with_own_workspace()
    return other


def _trial(program: Program, case: Case) -> Trial | None:
    """A run, or None if it is too slow or too large to keep."""
    trial = grader.try_case(program, case, program.limits._replace(own_seconds=TRY_SECONDS))
    if not trial:
        return None
    is_small = trial.size + len(trial.printed) < MAX_TRIED_BYTES
    return trial if is_small and not trial.run.is_runaway else None
