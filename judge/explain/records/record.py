"""Finds the failing record: the lines between the two cuts around the wrong answer or the crash."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from explain.failure import FailingRecord, Failure
from explain.records.splitter import Cut, Framing, Part, Ran, Splitter
from explain.trials import Trials, capping_seconds, cut_short
from harness.model.findings import Record
from harness.model.hint import Hint, Strength
from harness.model.outcome import Trial

# Each part of the search gets this many runs. A run that never ends counts as several.
RUNS, RUNS_FOR_A_HANG = 30, 10
MAX_TRIED_CUTS = 12  # This holds for each end of the record.
MAX_SHARE = 1 / 3  # The clock stops it after this share of the time for a search.


def find_the_record(failure: Failure) -> Failure:
    failed, trials, wrong = failure.smallest, failure.trials, failure.wrong.filled_before
    if failure.varies or not failed.is_whole or failed.run.is_runaway or not trials.may_run:
        return failure
    search = _RecordSearch(failed, wrong, trials)
    failure = failure._replace(record=search.find())
    notes = [cut_short("the failing record")] if search.seconds_left <= 0 else []
    return failure.with_hints(Strength.NOTE, notes)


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


class _RecordSearch:
    def __init__(self, failed: Trial, wrong: int, trials: Trials) -> None:
        # `wrong` counts the lines before the wrong one that are not blank.
        self.failed, self.wrong, self.trials = failed, wrong, trials
        self.runs = {failed.input: failed}
        self.runs_left, self.seconds_left = RUNS, MAX_SHARE * capping_seconds()
        self.splitter = Splitter(failed.input, self._ran(failed), failed.expected, self._run)

    def find(self) -> FailingRecord | None:
        if not self.failed.has_crashed and self.wrong >= len(self.splitter.whole.lines):
            return None  # Nothing tells which lines a missing answer belongs to.
        for framing in self.splitter.framings():
            start, end = self.cuts_around_the_failure(framing)
            if start or end:
                return self.record_with_what_it_needs(framing, start, end)
        return None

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

        self.runs_left = RUNS
        first = _fewest(max(1, last - 1), size * before // lines, reaches_as_far)
        for candidates in (range(first, end.line if end else size), range(first - 1, 0, -1)):
            if start := self._cut_among(framing, candidates, holds_the_failure=False):
                return start, end
        return None, end

    def record_between(self, framing: Framing, start: Cut | None, end: Cut | None) -> FailingRecord:
        """The record. Without a cut, it starts or ends where the whole input does."""
        nothing, whole = Part(b"", [], None), self.splitter.whole
        first = start or Cut(0, 0, nothing, whole)
        last = end or Cut(len(framing.body), framing.records, whole, nothing)
        before, after = len(first.first.lines), len(last.second.lines)

        self.runs_left = RUNS  # The run that matters most is never left out.
        data = framing.input_of(first.line, last.line, last.records - first.records)
        alone, in_place = self.splitter.part(data), last.first
        prints_the_same = bool(alone.crash) or alone.lines == in_place.lines[before:]
        fails_alone = prints_the_same and alone.crash == in_place.crash
        expected = self.splitter.expected
        answer = expected[before : max(0, len(expected) - after)]
        is_right = bool(answer) and alone == Part(data, answer, None)

        return FailingRecord(
            lines=self._lines_of(framing, first.line, end),
            lines_before=before,
            lines_cut=first.line,
            in_place=self.runs[in_place.data],
            alone=self.runs.get(data),
            fails_alone=fails_alone,
            is_right_alone=is_right and not fails_alone,
        )

    def _lines_of(self, framing: Framing, first: int, end: Cut | None) -> Record:
        header = 1 if framing.records else 0
        last = end.line if end else len(framing.body)
        if self.failed.has_crashed and not end:  # A crash hides whether the last line closes it.
            last += len(framing.closing.splitlines())
        return Record(header + first + 1, header + last)

    def record_with_what_it_needs(
        self, framing: Framing, start: Cut | None, end: Cut | None
    ) -> FailingRecord | None:
        """The record, with all the lines before it if the program remembers those."""
        record = self.record_between(framing, start, end)
        if not start or record.is_right_alone:
            return record
        self.runs_left = RUNS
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
        if self.runs_left <= 0 or self.seconds_left <= 0:
            return None
        trial = self.trials.run_outside_the_budget(self.failed, data)
        if not trial:
            return None
        self.runs[data] = trial
        self.runs_left -= RUNS_FOR_A_HANG if trial.run.stop else 1
        self.seconds_left -= trial.run.busy_seconds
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
