"""Finds the failing record: the lines between the two cuts around the wrong answer or the crash."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from explain.failure import FailingRecord, Failure
from explain.records.splitter import Cut, Framing, Part, Ran, Splitter
from explain.trials import Trials
from harness.model.findings import Record
from harness.model.hint import Hint
from harness.model.outcome import Trial

MAX_RUNS = 100
MAX_TRIED_CUTS = 12  # This holds for each end of the record.
# The runs for each end get this many seconds, and the time to start a slow runtime a few times.
SECONDS, STARTS, MAX_START_SECONDS = 0.3, 5, 0.15


def find_the_record(failure: Failure) -> Failure:
    if failure.varies:
        return failure
    record = _failing_record(failure.smallest, failure.wrong.filled_before, failure.trials)
    return failure._replace(record=record)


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


def _failing_record(failed: Trial, wrong: int, trials: Trials) -> FailingRecord | None:
    """The record, if a cut is confirmed. `wrong` counts the lines that are not blank."""
    if not failed.is_whole or failed.run.is_runaway or not trials.may_run:
        return None
    search = _RecordSearch(failed, wrong, trials)
    if not failed.has_crashed and wrong >= len(search.splitter.whole.lines):
        return None  # Nothing tells which lines a missing answer belongs to.
    for framing in search.splitter.framings():
        start, end = search.cuts_around_the_failure(framing)
        if start or end:
            return search.record_with_what_it_needs(framing, start, end)
    return None


class _RecordSearch:
    def __init__(self, failed: Trial, wrong: int, trials: Trials) -> None:
        self.failed, self.wrong, self.trials = failed, wrong, trials
        self.runs = {failed.input: failed}
        self.seconds = SECONDS + STARTS * min(failed.run.own_seconds, MAX_START_SECONDS)
        self.seconds_left = self.seconds
        self.splitter = Splitter(failed.input, self._ran(failed), failed.expected, self._run)

    def cuts_around_the_failure(self, framing: Framing) -> tuple[Cut | None, Cut | None]:
        """The cuts before and after it. How far the output gets shows where to try."""
        size, lines = len(framing.body), max(1, len(self.splitter.expected))
        guess = size * (self.wrong + 1) // lines
        last = _fewest(size, guess, lambda line: self._fails_by(framing, line))
        end = self._cut_among(framing, range(last, size), holds_the_failure=True)
        before = self.splitter.lines_reached(framing, last - 1) if last > 1 else 0
        if not before and not self.wrong:
            return None, end

        def reaches_as_far(line: int) -> bool:
            return self.splitter.lines_reached(framing, line) >= before

        self.seconds_left = self.seconds
        first = _fewest(max(1, last - 1), size * before // lines, reaches_as_far)
        for candidates in (range(first, end.line if end else size), range(first - 1, 0, -1)):
            if start := self._cut_among(framing, candidates, holds_the_failure=False):
                return start, end
        return None, end

    def record_between(self, framing: Framing, start: Cut | None, end: Cut | None) -> FailingRecord:
        splitter = self.splitter
        first, earlier, before = 0, 0, 0
        if start:
            first, earlier, before = start.line, start.records, len(start.first.lines)
        last, records, in_place, after = len(framing.body), framing.records, splitter.whole, 0
        if end:
            last, records, in_place, after = end.line, end.records, end.first, len(end.second.lines)

        self.seconds_left = self.seconds  # The run that matters most is never left out.
        alone = splitter.part(framing.input_of(first, last, records - earlier))
        fails_alone = alone.crash == in_place.crash
        if not alone.crash:
            fails_alone = fails_alone and alone.lines == in_place.lines[before:]
        answer = splitter.expected[before : max(0, len(splitter.expected) - after)]
        is_right = bool(answer) and alone == Part(alone.data, answer, None)

        if self.failed.has_crashed and not end:  # A crash hides whether the last line closes it.
            last += len(framing.closing.splitlines())
        header = 1 if framing.records else 0
        return FailingRecord(
            lines=Record(header + first + 1, header + last),
            lines_before=before,
            in_place=self.runs[in_place.data],
            alone=self.runs.get(alone.data),
            fails_alone=fails_alone,
            is_right_alone=is_right and not fails_alone,
        )

    def record_with_what_it_needs(
        self, framing: Framing, start: Cut | None, end: Cut | None
    ) -> FailingRecord | None:
        """The record, with all the lines before it if the program remembers those."""
        record = self.record_between(framing, start, end)
        if not start or record.is_right_alone:
            return record
        self.seconds_left = self.seconds
        if not self.splitter.remembers(framing, start, end.line if end else len(framing.body)):
            return record
        return self.record_between(framing, None, end) if end else None

    def _cut_among(self, framing: Framing, lines: range, *, holds_the_failure: bool) -> Cut | None:
        """The nearest cut. If several split the output at one place, some may be chance."""
        cuts: list[Cut] = []
        for line in lines[:MAX_TRIED_CUTS]:
            if cuts and not self._may_rival(cuts[0], framing, line):
                break
            cut = self.splitter.cut_at(framing, line)
            if cut and self._holds_the_failure(cut.first) == holds_the_failure:
                cuts.append(cut)
        if len(cuts) > 1:
            cuts = [cut for cut in cuts if self.splitter.holds_in_another_order(framing, cut)]
        outermost = max if holds_the_failure else min
        return outermost(cuts, key=lambda cut: cut.line, default=None)

    def _may_rival(self, cut: Cut, framing: Framing, line: int) -> bool:
        """Whether a cut here could split the output at the same place as an earlier one."""
        if all(part.crash for part in self.splitter.starts(framing, line)):
            return False
        return self.splitter.lines_reached(framing, line) == len(cut.first.lines)

    def _fails_by(self, framing: Framing, line: int) -> bool:
        if self.failed.has_crashed:
            return any(map(self.splitter.has_the_same_crash, self.splitter.starts(framing, line)))
        return self.splitter.lines_reached(framing, line) > self.wrong

    def _holds_the_failure(self, part: Part) -> bool:
        return bool(part.crash) if self.failed.has_crashed else len(part.lines) > self.wrong

    def _run(self, data: bytes) -> Ran | None:
        if self.seconds_left <= 0 or len(self.runs) > MAX_RUNS:
            return None
        trial = self.trials.run_outside_the_budget(self.failed, data)
        if not trial:
            return None
        self.runs[data] = trial
        self.seconds_left -= trial.run.own_seconds
        return self._ran(trial) if trial.is_whole and not trial.run.stop else None

    def _ran(self, trial: Trial) -> Ran:
        return Ran(trial.printed, self.trials.manner(trial) if trial.has_crashed else None)


def _fewest(enough: int, guess: int, is_enough: Callable[[int], bool]) -> int:
    """The fewest lines that are enough, found by growing steps from a guess."""
    too_few, step = 0, 1
    guess = max(1, min(guess, enough - 1))
    while enough - too_few > 1:
        if not too_few < guess < enough:
            guess = (too_few + enough) // 2
        if is_enough(guess):
            enough, guess = guess, guess - step
        else:
            too_few, guess = guess, guess + step
        step *= 2
    return enough
