"""Finds the failing record: the input that the wrong answer needs, past the earlier answers'."""

from __future__ import annotations

from collections.abc import Callable

from harness.evidence.shrink import manner
from harness.evidence.steps.collected import collected
from harness.evidence.trials import Trials
from harness.model.outcome import Trial
from harness.model.printing import Printing
from harness.model.steps import Record

BLOCK = 4096  # The size of an input buffer is a multiple of this.


class _NoMoreRunsError(Exception):
    pass


def failing_record(
    failed: Trial, wrong: int | None, printing: Printing | None, trials: Trials
) -> Record | None:
    """`wrong` counts the lines of output from 0. Without it, the record is that of a crash."""
    printed = failed.printed.splitlines()
    has_happened = failed.has_crashed if wrong is None else wrong < len(printed)
    if not has_happened or not failed.is_whole or failed.run.is_runaway:
        return None
    # A part of the input can give the same line by chance, so what the program read is surer.
    if printing and wrong is not None and (record := _by_what_it_read(failed, wrong, printing)):
        return record
    try:
        return _by_cutting_the_input(failed, wrong, trials)
    except _NoMoreRunsError:
        return None


def _by_cutting_the_input(failed: Trial, wrong: int | None, trials: Trials) -> Record | None:
    given, printed = failed.input.splitlines(keepends=True), failed.printed.splitlines()
    runs = {len(given): failed}

    def run(lines: int) -> Trial:
        if lines not in runs:
            if not (trial := trials.vary(failed, b"".join(given[:lines]))):
                raise _NoMoreRunsError
            runs[lines] = trial
        return runs[lines]

    def same_lines(lines: int) -> int:
        both = zip(run(lines).printed.splitlines(), printed)
        equal = [ours == theirs for ours, theirs in both]
        return [*equal, False].index(False)

    def fails_in_the_same_way(lines: int) -> bool:
        if wrong is not None:
            return same_lines(lines) > wrong
        trial = run(lines)
        return trial.printed == failed.printed and manner(trial, trials) == manner(failed, trials)

    last = _fewest(len(given), fails_in_the_same_way)
    if not last:
        return None
    before = min(same_lines(last - 1), len(printed) if wrong is None else wrong)
    earlier = _fewest(last - 1, lambda lines: same_lines(lines) >= before) if before else 0
    return Record(earlier + 1, last, before)


def _fewest(enough: int, is_enough: Callable[[int], bool]) -> int:
    too_few = -1
    while enough - too_few > 1:
        middle = (too_few + enough + 1) // 2
        if is_enough(middle):
            enough = middle
        else:
            too_few = middle
    return enough


def _by_what_it_read(failed: Trial, wrong: int, printing: Printing) -> Record | None:
    """None if the program reads its input all at once, or in blocks."""
    if not printing.events or printing.events[-1].kind == "end":
        return None
    start, end, lines_before = _read_for(printing, wrong)
    has_read_all = not start and end >= len(failed.input.rstrip())
    if has_read_all or end % BLOCK == 0:
        return None
    first, last = (len(failed.input[:offset].splitlines()) for offset in (start, end))
    return Record(min(first + 1, last), last, lines_before)


def _read_for(printing: Printing, wrong: int) -> tuple[int, int, int]:
    """The input's offsets before and after the wrong answer, and the lines printed before it."""
    lines = printing.pieces_by_line()
    found = collected(printing, wrong)
    if found and found.previous and found.previous.input_offset < found.addition.input_offset:
        return found.previous.input_offset, found.addition.input_offset, 0
    end = found.addition.input_offset if found else printing.input_offset_at(lines[wrong][-1].rows)
    # A line that came after the last read, or a blank one, is a part of this answer.
    for before in range(wrong, 0, -1):
        line = lines[before - 1]
        start = printing.input_offset_at(line[-1].rows)
        if start < end and line[0].text != b"\n":
            return start, end, before
    return 0, end, 0
