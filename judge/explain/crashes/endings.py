"""Tells how a run ended: in a crash, at a limit, or before it began."""

import signal
from collections import Counter
from collections.abc import Iterator

from explain.crashes.faults import fault_hint
from explain.facts import Facts
from explain.outputs import Fault
from explain.trials import Trials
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


def crash(facts: Facts) -> Iterator[Hint]:
    if not facts.source:
        return
    checked = None if facts.smallest.ended_normally else facts.checked.fault
    if checked:
        yield fault_hint(checked, facts.source)
    # The checked build shows the fault, and dredd's build perhaps only what it led to.
    if facts.crash and (not checked or facts.crash.kind == "stack-overflow"):
        yield fault_hint(facts.crash, facts.source)


def alarm(facts: Facts) -> Iterator[Hint]:
    """The checked build's objection to a run that did not crash, which may be harmless."""
    if facts.source and facts.checked.fault and facts.smallest.ended_normally:
        yield fault_hint(facts.checked.fault, facts.source)


def right_when_checked(facts: Facts) -> Iterator[Hint]:
    if facts.checked.passed:
        sentence = "Built with checks and without optimisation, it is right on this input."
        yield Hint("right-when-checked", f"{sentence} The usual cause is undefined behaviour.")


def where_the_time_goes(facts: Facts) -> Iterator[Hint]:
    samples = facts.checked.lines_sampled
    if not facts.source or not samples:
        return
    lines = _most_of(samples)
    if len(samples) < MIN_SAMPLES:
        lines, words = [samples[-1]], "a second run was at this line when the judge stopped it"
    elif len(lines) == 1:
        words = "most of the time goes to this line"
    else:
        words = f"most of the time goes to lines {listed([str(x) for x in sorted(lines)])}"
    hint = fault_hint(Fault("still-running", words, "", lines[0]), facts.source)
    quotes = [quote for line in sorted(lines) for quote in facts.source.quotes(line)]
    yield hint._replace(quotes=tuple(quotes))


def _most_of(samples: tuple[int, ...]) -> list[int]:
    """The fewest lines that have most of the samples, the busiest first."""
    lines, covered = [], 0
    for line, count in Counter(samples).most_common():
        if covered < MOST * len(samples):
            lines.append(line)
            covered += count
    return lines


def deciding_case(facts: Facts) -> Iterator[Hint]:
    """A note, if the verdict comes from a larger case that fails in another way."""
    if not facts.source:
        return
    outcome = facts.deciding.outcome
    if outcome.verdict == facts.smallest.outcome.verdict:
        return
    opening = (
        f"The verdict comes from case {quoted(outcome.case.name)}, which fails in another way."
    )
    if fault := facts.deciding_crash:
        yield fault_hint(fault, facts.source, f"{opening} There, ")
    else:
        yield Hint("other-verdict", f"{opening} Start with the smaller failure shown above.")


def exit_status(facts: Facts) -> Iterator[Hint]:
    if not facts.smallest.has_crashed:
        return
    run = facts.smallest.run
    if run.exit_code > 0:
        yield Hint("exit-code", f"It ended with exit code {run.exit_code}, and dredd takes only 0.")
    else:
        yield Hint("signal", f"It was killed by {_signal_name(-run.exit_code)}.")


def stop(facts: Facts, trials: Trials) -> Iterator[Hint]:
    if trials.program and (limit := facts.smallest.run.stop):
        limits = trials.program.limits_for(facts.smallest.outcome.case)
        sentence = f"It {stop_reason(limit, limits)}."
        yield Hint(STOP_KINDS[limit], sentence)


def _signal_name(number: int) -> str:
    try:
        known = signal.Signals(number)
    except ValueError:
        return f"signal {number}"
    return f"{known.name} ({SIGNAL_MEANINGS[known]})" if known in SIGNAL_MEANINGS else known.name


def failed_start(facts: Facts) -> Iterator[Hint]:
    if not facts.source:
        return
    if not facts.smallest.run.started:
        yield Hint("cannot-start", "The build leaves no program to start, as with a library.")
    if b"please define the main method as" in facts.smallest.run.errors:
        sentence = "dredd's Java starts a class only at `public static void main(String[] args)`."
        yield Hint("java-main", sentence)
    crash = facts.crash
    has_reached_own_code = crash and crash.line and crash.kind != "syntax"
    if facts.smallest.has_crashed and not has_reached_own_code:
        yield from start_hints(facts.source, facts.compiler_warnings)
