"""Whether a program read its input, as the position in that file shows."""

from __future__ import annotations

import re

from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.source import Source

# These read it without moving the position that the judge can see.
REOPENS = rb"/dev/stdin|/dev/fd/0|/fd/0|mmap|pread|seek|rewind"


def unread_hint(failed: Trial, source: Source | None) -> Hint | None:
    is_unread = failed.run.input_offset == 0 and bool(failed.input.strip())
    if not is_unread or not source or re.search(REOPENS, source.content):
        return None
    if failed.run.stop:
        return Hint("input-unread", "It had not read any of its input.")
    if failed.ended_normally:
        return Hint(
            "input-unread", "It ends without reading its input, which is on standard input."
        )
    return None


def silence_hint(failed: Trial) -> Hint | None:
    if not failed.ended_normally or not failed.expected.strip():
        return None
    if not failed.printed.strip():
        what = "only blank lines" if failed.printed else "nothing"
    elif re.fullmatch(rb"[0-9\s]+", failed.expected) and re.fullmatch(
        rb"[ -/:-~\s]+", failed.printed
    ):
        what = "no number"
    else:
        return None
    has_read_all = failed.input and failed.run.input_offset == len(failed.input)
    opening = "It read all of its input and printed" if has_read_all else "It printed"
    return Hint("no-answer", f"{opening} {what} on standard output.")
