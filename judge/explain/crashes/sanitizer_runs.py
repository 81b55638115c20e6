"""What a sanitizer run shows, after a failure or after a pass."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from explain.budget import Budget, instrumented_seconds
from explain.builds.sanitizer_build import SanitizerBuild
from explain.crashes.diagnostics import diagnostic_hint
from explain.crashes.messages import read_abort, read_sanitizer, read_traceback, stack_lines
from explain.crashes.warnings import warnings_in
from explain.facts import Facts, SanitizerRun
from explain.outputs import Diagnostic
from explain.rerunner import Rerunner
from harness.model.case import Case
from harness.model.hint import Hint, Strength
from harness.model.results import GradedRun, RecordedRun, Results, Stop
from harness.run.compiler import frames_in
from harness.run.system.parallel import in_workers, worker_count
from harness.text import decode, quoted

MAX_PASSED_CASES = 30
STACK_START = r"(?m)^(?: +#0 |Current thread |Stack \(most recent|Full thread dump)"
# The C library's own checks end a program with these words.
FORTIFIED = r"\*\*\* (.*) \*\*\*"
# The checks themselves take stack and memory, so these count only where dredd's build crashed too.
OVERHEAD_KINDS = ("recursion", "stack-overflow", "out-of-memory")
# These are the values with which GCC, clang and AddressSanitizer fill memory that is not set.
FILLS = rb"-?(16843010|1431655766|1094795586)|0x(fefefefe|aaaaaaaa|bebebebe)"


def examine(sanitizer: SanitizerBuild | None, facts: Facts, rerunner: Rerunner) -> Facts:
    if not sanitizer:
        return facts
    failed, budget = facts.smallest, rerunner.budget
    has_its_line = facts.crash and facts.crash.line and not failed.ended_normally
    looks_for_an_error = sanitizer.recipe.compile and not has_its_line
    looks_for_a_line = failed.run.stop is Stop.TIME and sanitizer.recipe.dump_signal
    if not looks_for_an_error and not looks_for_a_line:
        return facts
    if not failed.run.is_runaway and not budget.has_time(failed.run.seconds):
        return facts
    second = sanitizer.run(failed.graded.case, instrumented_seconds(failed.run), budget)
    if not second:
        return facts

    diagnostic = None
    if looks_for_an_error:
        diagnostic = _diagnostic(sanitizer, failed, second, budget)
        diagnostic = diagnostic or _library_abort(sanitizer, failed, budget)
    if not failed.run.stop:
        # Two compilers may differ where the language lets them, so that proves no bug.
        passed = second.passed and not diagnostic and sanitizer.has_the_same_compiler
        return facts._replace(sanitizer=SanitizerRun(diagnostic, passed))
    # The second run has other limits, so its pass proves nothing about a run that was stopped.
    if diagnostic or {failed.run.stop, second.run.stop} != {Stop.TIME}:
        return facts._replace(sanitizer=SanitizerRun(diagnostic))
    stacks = re.split(STACK_START, decode(second.run.errors))
    frames = (frames_in(stack, sanitizer.program.file_name) for stack in stacks)
    return facts._replace(sanitizer=SanitizerRun(lines_sampled=tuple(x[0] for x in frames if x)))


def error_in_a_pass(sanitizer: SanitizerBuild, results: Results, budget: Budget) -> list[Hint]:
    """The first error that the sanitizer build finds on any input that the check has run."""
    graded_runs = results.graded_runs[:MAX_PASSED_CASES]
    graded_runs += (each.graded for each in results.unanswered)
    if results.generated:
        graded_runs += results.generated.unchecked
    if not sanitizer.recipe.has_sanitizers or not graded_runs:
        return []
    failures: dict[Case, RecordedRun] = {}

    def passes(graded: GradedRun) -> bool:
        # Only the first run needs a limit, to tell whether the sanitizers start here at all.
        seconds = math.inf if sanitizer.has_started else instrumented_seconds(graded.run)
        second = sanitizer.run(graded.case, seconds, budget)
        if second and not second.passed:
            failures[graded.case] = second
            budget.has_timed_out |= second.run.stop is Stop.TIME
        return second is not None

    first, *rest = graded_runs
    if passes(first):
        # Beginning with the slowest leaves no processor idle at the end.
        in_workers(passes, sorted(rest, key=lambda each: -each.run.seconds), worker_count())
    for graded in graded_runs:
        if second := failures.get(graded.case):
            # dredd's build passed, so it printed what was expected.
            plain = second._replace(graded=graded, printed=second.expected)
            if diagnostic := _diagnostic(sanitizer, plain, second, budget):
                case = quoted(graded.case.name)
                opening = f"It may fail on dredd, though it did not here. On case {case}, "
                hint = diagnostic_hint(diagnostic, sanitizer.plain.source, opening)
                return [hint.at_most(Strength.RUNTIME)]
    return []


def missing_checks(sanitizer: SanitizerBuild | None) -> Iterator[Hint]:
    if sanitizer and sanitizer.is_broken:
        sentence = "The sanitizers do not work here, so memory errors were not looked for."
        yield Hint("no-checked-build", sentence, strength=Strength.NOTE)
    elif sanitizer and sanitizer.has_started and sanitizer.lacks_address_checks:
        sentence = (
            "AddressSanitizer does not start here, so only some memory errors were looked for."
        )
        yield Hint("no-address-checks", sentence, strength=Strength.NOTE)


def _library_abort(
    sanitizer: SanitizerBuild, failed: RecordedRun, budget: Budget
) -> Diagnostic | None:
    """An abort by the C library's checks, which only an optimised build has."""
    said = re.search(FORTIFIED, decode(failed.run.errors))
    if not said or not failed.has_crashed or not sanitizer.recipe.has_sanitizers:
        return None
    recorded = sanitizer.optimised().run(
        failed.graded.case, instrumented_seconds(failed.run), budget
    )
    errors = decode(recorded.run.errors) if recorded else ""
    lines = stack_lines(errors, sanitizer.program.file_name)
    words = "the C library stops it, since an array is too small for what may be written to it"
    return Diagnostic("aborted", words, said[1], lines[0] if lines else None)


