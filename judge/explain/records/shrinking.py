"""Looks for the smallest input that fails as a case did."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from explain.facts import Facts
from explain.rerunner import Rerunner
from harness.model.case import MAX_HELD_INPUT
from harness.model.results import RecordedRun
from harness.run.system.parallel import in_parallel
from harness.text import common_length

SPARED_RUNS = 35  # These are kept for the experiments.
AT_ONCE = 2  # It is fixed, so that every machine makes the same runs.


def shrink(facts: Facts, rerunner: Rerunner) -> Facts:
    case = facts.case
    # Only the real limit shows a time-out, and each try would take that long.
    if not rerunner.program or case.run.is_runaway or len(case.input) > MAX_HELD_INPUT:
        return facts
    wrong_line = 1 + case.printed.count(b"\n", 0, common_length(case.printed, case.expected))
    smaller, _ = _one_step(case, rerunner.problem.likeliest(case.input, wrong_line), rerunner)
    smallest = smaller or case
    while True:
        inputs = rerunner.problem.smaller(smallest.input)
        smaller, has_tried_all = _one_step(smallest, inputs, rerunner)
        if not smaller:
            break
        smallest = smaller
    is_minimal = has_tried_all and _is_tidy(smallest.input, rerunner)
    return facts._replace(
        smallest=smallest, crash=rerunner.crash_of(smallest), is_minimal=is_minimal
    )


def _one_step(
    failed: RecordedRun, inputs: Iterable[bytes], rerunner: Rerunner
) -> tuple[RecordedRun | None, bool]:
    """The first input that fails in the same way, and whether each one gave a result."""
    has_tried_all, waiting = True, iter(inputs)
    # Without the sandbox, one run may spoil another's files.
    at_once = AT_ONCE if rerunner.program and rerunner.program.sandbox else 1
    while some := list(islice(waiting, at_once)):
        if rerunner.runs_left <= SPARED_RUNS or not rerunner.can_run:
            return None, False
        for recorded in in_parallel(rerunner.run, some):
            if not recorded or recorded.run.stop or not recorded.is_whole:
                has_tried_all = False
            elif rerunner.failure_signature(recorded) == rerunner.failure_signature(failed):
                return recorded, has_tried_all
    return None, has_tried_all and rerunner.budget.has_time()


def _is_tidy(data: bytes, rerunner: Rerunner) -> bool:
    """Whether an input is as tidy as the smaller ones, which otherwise prove nothing."""
    if rerunner.problem.has_users_reference and len(data.splitlines()) == 1:
        return True
    tidied = b"".join(rerunner.problem.queries(data))
    return bool(data) and data == tidied
