"""What a checked run shows, after a failure or after a pass."""

from __future__ import annotations

import re
from collections.abc import Iterator

from explain.builds.checked_build import CHECKED_SECONDS, CheckedBuild
from explain.crashes.faults import fault_hint
from explain.crashes.messages import read_abort, read_sanitizer, read_traceback, stack_lines
from explain.failure import CheckedRun, Failure
from explain.outputs import Fault
from explain.trials import capping_seconds, cut_short
from harness.model.case import Case
from harness.model.hint import Hint, Strength
from harness.model.outcome import Outcome, Results, Stop, Trial
from harness.run.compiler import frames_in
from harness.run.system import pause
from harness.run.system.parallel import in_lanes, lane_count
from harness.text import decode, quoted

MAX_PASSED_CASES = 30
SHARE_FOR_CASES = 0.2  # After a pass, checking the cases gets this share of a search's time.
RUNAWAY_SECONDS = 0.5
STACK_START = r"(?m)^(?: +#0 |Current thread |Stack \(most recent|Full thread dump)"
# The C library's own checks end a program with these words.
FORTIFIED = r"\*\*\* (.*) \*\*\*"
# The checks themselves take stack and memory, so these count only where dredd's build crashed too.
OVERHEAD_KINDS = ("recursion", "stack-overflow", "out-of-memory")
# These are the values with which GCC, clang and AddressSanitizer fill memory that is not set.
FILLS = rb"-?(16843010|1431655766|1094795586)|0x(fefefefe|aaaaaaaa|bebebebe)"


def examine(checked: CheckedBuild | None, failure: Failure) -> Failure:
    if not checked:
        return failure
    return failure._replace(checked=_examine_failure(checked, failure.smallest, failure.crash))


def fault_in_a_pass(checked: CheckedBuild, results: Results) -> list[Hint]:
    """The first fault that the checked build finds, or a note if the clock ended the search."""
    if not checked.recipe.has_sanitizers:
        return []
    searches = [(results.outcomes[:MAX_PASSED_CASES], SHARE_FOR_CASES)]
    searches += [([trial.outcome], SHARE_FOR_CASES) for trial in results.unanswered]
    if results.generated:
        # The longest inputs come first, since they are the likeliest to overrun something.
        searches.append((results.generated.unchecked[::-1], 1))
    notes = []
    for outcomes, share in searches:
        hint = _examine_pass(checked, outcomes, share * capping_seconds())
        if hint and hint.strength is Strength.RUNTIME:
            return [hint]
        if hint:
            notes = [hint]
    return notes


def missing_checks(checked: CheckedBuild | None) -> Iterator[Hint]:
    if checked and checked.is_broken:
        sentence = "The checked build does not work here, so memory errors were not looked for."
        yield Hint("no-checked-build", sentence, strength=Strength.NOTE)
    elif checked and checked.has_started and checked.lacks_address_checks:
        sentence = (
            "AddressSanitizer does not start here, so only some memory errors were looked for."
        )
        yield Hint("no-address-checks", sentence, strength=Strength.NOTE)


def _examine_failure(checked: CheckedBuild, failed: Trial, crash: Fault | None) -> CheckedRun:
    looks_for_a_fault = bool(checked.recipe.compile)
    if crash and crash.line and not failed.ended_normally:
        looks_for_a_fault = False  # The crash names its own line.
    looks_for_a_line = failed.run.stop is Stop.TIME and checked.recipe.dump_signal
    if not looks_for_a_fault and not looks_for_a_line:
        return CheckedRun()

    seconds = RUNAWAY_SECONDS if failed.run.is_runaway else CHECKED_SECONDS
    second = checked.run(failed.outcome.case, seconds)
    if not second:
        return CheckedRun()
    return _what_it_shows(checked, failed, second, looks_for_a_fault=looks_for_a_fault)


def _what_it_shows(
    checked: CheckedBuild, failed: Trial, second: Trial, *, looks_for_a_fault: bool
) -> CheckedRun:
    fault = None
    if looks_for_a_fault:
        fault = _fault(checked, failed, second) or _library_abort(checked, failed)
    if not failed.run.stop:
        # Two compilers may differ where the language lets them, so that proves no fault.
        return CheckedRun(
            fault, passed=second.passed and not fault and checked.has_the_same_compiler
        )
    # The second run has other limits, so its pass proves nothing about a run that was stopped.
    if fault or {failed.run.stop, second.run.stop} != {Stop.TIME}:
        return CheckedRun(fault)
    stacks = re.split(STACK_START, decode(second.run.errors))
    frames = (frames_in(stack, checked.program.file_name) for stack in stacks)
    return CheckedRun(lines_sampled=tuple(lines[0] for lines in frames if lines))


