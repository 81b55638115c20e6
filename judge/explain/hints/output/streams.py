"""What shows in how a program uses its standard input and output."""

import re
from collections.abc import Iterator

from explain.model.failure import Failure
from explain.model.outputs import ADDRESS
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.text import counted, decode, quoted, quoted_input

# These read the input in a way that not every file system shows.
REOPENS = rb"/dev/stdin|/dev/fd/0|/fd/0|mmap|pread|seek|rewind"
MIN_BUFFER, MAX_BUFFER = 1 << 10, 64 << 10  # Runtimes' output buffers lie between these sizes.


def unread_input(failure: Failure) -> Iterator[Hint]:
    trial, source = failure.smallest, failure.source
    is_unread = not trial.run.has_read and trial.input.strip() and not trial.has_crashed
    if is_unread and source and not re.search(REOPENS, source.content):
        yield Hint("input-unread", "It does not read its input, which is on standard input.")


def lost_end(seen: tuple[Trial, ...]) -> Iterator[Hint]:
    """A hint if every short answer is lost, and every long one lacks at most a buffer's worth."""
    wanted = [trial for trial in seen if trial.is_whole and trial.expected.strip()]
    if not all(map(_lacks_a_buffer, wanted)):
        return
    cut = next((trial for trial in wanted if trial.printed), None)
    loses_short_answers = not all(trial.printed for trial in wanted)
    if cut and (len(cut.printed) % MIN_BUFFER == 0 or loses_short_answers):
        missing = counted(len(cut.expected) - len(cut.printed), "byte")
        yield Hint(
            "not-flushed",
            f"The end of its output is always missing: for {quoted_input(cut.input)}, all is right "
            f"but the last {missing}. The usual cause is a buffer that is never flushed.",
        )


def _lacks_a_buffer(trial: Trial) -> bool:
    lost = len(trial.expected) - len(trial.printed)
    is_cut = trial.expected.startswith(trial.printed) and 0 < lost <= MAX_BUFFER
    return is_cut and trial.ended_normally and not 0 < len(trial.printed) < MIN_BUFFER


def printed_object(failure: Failure) -> Iterator[Hint]:
    trial, pattern = failure.smallest, re.compile(ADDRESS + rb"|\[object \w+\]")
    if trial.ended_normally and not pattern.search(trial.expected):
        for line in filter(pattern.search, trial.printed.splitlines()):
            sentence = "It prints an object or an address, and not the value in it"
            yield Hint("not-the-digits", f"{sentence}: {quoted(decode(line))}.")
            return
