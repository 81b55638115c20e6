"""What the checked way of running a program shows about a failure, or about a pass."""

from __future__ import annotations

from harness.errors import JudgeError
from harness.explain import sanitizers, tracebacks
from harness.explain.exits import is_runaway
from harness.explain.faults import (
    OUT_OF_MEMORY,
    RECURSION,
    STILL_RUNNING,
    Fault,
    fault_hint,
    frames_in,
)
from harness.explain.reruns import other_verdict_hint
from harness.model.case import Case
from harness.model.findings import Explanation
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Trial
from harness.model.verdict import SUCCESS
from harness.run import grader, scratch
from harness.run.checked import Checked
from harness.run.program import Setup
from harness.text import decode, quoted

RUNAWAY_SECONDS = 0.5
SECONDS = 3
MAX_PASSED_CASES = 30
MEMORY_BYTES = 1 << 30
# The checks themselves take stack and memory, so these count only where dredd's build failed too.
OVERHEAD_KINDS = (RECURSION, OUT_OF_MEMORY)

UNAVAILABLE = Hint(
    "no-checked-build",
    "The checked build does not work here, so memory errors were not looked for.",
)
RIGHT_WHEN_CHECKED = Hint(
    "right-when-checked",
    "Built with checks and without optimisation, it is right on this case. That points to "
    "undefined behaviour, such as a variable read before it is set.",
)


def examine_failure(checked: Checked, failed: Trial) -> Fault | Hint | None:
    recipe, is_endless = checked.recipe, is_runaway(failed.run)
    if not recipe.compile and not (recipe.last_words and failed.run.stop):
        return None
    outcome = _run(checked, failed.outcome.case, RUNAWAY_SECONDS if is_endless else SECONDS)
    if not outcome:
        return UNAVAILABLE
    if fault := _fault(checked, outcome):
        is_overhead = fault.kind in OVERHEAD_KINDS and not failed.run.exit_code and not is_endless
        return None if is_overhead else fault
    if outcome.verdict == SUCCESS:
        return RIGHT_WHEN_CHECKED if recipe.compile else other_verdict_hint(failed, outcome)
    lines = frames_in(decode(outcome.run.errors), checked.program.file_name)
    if failed.run.stop and outcome.run.stop and lines:
        words = "this is where it was when a second run was stopped early"
        return Fault(STILL_RUNNING, words, "", lines[0])
    return None


def examine_pass(checked: Checked, cases: list[Case]) -> Explanation:
    seconds_left: float = SECONDS
    for case in cases[:MAX_PASSED_CASES] if checked.recipe.also_on_a_pass else []:
        outcome = _run(checked, case, seconds_left)
        if not outcome:
            return Explanation([UNAVAILABLE])
        fault = _fault(checked, outcome)
        if fault and fault.kind not in OVERHEAD_KINDS:
            opening = f"It passes here, but may fail on dredd. On case {quoted(case.name)}, "
            return Explanation([fault_hint(fault, checked.program.source, opening)], fault.line)
        if (seconds_left := seconds_left - outcome.run.own_seconds) <= 0:
            break
    return Explanation([])


def _run(checked: Checked, case: Case, seconds: float) -> Outcome | None:
    """None if the checked build cannot be made or started."""
    if not checked.is_built():
        return None
    program, recipe = checked.program, checked.recipe
    limits = program.limits._replace(
        seconds=max(program.limits.seconds, 2 * seconds),
        own_seconds=seconds,
        memory_bytes=min(MEMORY_BYTES, program.limits.memory_bytes),
        last_words=recipe.last_words,
    )
    with scratch.capture_file() as output:
        try:
            outcome = grader.run_case(
                program, case, output, limits, Setup(variables=recipe.variables)
            )
        except JudgeError:
            return None
    return None if sanitizers.cannot_start(decode(outcome.run.errors)) else outcome


def _fault(checked: Checked, outcome: Outcome) -> Fault | None:
    if checked.recipe.also_on_a_pass and outcome.run.exit_code:
        return sanitizers.read(decode(outcome.run.errors), checked.program.file_name)
    return tracebacks.read(checked.program, outcome.run)