def _library_abort(checked: CheckedBuild, failed: Trial) -> Fault | None:
    """An abort by the C library's checks, which only an optimised build has."""
    said = re.search(FORTIFIED, decode(failed.run.errors))
    if not said or not failed.has_crashed or not checked.recipe.has_sanitizers:
        return None
    trial = checked.optimised().run(failed.outcome.case, CHECKED_SECONDS)
    errors = decode(trial.run.errors) if trial else ""
    lines = stack_lines(errors, checked.program.file_name)
    words = "the C library stops it, since an array is too small for what may be written to it"
    return Fault("aborted", words, said[1], lines[0] if lines else None)


def _examine_pass(checked: CheckedBuild, outcomes: list[Outcome], seconds: float) -> Hint | None:
    seconds_left = seconds
    ahead: dict[Case, Trial | None] = {}

    def run_ahead(outcome: Outcome) -> bool:
        trial = ahead[outcome.case] = checked.run(outcome.case, seconds)
        return bool(trial and trial.passed) and pause.now() < deadline

    for index, outcome in enumerate(outcomes):
        if index == 1:  # The first run has shown which build works here.
            deadline = pause.now() + seconds_left
            slowest_first = sorted(outcomes[1:], key=lambda each: -each.run.seconds)
            in_lanes(run_ahead, slowest_first, lane_count())
        second = ahead.get(outcome.case) or checked.run(outcome.case, seconds_left)
        if not second:
            break
        # dredd's build passed, so it printed what was expected.
        plain = second._replace(outcome=outcome, printed=second.expected)
        if not second.passed and (fault := _fault(checked, plain, second)):
            case = quoted(outcome.case.name)
            opening = f"It may fail on dredd, though it did not here. On case {case}, "
            return fault_hint(fault, checked.plain.source, opening).at_most(Strength.RUNTIME)
        seconds_left -= second.run.seconds
        if seconds_left <= 0:
            return cut_short("memory errors")
    return None


def _fault(checked: CheckedBuild, plain: Trial, second: Trial) -> Fault | None:
    """The fault that `second`, the checked run on the input of `plain`, shows."""
    fault = _reported(checked, second)
    if not fault:
        if _differ(plain, second):
            return _unset_memory(checked, second)
        return None
    if fault.kind in OVERHEAD_KINDS and plain.ended_normally:
        return None
    # The pattern in unset memory can itself lead to a fault that dredd's build does not have.
    if plain.ended_normally or re.search(FILLS, second.run.errors):
        unset = _unset_memory(checked, second)
        if unset:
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


def _unset_memory(checked: CheckedBuild, filled: Trial) -> Fault | None:
    """A fault, if two builds that differ only in unset memory give different results."""
    zeroed = checked.with_zeros()
    if not zeroed:
        return None
    first = zeroed.run(filled.outcome.case, CHECKED_SECONDS)
    if not first:
        return None
    if not _differ(filled, first) and _alarm(filled) == _alarm(first):
        return None
    # A result that does not repeat may come from the clock or an address, and proves nothing.
    if not _repeats(zeroed, first) or not _repeats(checked, filled):
        return None
    words = "it reads memory before it is set, and its result depends on what is there"
    return Fault("unset-memory", words, "", _line_of_the_warning(zeroed))


def _repeats(checked: CheckedBuild, first: Trial) -> bool:
    second = checked.run(first.outcome.case, CHECKED_SECONDS)
    return second is not None and not _differ(first, second)


def _line_of_the_warning(checked: CheckedBuild) -> int | None:
    """The line at which the compiler warns of an unset value, if there is only one."""
    warnings = re.findall(r"(?m)^.*warning:.*uninitialized.*", checked.program.build().message)
    lines = frames_in("\n".join(warnings), checked.program.file_name)
    if len(set(lines)) != 1:
        return None
    return lines[0]


def _alarm(trial: Trial) -> list[bytes]:
    return re.findall(rb"runtime error: \w+|Sanitizer: [\w-]+", trial.run.errors)[:1]


def _differ(first: Trial, second: Trial) -> bool:
    if first.run.stop or second.run.stop:
        return False
    return first.printed != second.printed or first.run.exit_code != second.run.exit_code
