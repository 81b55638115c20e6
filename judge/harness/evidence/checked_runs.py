"""What a checked run shows, after a failure or after a pass."""

from __future__ import annotations

import re

from harness.evidence.messages import sanitizers, tracebacks
from harness.evidence.messages.faults import frames_in
from harness.model.failure import CheckedRun, Fault
from harness.model.outcome import Outcome, Trial
from harness.run.checked import CHECKED_SECONDS, Checked
from harness.text import decode

RUNAWAY_SECONDS = 0.5
# The checks themselves take stack and memory, so these count only where dredd's build crashed too.
OVERHEAD_KINDS = ("recursion", "stack-overflow", "out-of-memory")
# These are the values with which GCC, clang and AddressSanitizer fill memory that is not set.
FILLS = rb"-?(16843010|1431655766|1094795586)|0x(fefefefe|aaaaaaaa|bebebebe)"


def examine_failure(checked: Checked, failed: Trial, crash: Fault | None) -> CheckedRun:
    """A crash that names its own line needs no second run."""
    has_own_build = bool(checked.recipe.compile) and not _names_its_line(failed, crash)
    can_tell_where = bool(failed.run.stop and checked.recipe.dump_signal)
    if not has_own_build and not can_tell_where:
        return CheckedRun()
    seconds = RUNAWAY_SECONDS if failed.run.is_runaway else CHECKED_SECONDS
    second = checked.run(failed.outcome.case, seconds)
    if not second:
        return CheckedRun()
    return CheckedRun(
        fault=_fault(checked, failed, second) if has_own_build else None,
        # A second run has other limits, so its pass proves nothing about a run that was stopped.
        passed=second.passed and not failed.run.stop,
        line_when_stopped=_line_when_stopped(checked, second) if failed.run.stop else None,
    )


def examine_pass(
    checked: Checked, outcomes: list[Outcome], seconds: float
) -> tuple[str, Fault] | None:
    """The first fault that the checked build finds, with the name of its case."""
    if not checked.recipe.has_sanitizers:
        return None
    seconds_left = seconds
    for outcome in outcomes:
        second = checked.run(outcome.case, seconds_left) if seconds_left > 0 else None
        if not second:
            break
        plain = second._replace(outcome=outcome, printed=second.expected)
        if not second.passed and (fault := _fault(checked, plain, second)):
            return outcome.case.name, fault
        seconds_left -= second.run.own_seconds
    return None


def _names_its_line(failed: Trial, crash: Fault | None) -> bool:
    return bool(crash and crash.line) and not failed.ended_normally


def _line_when_stopped(checked: Checked, second: Trial) -> int | None:
    lines = frames_in(decode(second.run.errors), checked.program.file_name)
    return lines[0] if lines and second.run.stop else None


def _fault(checked: Checked, plain: Trial, second: Trial) -> Fault | None:
    """`second` is the checked run on the input of `plain`."""
    fault = _reported(checked, second)
    if not fault:
        return _unset_memory(checked, second) if _differ(plain, second) else None
    if fault.kind in OVERHEAD_KINDS and plain.ended_normally:
        return None
    # The pattern in unset memory can itself lead to a fault that dredd's build does not have.
    if plain.ended_normally or re.search(FILLS, second.run.errors):
        return _unset_memory(checked, second) or fault
    return fault


def _reported(checked: Checked, second: Trial) -> Fault | None:
    if not checked.recipe.has_sanitizers or not second.run.exit_code:
        return tracebacks.read(checked.program, second.run)
    name = checked.program.file_name
    fault = sanitizers.read(decode(second.run.errors), name)
    if fault or second.run.stop:  # An abort is also how the judge asks a program where it is.
        return fault
    return sanitizers.read_abort(second.run, name)


def _unset_memory(checked: Checked, filled: Trial) -> Fault | None:
    """Two builds that differ only in what unset memory holds give different results."""
    zeroed = checked.with_zeros()
    first = zeroed and zeroed.run(filled.outcome.case, CHECKED_SECONDS)
    if not zeroed or not first or not (_differ(filled, first) or _alarm(filled) != _alarm(first)):
        return None
    second = zeroed.run(filled.outcome.case, CHECKED_SECONDS)
    if not second or _differ(first, second):  # It may only be reading the clock.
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
