"""Finds the failing record: the lines between the two cuts around the wrong answer or the crash."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from explain.facts import Facts, FailingRecord
from explain.records.splitter import Behaviour, Cut, Framing, Part, Splitter
from explain.rerunner import RUNS_FOR_A_HANG, Rerunner
from harness.model.findings import Record
from harness.model.hint import Hint
from harness.model.results import RecordedRun

RUNS = 50  # Each part of the search gets this many.
LEFT_OVER = "depends-on-other-lines"
MAX_TRIED_CUTS = 12  # This holds for each end of the record.


def find_the_record(facts: Facts, rerunner: Rerunner) -> Facts:
    failed = facts.smallest
    if facts.variation or not failed.is_whole or failed.run.is_runaway or not rerunner.may_run:
        return facts
    return facts._replace(record=_RecordSearch(failed, facts.wrong.filled_before, rerunner).find())


def left_over(facts: Facts) -> Iterator[Hint]:
    record = facts.record
    if not record or not record.is_right_alone:
        return
    first, last = record.lines
    part = f"line {first:,} by itself"
    if last > first:
        part = f"lines {first:,} to {last:,} by themselves"
    yield Hint(
        LEFT_OVER,
        f"It is right on input {part}, so something is left over from the earlier lines.",
    )


class _RecordSearch:
    def __init__(self, failed: RecordedRun, wrong: int, rerunner: Rerunner) -> None:
        # `wrong` counts the lines before the wrong one that are not blank.
        self.failed, self.wrong, self.rerunner = failed, wrong, rerunner
        self.runs = {failed.input: failed}
        self.runs_left = RUNS
        self.splitter = Splitter(failed.input, self._behaviour(failed), failed.expected, self._run)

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
                start = self._latest_start(framing, start, end.line if end else size)
                return self._without_unread_lines(framing, start), end
        return None, end

    def _latest_start(self, framing: Framing, start: Cut, end: int) -> Cut:
        """A start can lie too early, since an input that ends within a record prints by chance."""
        self.runs_left = RUNS
        while len(start.first.lines) < self.wrong and not self.failed.has_crashed:
            later = self._cut_among(framing, range(start.line + 1, end), holds_the_failure=False)
            if not later or len(later.first.lines) == len(start.first.lines):
                break
            start = later
        return start

    def _without_unread_lines(self, framing: Framing, start: Cut) -> Cut:
        """A program that counts its records leaves the first lines of the next one unread."""
        self.runs_left = RUNS
        while start.records and start.line > 1:
            earlier = self.splitter.cut_at(framing, start.line - 1, start.records)
            if not earlier or not self.splitter.holds_in_another_order(framing, earlier):
                break
            start = earlier
        return start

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
        # If the next record begins with the expected line, this one's answer was complete.
        is_too_long = before < self.wrong < len(expected) < len(whole.lines)
        has_extra_lines = is_too_long and last.second.lines[:1] == [expected[self.wrong]]

        return FailingRecord(
            lines=self._lines_of(framing, first.line, end),
            lines_before=before,
            lines_cut=first.line,
            in_place=self.runs[in_place.data],
            alone=self.runs.get(data),
            fails_alone=fails_alone,
            is_right_alone=is_right and not fails_alone and self.splitter.ends(framing, alone),
            extra_lines=len(in_place.lines) - self.wrong if has_extra_lines else 0,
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
            steady = [cut for cut in cuts if self.splitter.holds_in_another_order(framing, cut)]
            # With something left over no cut is steady, but only the real one makes the rest right.
            cuts = steady or [cut for cut in cuts if self.splitter.makes_the_rest_right(cut)]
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

    def _run(self, data: bytes) -> Behaviour | None:
        recorded = self.rerunner.vary_uncounted(self.failed, data) if self.runs_left > 0 else None
        if not recorded:
            return None
        self.runs[data] = recorded
        self.runs_left -= RUNS_FOR_A_HANG if recorded.run.stop else 1
        return self._behaviour(recorded) if recorded.is_whole and not recorded.run.stop else None

    def _behaviour(self, recorded: RecordedRun) -> Behaviour:
        return Behaviour(
            recorded.printed,
            self.rerunner.failure_signature(recorded) if recorded.has_crashed else None,
        )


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
