"""What is seen of a run that crashed, never ended, or was stopped."""

from __future__ import annotations

import signal
from collections.abc import Iterator

from harness.dredd.compare import compare, first_unequal_byte
from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.problem import Failure
from harness.run.scratch import size_of, tail_of
from harness.run.watch import stop_reason
from harness.text import counted, quoted, split_lines

MEANINGS = {
    signal.SIGSEGV: "a bad memory access, or a full stack",
    signal.SIGBUS: "a bad memory access",
    signal.SIGABRT: "an uncaught exception, a failed assertion or abort()",
    signal.SIGFPE: "such as a division by zero",
    signal.SIGKILL: "which is often for using too much memory",
}


def exit_status(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    run = failure.smallest.run
    if not run.started:
        yield Hint("cannot-start", "The build leaves no program to start, as with a library.")
    elif run.exit_code > 0 and not run.stop:
        yield Hint("exit-code", f"It ended with exit code {run.exit_code}, and dredd takes only 0.")
    elif run.exit_code and not run.stop:
        yield Hint("signal", f"It was killed by {_signal_name(-run.exit_code)}.")


def progress(failure: Failure, trials: TrialRunner) -> Iterator[Hint]:
    """How far it had come."""
    run, output = failure.smallest.run, failure.output
    if failure.smallest.ended_normally or not trials.program:
        return
    if run.stop:
        reason = stop_reason(run.stop, trials.program.limits)
        yield Hint(f"{run.stop.name.lower()}-limit", f"It {reason}.")
    with failure.smallest.outcome.case.expected.open("rb", buffering=0) as expected:
        printed, size = size_of(output), size_of(expected)
        if run.overflowed:
            last = set(split_lines(tail_of(output, 4096))[1:-1])
            what = f", ending with {quoted(last.pop())} again and again" if len(last) == 1 else ""
            sentence = f"It had printed over {printed >> 20:,} MiB{what}"
            yield Hint("flood", f"{sentence}; the answer has {counted(size, 'byte')}.")
        elif size and not compare(expected, output):
            kind = "progress" if run.stop else "right-then-fails"
            yield Hint(kind, "Before that, it had printed the whole answer.")
        elif printed and run.stop and first_unequal_byte(expected, output) == printed:
            percent = 100 * printed // size
            yield Hint("progress", f"It had printed {percent}% of the answer, all of it right.")


def _signal_name(number: int) -> str:
    try:
        known = signal.Signals(number)
    except ValueError:
        return f"signal {number}"
    return f"{known.name} ({MEANINGS[known]})" if known in MEANINGS else known.name
