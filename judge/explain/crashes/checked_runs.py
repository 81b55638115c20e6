"""What a checked run shows, after a failure or after a pass."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from explain.budget import Budget, instrumented_seconds
from explain.builds.checked_build import CheckedBuild
from explain.crashes.faults import fault_hint
from explain.crashes.messages import read_abort, read_sanitizer, read_traceback, stack_lines
from explain.crashes.warnings import warnings_in
from explain.facts import CheckedRun, Facts
from explain.outputs import Fault
from explain.trials import Trials
from harness.model.case import Case
from harness.model.hint import Hint, Strength
from harness.model.outcome import Outcome, Results, Stop, Trial
from harness.run.compiler import frames_in
from harness.run.system.parallel import in_lanes, lane_count
from harness.text import decode, quoted

MAX_PASSED_CASES = 30
STACK_START = r"(?m)^(?: +#0 |Current thread |Stack \(most recent|Full thread dump)"
# The C library's own checks end a program with these words.
FORTIFIED = r"\*\*\* (.*) \*\*\*"
# The checks themselves take stack and memory, so these count only where dredd's build crashed too.
OVERHEAD_KINDS = ("recursion", "stack-overflow", "out-of-memory")
# These are the values with which GCC, clang and AddressSanitizer fill memory that is not set.
FILLS = rb"-?(16843010|1431655766|1094795586)|0x(fefefefe|aaaaaaaa|bebebebe)"


def examine(checked: CheckedBuild | None, facts: Facts, trials: Trials) -> Facts:
    if not checked:
        return facts
    failed, budget = facts.smallest, trials.budget
    has_its_line = facts.crash and facts.crash.line and not failed.ended_normally
    looks_for_a_fault = checked.recipe.compile and not has_its_line
    looks_for_a_line = failed.run.stop is Stop.TIME and checked.recipe.dump_signal
    if not looks_for_a_fault and not looks_for_a_line:
        return facts
    if not failed.run.is_runaway and not budget.has_time(failed.run.seconds):
        return facts
    second = checked.run(failed.outcome.case, instrumented_seconds(failed.run), budget)
    if not second:
        return facts

    fault = None
    if looks_for_a_fault:
        fault = _fault(checked, failed, second, budget) or _library_abort(checked, failed, budget)
    if not failed.run.stop:
        # Two compilers may differ where the language lets them, so that proves no fault.
        passed = second.passed and not fault and checked.has_the_same_compiler
        return facts._replace(checked=CheckedRun(fault, passed))
    # The second run has other limits, so its pass proves nothing about a run that was stopped.
    if fault or {failed.run.stop, second.run.stop} != {Stop.TIME}:
        return facts._replace(checked=CheckedRun(fault))
    stacks = re.split(STACK_START, decode(second.run.errors))
    frames = (frames_in(stack, checked.program.file_name) for stack in stacks)
    return facts._replace(checked=CheckedRun(lines_sampled=tuple(x[0] for x in frames if x)))


def fault_in_a_pass(checked: CheckedBuild, results: Results, budget: Budget) -> list[Hint]:
    """The first fault that the checked build finds on any input that the check has run."""
    outcomes = results.outcomes[:MAX_PASSED_CASES] + [each.outcome for each in results.unanswered]
    if results.generated:
        outcomes += results.generated.unchecked
    if not checked.recipe.has_sanitizers or not outcomes:
        return []
    failures: dict[Case, Trial] = {}

    def passes(outcome: Outcome) -> bool:
        # Only the first run needs a limit, to tell whether the sanitizers start here at all.
        seconds = math.inf if checked.has_started else instrumented_seconds(outcome.run)
        second = checked.run(outcome.case, seconds, budget)
        if second and not second.passed:
            failures[outcome.case] = second
            budget.has_timed_out |= second.run.stop is Stop.TIME
        return second is not None

    first, *rest = outcomes
    if passes(first):
        # Beginning with the slowest leaves no processor idle at the end.
        in_lanes(passes, sorted(rest, key=lambda each: -each.run.seconds), lane_count())
    for outcome in outcomes:
        if second := failures.get(outcome.case):
            # dredd's build passed, so it printed what was expected.
            plain = second._replace(outcome=outcome, printed=second.expected)
            if fault := _fault(checked, plain, second, budget):
                case = quoted(outcome.case.name)
                opening = f"It may fail on dredd, though it did not here. On case {case}, "
                return [fault_hint(fault, checked.plain.source, opening).at_most(Strength.RUNTIME)]
    return []


def missing_checks(checked: CheckedBuild | None) -> Iterator[Hint]:
    if checked and checked.is_broken:
        sentence = "The checked build does not work here, so memory errors were not looked for."
        yield Hint("no-checked-build", sentence, strength=Strength.NOTE)
    elif checked and checked.has_started and checked.lacks_address_checks:
        sentence = (
            "AddressSanitizer does not start here, so only some memory errors were looked for."
        )
        yield Hint("no-address-checks", sentence, strength=Strength.NOTE)


def _library_abort(checked: CheckedBuild, failed: Trial, budget: Budget) -> Fault | None:
    """An abort by the C library's checks, which only an optimised build has."""
    said = re.search(FORTIFIED, decode(failed.run.errors))
    if not said or not failed.has_crashed or not checked.recipe.has_sanitizers:
        return None
    trial = checked.optimised().run(failed.outcome.case, instrumented_seconds(failed.run), budget)
    errors = decode(trial.run.errors) if trial else ""
    lines = stack_lines(errors, checked.program.file_name)
    words = "the C library stops it, since an array is too small for what may be written to it"
    return Fault("aborted", words, said[1], lines[0] if lines else None)


