"""After a failure, gets more generated cases for the hints to be tried on."""

from __future__ import annotations

import contextlib
import copy

from explain.model.failure import MoreCases
from harness.check.seeds import Seeds, write_answer
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.outcome import Outcome, Trial
from harness.run import grader
from harness.run.helper import Helper
from harness.run.program import Program
from harness.run.system import pause
from harness.run.system.parallel import in_parallel, lane_count

SECONDS = 5  # The search for an edit gets this much less.
MAX_TRIED = 20
TRY_SECONDS = 1
MAX_TRIED_BYTES = 64 << 10


def more_cases(program: Program, seeds: Seeds, outcomes: list[Outcome]) -> MoreCases:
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
