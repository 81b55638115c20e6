"""What the checked way of running a program shows about a failure, or about a pass."""

from __future__ import annotations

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
from harness.run.checked import Checked
from harness.text import decode, quoted

RUNAWAY_SECONDS = 0.5
SECONDS = 3
MAX_PASSED_CASES = 30
# The checks themselves take stack and memory, so these count only where dredd's build failed too.
OVERHEAD_KINDS = (RECURSION, OUT_OF_MEMORY)

UNAVAILABLE = Hint(
    "no-checked-build",
    "The checked build does not work here, so memory errors were not looked for.",
)
NO_ADDRESS_CHECKS = Hint(
    "no-address-checks",
    "AddressSanitizer does not start here, so only some memory errors were looked for.",
)
RIGHT_WHEN_CHECKED = Hint(
    "right-when-checked",
    "Built with checks and without optimisation, it is right on this case. That points to "
    "undefined behaviour, such as a variable read before it is set.",
)


def examine_failure(checked: Checked, failed: Trial) -> Fault | Hint | None:
    recipe, is_endless = checked.recipe, is_runaway(failed.run)
    if not recipe.compile and not (recipe.dump_signal and failed.run.stop):
        return None
    trial = checked.run(failed.outcome.case, RUNAWAY_SECONDS if is_endless else SECONDS)
    if not trial:
        return UNAVAILABLE
    outcome = trial.outcome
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
    for case in cases[:MAX_PASSED_CASES] if checked.recipe.has_sanitizers else []:
        trial = checked.run(case, seconds_left)
        if not trial:
            return Explanation([UNAVAILABLE])
        outcome = trial.outcome
        fault = _fault(checked, outcome)
        if fault and fault.kind not in OVERHEAD_KINDS:
            opening = f"It passes here, but may fail on dredd. On case {quoted(case.name)}, "
            return Explanation([fault_hint(fault, checked.program.source, opening)], fault.line)
        if (seconds_left := seconds_left - outcome.run.own_seconds) <= 0:
            break
    return Explanation([])


def _fault(checked: Checked, outcome: Outcome) -> Fault | None:
    if checked.recipe.has_sanitizers and outcome.run.exit_code:
        return sanitizers.read(decode(outcome.run.errors), checked.program.file_name)
    return tracebacks.read(checked.program, outcome.run)
