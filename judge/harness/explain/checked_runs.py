"""What a checked run shows, after a failure or after a pass."""

from __future__ import annotations

import re

from harness.explain import sanitizers, tracebacks
from harness.explain.faults import Fault, fault_hint, frames_in
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Trial
from harness.run.checked import CHECKED_SECONDS, Checked
from harness.text import decode, quoted

MAX_PASSED_CASES = 30
# The checks themselves take stack and memory, so these count only where dredd's build crashed too.
OVERHEAD_KINDS = ("recursion", "stack-overflow", "out-of-memory")
# The values with which GCC, clang and AddressSanitizer fill memory that is not set.
FILLS = rb"-?(16843010|1431655766|1094795586)|0x(fefefefe|aaaaaaaa|bebebebe)"


def checked_hint(checked: Checked, plain: Trial, second: Trial, opening: str = "") -> Hint | None:
    """`second` is the checked run on the input of `plain`."""
    if checked.recipe.has_sanitizers and second.run.exit_code:
        fault = sanitizers.read(decode(second.run.errors), checked.program.file_name)
    else:
        fault = tracebacks.read(checked.program, second.run)
    if fault and fault.kind in OVERHEAD_KINDS and plain.ended_normally:
        return None
    # The pattern in unset memory can itself lead to a fault that dredd's build does not have.
    may_be_the_pattern = plain.ended_normally or re.search(FILLS, second.run.errors)
    is_suspect = may_be_the_pattern if fault else _differ(plain, second)
    fault = (_unset_memory(checked, second) if is_suspect else None) or fault
    return fault and fault_hint(fault, checked.program.source, opening)


def examine_pass(checked: Checked, outcomes: list[Outcome]) -> list[Hint]:
    seconds_left: float = CHECKED_SECONDS
    for outcome in outcomes[:MAX_PASSED_CASES] if checked.recipe.has_sanitizers else []:
        if not (second := checked.run(outcome.case, seconds_left)):
            break
        plain = second._replace(outcome=outcome, printed=second.expected)
        opening = f"It passes here, but may fail on dredd. On case {quoted(outcome.case.name)}, "
        if not second.passed and (hint := checked_hint(checked, plain, second, opening)):
            return [hint]
        if (seconds_left := seconds_left - second.run.own_seconds) <= 0:
            break
    return []


def missing_checks(checked: Checked) -> list[Hint]:
    """To be asked after all checked runs."""
    if checked.is_broken:
        sentence = "The checked build does not work here, so memory errors were not looked for."
        return [Hint("no-checked-build", sentence)]
    if checked.has_started and checked.lacks_address_checks:
        sentence = (
            "AddressSanitizer does not start here, so only some memory errors were looked for."
        )
        return [Hint("no-address-checks", sentence)]
    return []


def _unset_memory(checked: Checked, filled: Trial) -> Fault | None:
    """Two builds that differ only in what unset memory holds give different results."""
    zeroed = checked.with_zeros()
    first = zeroed and zeroed.run(filled.outcome.case, CHECKED_SECONDS)
    if not zeroed or not first or not (_differ(filled, first) or _alarm(filled) != _alarm(first)):
        return None
    second = zeroed.run(filled.outcome.case, CHECKED_SECONDS)
    if not second or _differ(first, second):  # it may only be reading the clock
        return None
    warnings = re.findall(r"(?m)^.*warning:.*uninitialized.*", zeroed.program.build().message)
    lines = frames_in("\n".join(warnings), checked.program.file_name)
    words = "it reads memory before it is set, and its result depends on what is there"
    return Fault("unset-memory", words, "", lines[0] if len(set(lines)) == 1 else None)


def _alarm(trial: Trial) -> list[bytes]:
    return re.findall(rb"runtime error: \w+|Sanitizer: [\w-]+", trial.run.errors)[:1]


def _differ(first: Trial, second: Trial) -> bool:
    if first.run.stop or second.run.stop:
        return False
    return (first.printed, first.run.exit_code) != (second.printed, second.run.exit_code)