def _fault(checked: CheckedBuild, plain: Trial, second: Trial, budget: Budget) -> Fault | None:
    """The fault that `second`, the checked run on the input of `plain`, shows."""
    fault = _reported(checked, second)
    if not fault:
        if _differ(plain, second):
            return _unset_memory(checked, second, budget)
        return None
    if fault.kind in OVERHEAD_KINDS and plain.ended_normally:
        return None
    # The pattern in unset memory can itself lead to a fault that dredd's build does not have.
    if plain.ended_normally or re.search(FILLS, second.run.errors):
        unset = _unset_memory(checked, second, budget)
        if unset or not budget.has_time():
            return unset
    return fault


def _reported(checked: CheckedBuild, second: Trial) -> Fault | None:
    if not checked.recipe.has_sanitizers or not second.run.exit_code:
        return read_traceback(checked.program, second.run)
    name = checked.program.file_name
    fault = read_sanitizer(decode(second.run.errors), name)
    if fault:
        return fault
    if second.run.stop:
        return None
    return read_abort(second.run, name)


def _unset_memory(checked: CheckedBuild, filled: Trial, budget: Budget) -> Fault | None:
    """A fault, if two builds that differ only in unset memory give different results."""
    zeroed = checked.with_zeros()
    if not zeroed:
        return None
    first = zeroed.run(filled.outcome.case, instrumented_seconds(filled.run), budget)
    if not first:
        return None
    if not _differ(filled, first) and _alarm(filled) == _alarm(first):
        return None
    # A result that does not repeat may come from the clock or an address, and proves nothing.
    if not _repeats(zeroed, first, budget) or not _repeats(checked, filled, budget):
        return None
    words = "it reads memory before it is set, and its result depends on what is there"
    warnings = warnings_in(checked.plain.build().message, checked.plain.source)
    for warning in (each for each in warnings if "uninitialized" in each.flag):
        return Fault("unset-memory", words, warning.words, warning.line)
    return Fault("unset-memory", words, "", None)


def _repeats(checked: CheckedBuild, first: Trial, budget: Budget) -> bool:
    second = checked.run(first.outcome.case, instrumented_seconds(first.run), budget)
    return second is not None and not _differ(first, second)


def _alarm(trial: Trial) -> list[bytes]:
    return re.findall(rb"runtime error: \w+|Sanitizer: [\w-]+", trial.run.errors)[:1]


def _differ(first: Trial, second: Trial) -> bool:
    if first.run.stop or second.run.stop:
        return False
    return first.printed != second.printed or first.run.exit_code != second.run.exit_code
