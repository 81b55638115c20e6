"""What the failing record shows, and the blank lines between records."""

from collections.abc import Iterator

from explain.model.failure import Failure
from explain.model.knowledge import Knowledge
from explain.model.outputs import differs_only_in_blank_lines
from harness.model.hint import Hint


def left_over(failure: Failure) -> Iterator[Hint]:
    record = failure.record
    if not record or not record.is_right_alone:
        return
    first, last = record.lines
    part = f"line {first:,} of this input by itself"
    if last > first:
        part = f"lines {first:,} to {last:,} of this input by themselves"
    yield Hint(
        "depends-on-other-lines",
        f"It is right on {part}, and wrong only after the earlier lines. So something is left "
        "over from those, such as a list or a table that is not cleared.",
    )


def blank_lines(failure: Failure, problem: Knowledge) -> Iterator[Hint]:
    """A hint if only blank lines differ. A problem whose answers are lists has its own."""
    if not differs_only_in_blank_lines(failure.smallest) or problem.answers_are_lists:
        return
    wrong, record = failure.wrong, failure.record
    place = f"at line {wrong.before + 1:,} of the output"
    if record and record.lines_before and record.lines_before == wrong.filled_before:
        place = "between two answers"
    opening = "It is right but for its blank lines."
    expected = failure.smallest.expected.splitlines()
    if wrong.before < len(expected) and not expected[wrong.before].strip():
        yield Hint("blank-missing", f"{opening} One is missing {place}.")
    else:
        yield Hint("blank-count", f"{opening} There is one too many {place}.")