def _diagnostic(
    sanitizer: SanitizerBuild, plain: RecordedRun, second: RecordedRun, budget: Budget
) -> Diagnostic | None:
    """The error that `second`, the sanitizer run on the input of `plain`, shows."""
    diagnostic = _reported(sanitizer, second)
    if not diagnostic:
        if _differ(plain, second):
            return _uninitialised_memory(sanitizer, second, budget)
        return None
    if diagnostic.kind in OVERHEAD_KINDS and plain.ended_normally:
        return None
    # The pattern in uninitialised memory can itself cause an error that dredd's build lacks.
    if plain.ended_normally or re.search(FILLS, second.run.errors):
        uninitialised = _uninitialised_memory(sanitizer, second, budget)
        if uninitialised or not budget.has_time():
            return uninitialised
    return diagnostic


def _reported(sanitizer: SanitizerBuild, second: RecordedRun) -> Diagnostic | None:
    if not sanitizer.recipe.has_sanitizers or not second.run.exit_code:
        return read_traceback(sanitizer.program, second.run)
    name = sanitizer.program.file_name
    diagnostic = read_sanitizer(decode(second.run.errors), name)
    if diagnostic:
        return diagnostic
    if second.run.stop:
        return None
    return read_abort(second.run, name)


def _uninitialised_memory(
    sanitizer: SanitizerBuild, filled: RecordedRun, budget: Budget
) -> Diagnostic | None:
    """An error, if two builds that differ only in uninitialised memory give different results."""
    zeroed = sanitizer.with_zeros()
    if not zeroed:
        return None
    first = zeroed.run(filled.graded.case, instrumented_seconds(filled.run), budget)
    if not first:
        return None
    if not _differ(filled, first) and _alarm(filled) == _alarm(first):
        return None
    # A result that does not repeat may come from the clock or an address, and proves nothing.
    if not _repeats(zeroed, first, budget) or not _repeats(sanitizer, filled, budget):
        return None
    words = "it reads memory before it is set, and its result depends on what is there"
    warnings = warnings_in(sanitizer.plain.build().message, sanitizer.plain.source)
    for warning in (each for each in warnings if "uninitialized" in each.flag):
        return Diagnostic("unset-memory", words, warning.words, warning.line)
    return Diagnostic("unset-memory", words, "", None)


def _repeats(sanitizer: SanitizerBuild, first: RecordedRun, budget: Budget) -> bool:
    second = sanitizer.run(first.graded.case, instrumented_seconds(first.run), budget)
    return second is not None and not _differ(first, second)


def _alarm(recorded: RecordedRun) -> list[bytes]:
    return re.findall(rb"runtime error: \w+|Sanitizer: [\w-]+", recorded.run.errors)[:1]


def _differ(first: RecordedRun, second: RecordedRun) -> bool:
    if first.run.stop or second.run.stop:
        return False
    return first.printed != second.printed or first.run.exit_code != second.run.exit_code
