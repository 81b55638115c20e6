"""Tells how a run ended: in a crash, at a limit, or before it began."""

import signal
from collections import Counter
from collections.abc import Iterator

from explain.crashes.faults import fault_hint
from explain.failure import Failure
from explain.outputs import Fault
from harness.dredd.requirements import start_hints
from harness.model.hint import Hint
from harness.model.outcome import Stop
from harness.run.system.watch import stop_reason
from harness.text import listed, quoted

MIN_SAMPLES = 10
MOST = 2 / 3  # Half of a few dozen samples could be chance.
STOP_KINDS = {Stop.TIME: "time-limit", Stop.MEMORY: "memory-limit", Stop.DISK: "disk-limit"}
SIGNAL_MEANINGS = {
    signal.SIGSEGV: "a bad memory access, or a full stack",
    signal.SIGBUS: "a bad memory access",
    signal.SIGABRT: "an uncaught exception, a failed assertion or abort()",
    signal.SIGFPE: "such as a division by zero",
    signal.SIGKILL: "which is often for using too much memory",
}


def crash(failure: Failure) -> Iterator[Hint]:
    if not failure.source:
        return
    checked = None if failure.smallest.ended_normally else failure.checked.fault
    if checked:
        yield fault_hint(checked, failure.source)
    # The checked build shows the fault, and dredd's build perhaps only what it led to.
    if failure.crash and (not checked or failure.crash.kind == "stack-overflow"):
        yield fault_hint(failure.crash, failure.source)


def alarm(failure: Failure) -> Iterator[Hint]:
    """The checked build's objection to a run that did not crash, which may be harmless."""
    if failure.source and failure.checked.fault and failure.smallest.ended_normally:
        opening = "In a build with extra checks, "
        yield fault_hint(failure.checked.fault, failure.source, opening)


def right_when_checked(failure: Failure) -> Iterator[Hint]:
    if failure.checked.passed:
        sentence = "Built with checks and without optimisation, it is right on this input."
        yield Hint("right-when-checked", f"{sentence} The usual cause is undefined behaviour.")


def where_the_time_goes(failure: Failure) -> Iterator[Hint]:
    samples = failure.checked.lines_sampled
    if not failure.source or not samples:
        return
    lines = _most_of(samples)
    if len(samples) < MIN_SAMPLES:
        lines, words = [samples[-1]], "a second run was at this line when the judge stopped it"
    elif len(lines) == 1:
        words = "most of the time goes to this line"
    else:
        words = f"most of the time goes to lines {listed([str(x) for x in sorted(lines)])}"
    hint = fault_hint(Fault("still-running", words, "", lines[0]), failure.source)
    quotes = [quote for line in sorted(lines) for quote in failure.source.quotes(line)]
    yield hint._replace(quotes=tuple(quotes))


def _most_of(samples: tuple[int, ...]) -> list[int]:
    """The fewest lines that have most of the samples, the busiest first."""
    lines, covered = [], 0
    for line, count in Counter(samples).most_common():
        if covered < MOST * len(samples):
            lines.append(line)
            covered += count
    return lines


def deciding_case(failure: Failure) -> Iterator[Hint]:
    """A note, if the verdict comes from a larger case that fails in another way."""
    if not failure.source:
        return
    outcome = failure.found.deciding.outcome
    if outcome.verdict == failure.smallest.outcome.verdict:
        return
    opening = (
        f"The verdict comes from case {quoted(outcome.case.name)}, which fails in another way."
    )
    if fault := failure.trials.crash_of(failure.found.deciding):
        yield fault_hint(fault, failure.source, f"{opening} There, ")
    else:
        yield Hint("other-verdict", f"{opening} Start with the smaller failure shown above.")


def exit_status(failure: Failure) -> Iterator[Hint]:
    if not failure.smallest.has_crashed:
        return
    run = failure.smallest.run
    if run.exit_code > 0:
        yield Hint("exit-code", f"It ended with exit code {run.exit_code}, and dredd takes only 0.")
    else:
        yield Hint("signal", f"It was killed by {_signal_name(-run.exit_code)}.")


def stop(failure: Failure) -> Iterator[Hint]:
    if failure.program and (limit := failure.smallest.run.stop):
        limits = failure.program.limits_for(failure.smallest.outcome.case)
        sentence = f"It {stop_reason(limit, limits)}."
        yield Hint(STOP_KINDS[limit], sentence)


def _signal_name(number: int) -> str:
    try:
        known = signal.Signals(number)
    except ValueError:
        return f"signal {number}"
    return f"{known.name} ({SIGNAL_MEANINGS[known]})" if known in SIGNAL_MEANINGS else known.name


def failed_start(failure: Failure) -> Iterator[Hint]:
    program = failure.program
    if not program:
        return
    if not failure.smallest.run.started:
        yield Hint("cannot-start", "The build leaves no program to start, as with a library.")
    if b"please define the main method as" in failure.smallest.run.errors:
        sentence = "dredd's Java starts a class only at `public static void main(String[] args)`."
        yield Hint("java-main", sentence)
    crash = failure.crash
    has_reached_own_code = crash and crash.line and crash.kind != "syntax"
    if failure.smallest.has_crashed and not has_reached_own_code:
        yield from start_hints(program.source, program.build().message)
