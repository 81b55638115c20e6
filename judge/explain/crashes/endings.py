"""Tells how a run ended: in a crash, at a limit, or before it began."""

import signal
from collections import Counter
from collections.abc import Iterator

from explain.crashes.diagnostics import diagnostic_hint
from explain.facts import Facts
from explain.outputs import Diagnostic
from explain.rerunner import Rerunner
from harness.dredd.requirements import start_hints
from harness.model.hint import Hint
from harness.model.results import Stop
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
    sanitizer = None if facts.smallest.ended_normally else facts.sanitizer.diagnostic
    if sanitizer:
        yield diagnostic_hint(sanitizer, facts.source)
    # The sanitizer build shows the first error, and dredd's build perhaps only a later symptom.
    if facts.crash and (not sanitizer or facts.crash.kind == "stack-overflow"):
        yield diagnostic_hint(facts.crash, facts.source)


def alarm(facts: Facts) -> Iterator[Hint]:
    """The sanitizer build's objection to a run that did not crash, which may be harmless."""
    if facts.source and facts.sanitizer.diagnostic and facts.smallest.ended_normally:
        yield diagnostic_hint(facts.sanitizer.diagnostic, facts.source)


def right_when_checked(facts: Facts) -> Iterator[Hint]:
    if facts.sanitizer.passed:
        sentence = "Built with checks and without optimisation, it is right on this input."
        yield Hint("right-when-checked", f"{sentence} The usual cause is undefined behaviour.")


def where_the_time_goes(facts: Facts) -> Iterator[Hint]:
    samples = facts.sanitizer.lines_sampled
    if not facts.source or not samples:
        return
    lines = _most_of(samples)
    if len(samples) < MIN_SAMPLES:
        lines, words = [samples[-1]], "a second run was at this line when the judge stopped it"
    elif len(lines) == 1:
        words = "most of the time goes to this line"
    else:
        words = f"most of the time goes to lines {listed([str(x) for x in sorted(lines)])}"
    hint = diagnostic_hint(Diagnostic("still-running", words, "", lines[0]), facts.source)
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
    graded = facts.deciding.graded
    if graded.verdict == facts.smallest.graded.verdict:
        return
    opening = f"The verdict comes from case {quoted(graded.case.name)}, which fails in another way."
    if diagnostic := facts.deciding_crash:
        yield diagnostic_hint(diagnostic, facts.source, f"{opening} There, ")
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


def stop(facts: Facts, rerunner: Rerunner) -> Iterator[Hint]:
    if rerunner.program and (limit := facts.smallest.run.stop):
        limits = rerunner.program.limits_for(facts.smallest.graded.case)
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
