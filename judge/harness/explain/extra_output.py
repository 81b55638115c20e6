"""Causes that show in the output alone: text that should not be there, or an end that is lost."""

from __future__ import annotations

import re
from collections.abc import Iterator

from harness.explain.faults import quote_line
from harness.explain.literals import literals
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.source import Source
from harness.text import counted, decode, quoted, quoted_input, split_lines

MIN_BUFFER, MAX_BUFFER = 1 << 10, 64 << 10  # the sizes of runtimes' output buffers
MAX_LITERALS = 20


def output_causes(failed: Trial, seen: list[Trial], source: Source | None) -> list[Hint]:
    hint = _unflushed(failed, seen) or _debug_lines(failed) or _prompt(failed, source)
    return [hint] if hint else []


def extra_lines(trial: Trial) -> list[str]:
    """What it printed besides the expected lines, if those are all there and in order."""
    if not trial.is_whole:
        return []
    expected = iter(split_lines(trial.expected))
    awaited, extra = next(expected, None), []
    for line in split_lines(trial.printed):
        if line == awaited:
            awaited = next(expected, None)
        else:
            extra.append(line)
    return extra if awaited is None else []


def _debug_lines(failed: Trial) -> Hint | None:
    """Extra lines that look like the expected ones may be wrong answers instead."""
    extra = list(filter(str.strip, extra_lines(failed)))
    if not extra or not failed.expected.strip():
        return None
    shapes = set(_shapes(split_lines(failed.expected)))
    if any(shape in shapes or not re.search(r"[^\W\d]|[ :=\[]", shape) for shape in _shapes(extra)):
        return None
    return Hint(
        "extra-lines",
        f"Every expected line is there, in order. The rest, {counted(len(extra), 'line')} such as "
        f"{quoted(extra[0])}, belongs on standard error.",
    )


def _shapes(lines: list[str]) -> Iterator[str]:
    return (re.sub(r"-?[0-9.]+", "0", line) for line in lines)


def _prompt(failed: Trial, source: Source | None) -> Hint | None:
    if not source or not failed.is_whole or not failed.expected.strip():
        return None
    printed, expected = decode(failed.printed), decode(failed.expected)
    lines = literals(source)
    found = [text for text in lines if text.strip() and text in printed and text not in expected]
    found = sorted(found, key=len, reverse=True)[:MAX_LITERALS]
    for count, text in enumerate(found, 1):
        printed = printed.replace(text, "")
        if printed.split() == expected.split():
            which = quoted(found[0]) + (" and more text" if count > 1 else "")
            return Hint(
                "extra-text",
                f"It prints {which}, which dredd takes for part of the answer. The rest is right.",
                quote_line(source, lines[found[0]]),
            )
    return None


def _unflushed(failed: Trial, seen: list[Trial]) -> Hint | None:
    """No answer is whole, a short one is lost, and a long one lacks at most a buffer's worth."""
    wanted = [trial for trial in seen if trial.is_whole and trial.expected.strip()]
    for trial in wanted:
        lost = len(trial.expected) - len(trial.printed)
        is_cut = trial.expected.startswith(trial.printed) and 0 < lost <= MAX_BUFFER
        if not is_cut or not trial.ended_normally or 0 < len(trial.printed) < MIN_BUFFER:
            return None
    cut = next((trial for trial in wanted if trial.printed), None)
    if not cut or (len(cut.printed) % MIN_BUFFER and all(trial.printed for trial in wanted)):
        return None
    return Hint(
        "not-flushed",
        f"Its output is not flushed before it ends. For {quoted_input(cut.input)} it is right, but "
        f"the last {counted(len(cut.expected) - len(cut.printed), 'byte')} stay in a buffer"
        + ("." if failed.printed else ", and a short answer is lost whole."),
    )
