"""What is seen of a run that crashed, never ended, or was stopped."""

from __future__ import annotations

import re
import signal
from collections.abc import Iterator
from typing import BinaryIO

from harness.dredd.compare import compare, first_unequal_byte
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Run, Stop, Trial
from harness.run import environment
from harness.run.scratch import size_of, tail_of
from harness.run.watch import MAX_FOLDER_BYTES, Limits
from harness.text import counted, quoted, split_lines

COSTLY_BYTES = 512 << 20
MEANINGS = {
    signal.SIGSEGV: "a bad memory access, or recursion too deep",
    signal.SIGBUS: "a bad memory access",
    signal.SIGABRT: "an uncaught exception, a failed assertion or abort()",
    signal.SIGFPE: "such as a division by zero",
    signal.SIGKILL: "which is often for using too much memory",
}
OUT_OF_MEMORY = (
    rb"(?i)MemoryError|bad_alloc|memory allocation of \d+ bytes failed|out.of.memory"
    rb"|heap exhausted|(cannot|failed to) allocate"
)


def ran_out_of_memory(run: Run) -> bool:
    return bool(run.exit_code and not run.stop and re.search(OUT_OF_MEMORY, run.errors))


def is_runaway(run: Run) -> bool:
    """Whether running it again would cost too much."""
    is_costly_crash = run.exit_code and run.peak_bytes > COSTLY_BYTES
    return bool(run.stop or is_costly_crash or ran_out_of_memory(run))


def exit_hints(outcome: Outcome, output: BinaryIO, *, is_explained: bool) -> Iterator[Hint]:
    run = outcome.run
    if not run.started:
        yield Hint("cannot-start", "The build leaves no program to start, as with a library.")
    elif run.exit_code > 0 and not is_explained:
        yield Hint("exit-code", f"It ended with exit code {run.exit_code}, and dredd takes only 0.")
    elif not is_explained:
        yield Hint("signal", f"It was killed by {_signal_name(-run.exit_code)}.")
    with outcome.case.expected.open("rb", buffering=0) as expected:
        if size_of(expected) and not run.overflowed and not compare(expected, output):
            yield Hint("right-then-fails", "Its output for this case is whole and right.")


def memory_hint() -> Hint:
    flag = next((flag for flag in environment.caps_in_force() if flag in ("-v", "-d")), None)
    note = f", under this shell's `ulimit {flag}`, which dredd does not have" if flag else ""
    return Hint("out-of-memory", f"It died for lack of memory{note}.")


def stop_reason(stop: Stop, limits: Limits) -> str:
    if stop is Stop.TIME:
        return f"was still running at the limit of {limits.seconds:g} s"
    if stop is Stop.MEMORY:
        return f"was stopped for using over {limits.memory_bytes >> 20:,} MiB of memory (--memory)"
    return f"was stopped for writing over {MAX_FOLDER_BYTES >> 20:,} MiB of files"


def stop_hints(outcome: Outcome, output: BinaryIO, stop: Stop, limits: Limits) -> Iterator[Hint]:
    yield Hint(f"{stop.name.lower()}-limit", f"It {stop_reason(stop, limits)}.")
    with outcome.case.expected.open("rb", buffering=0) as expected:
        printed, size = size_of(output), size_of(expected)
        right_bytes = first_unequal_byte(expected, output)
    if outcome.run.overflowed:
        answer = counted(size, "byte")
        last = set(split_lines(tail_of(output, 4096))[1:-1])
        what = f", ending with {quoted(last.pop())} again and again" if len(last) == 1 else ""
        sentence = f"It had printed over {printed >> 20:,} MiB{what}; the answer has {answer}."
        yield Hint("flood", sentence)
    elif printed and right_bytes is None:
        yield Hint("progress", "It had printed the whole answer, but did not exit.")
    elif printed and right_bytes == printed:
        percent = 100 * printed // size
        yield Hint("progress", f"It had printed {percent}% of the answer, all of it right.")


def _signal_name(number: int) -> str:
    try:
        known = signal.Signals(number)
    except ValueError:
        return f"signal {number}"
    return f"{known.name} ({MEANINGS[known]})" if known in MEANINGS else known.name


def failure_words(trial: Trial) -> str:
    """A trial's limits are tighter than dredd's, so a stop is told as just what it was."""
    if trial.run.stop is Stop.TIME:
        return f"is still running after {trial.run.own_seconds:.1f} s"
    if trial.run.stop:
        return f"takes more and more {trial.run.stop.name.lower()}"
    return "crashes" if trial.run.exit_code else "is wrong"
