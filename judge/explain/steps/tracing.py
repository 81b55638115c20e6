"""Traces the failing record, for a failed read, for the values behind a cause, or for its steps."""

from __future__ import annotations

from collections.abc import Iterator

from explain.budget import MAX_TRACED_SECONDS
from explain.builds.rebuilder import Rebuilder
from explain.facts import Facts, FailingRecord, WrongLine
from explain.languages import support_for
from explain.output.printers import is_whole_program
from explain.output.where import is_about_wording
from explain.records.record import LEFT_OVER
from explain.rerunner import Rerunner
from explain.source.statements import Code
from explain.steps.choice import MAX_ROWS, chosen, joined, left_over
from explain.steps.log import Event, NoStepsError, RecordSteps, Trace, input_read, record_steps
from explain.steps.reads import misread, without_planned_ends
from explain.steps.table import Row, no_steps, steps_of, values_of
from explain.steps.traced_build import CANNOT_BUILD, TOO_LONG, trace_of, traced_build, watch
from explain.steps.values import described
from harness.languages.c import CPP
from harness.languages.languages import code_of, language_of
from harness.model.findings import Steps
from harness.model.hint import Hint
from harness.model.results import TIME_LIMIT_EXCEEDED, WRONG_ANSWER, RecordedRun
from harness.model.source import Source
from harness.report.text_report import height
from harness.run.installed import grading_tool
from harness.run.program import Program

MAX_STEPS_TO_TELL = 300  # Ten rows cannot tell the story of a longer run.
# After a crash of one of these kinds, there are no steps or far too many.
WITHOUT_STEPS = ("syntax", "recursion", "stack-overflow", "out-of-memory")
GAPS = {
    "gap": "Most steps before the first read are not shown.",
    "end": "The steps past the judge's limit are left out.",
}
NOT_TRACED = "the judge does not trace this kind of failure"


class Tracer:
    def __init__(self, *, shows_all: bool) -> None:
        self.shows_all = shows_all
        self._instrumented: Program | None = None

    def start_build(self, facts: Facts, rerunner: Rerunner) -> Facts:
        """Starts the instrumented build early, unless an edit may yet make it needless."""
        if facts.has_one_failing_case and not _why_not(facts, rerunner):
            self._build_for(facts, rerunner).start_build()
        return facts

    def failed_read(self, facts: Facts, rerunner: Rerunner) -> Iterator[Hint]:
        if facts.source and (found := self._misread(facts, rerunner, facts.source)):
            events, sentence = found
            line, source = events[-1].line, facts.source
            yield Hint(
                "failed-read", f"{source.place(line)}: {sentence}", (), line, source.quotes(line)
            )

    def find(self, facts: Facts, rerunner: Rerunner, *, max_height: int) -> Steps | None:
        """The table, or with no room for one only the values that belong to the cause."""
        source, failed = facts.source, facts.smallest
        if not source or not rerunner.may_run:
            return None
        is_left_over = facts.record and facts.record.is_right_alone
        has_a_wrong_line = max_height and not failed.has_crashed
        if has_a_wrong_line and is_about_wording(failed, facts.wrong.before, source):
            max_height = 0
        if not (self.shows_all or max_height or failed.has_crashed or is_left_over):
            return None
        try:
            return self._steps(facts, rerunner, source, max_height=max_height)
        except NoStepsError as reason:
            return no_steps(str(reason)) if self.shows_all else None

    def _build_for(self, facts: Facts, rerunner: Rerunner) -> Program:
        if reason := _why_not(facts, rerunner):
            raise NoStepsError(reason)
        if not self._instrumented:
            self._instrumented = traced_build(Rebuilder(rerunner), _crash_line(facts))
        return self._instrumented

    def _misread(
        self, facts: Facts, rerunner: Rerunner, source: Source
    ) -> tuple[list[Event], str] | None:
        if facts.crash and facts.crash.kind == "end-of-input":
            return None
        try:
            trace, _ = watch(self._build_for(facts, rerunner), facts.smallest, 0, rerunner.budget)
            return misread(trace, facts, rerunner, _code(source))
        except NoStepsError:
            return None

    def _steps(
        self, facts: Facts, rerunner: Rerunner, source: Source, *, max_height: int
    ) -> Steps | None:
        if self.shows_all and (found := self._misread(facts, rerunner, source)):
            rows = _rows(list(enumerate(found[0], 1)), source, are_whole=True)
            return steps_of(rows, len(rows), [], are_whole=True)
        if facts.smallest.run.stop:
            raise NoStepsError(NOT_TRACED)

        def trace(run: RecordedRun) -> Trace:
            return trace_of(self._build_for(facts, rerunner), run, facts, rerunner.budget)

        record, code = facts.record, _code(source)
        run, lines_before, line = _run_to_trace(facts.smallest, facts.wrong, record)
        traced = trace(run)
        parts = record_steps(traced, lines_before, None if run.has_crashed else line)
        steps = RecordSteps(*(without_planned_ends(part, code) for part in parts))
        left = []
        if record and record.alone and record.is_right_alone:
            fresh = record_steps(trace(record.alone), 0, line - lines_before)
            left = left_over(steps.earlier, steps.leading, fresh.leading)
        if not self.shows_all and not max_height:
            if left:
                return values_of(
                    "Left over", _rows([(0, event) for event in left], source), LEFT_OVER
                )
            crash = [(1, event) for event in steps.leading[-1:] if event.kind == "crash"]
            return facts.diagnostic and values_of(
                "On that line", _rows(crash, source), facts.diagnostic.kind
            )

        if all(event.kind == "print" for event in steps.leading):
            raise NoStepsError("the judge saw no value change before the wrong line")
        remarks = [GAPS[event.kind] for event in traced.events if event.kind in GAPS]
        if left:
            remarks.append(
                "The steps marked `before` have left their values over from earlier lines."
            )
        if run.ended_normally and not run.printed:
            remarks.append("After the last step it ends, and has printed nothing.")
        events = joined(steps.leading + steps.following, input_read(steps.earlier))
        is_alone = bool(record and record.fails_alone)
        if self.shows_all:
            numbered = [*((0, event) for event in left), *enumerate(events, 1)]
            rows = _rows(numbered, source, are_whole=True)
            return steps_of(rows, len(events), remarks, is_alone=is_alone, are_whole=True)
        if len(events) > MAX_STEPS_TO_TELL:
            return Steps([f"--all-steps shows the {len(events):,} steps that lead there."], [])
        leading = joined(steps.leading, input_read(steps.earlier))
        for max_rows in range(MAX_ROWS, 2, -1):
            rows = _rows(
                [(index + 1, events[index]) for index in chosen(leading, max_rows)], source
            )
            table = steps_of(rows, len(events), remarks, is_alone=is_alone)
            if height(table.text) <= max_height:
                break
        return table


def _why_not(facts: Facts, rerunner: Rerunner) -> str:
    """Why this failure cannot be traced, if it cannot."""
    program = rerunner.program if rerunner.may_run else None
    if not program or not is_whole_program(program) or not support_for(program.language).tracer:
        return "the judge has them only for whole programs in Python, C and C++"
    if facts.variation:
        return "its results vary"
    verdict = facts.smallest.graded.verdict
    if verdict not in (WRONG_ANSWER, TIME_LIMIT_EXCEEDED) and not _crash_line(facts):
        return NOT_TRACED
    if not program.is_native:
        return ""
    if verdict != TIME_LIMIT_EXCEEDED and facts.smallest.run.cpu_seconds >= MAX_TRACED_SECONDS:
        return TOO_LONG
    return "" if grading_tool(CPP).version else CANNOT_BUILD


def _crash_line(facts: Facts) -> int | None:
    """The line of a crash that can have steps."""
    diagnostic = facts.diagnostic
    has_steps = facts.smallest.has_crashed and diagnostic and diagnostic.kind not in WITHOUT_STEPS
    return diagnostic.line if diagnostic and has_steps else None


def _rows(steps: list[tuple[int, Event]], source: Source, *, are_whole: bool = False) -> list[Row]:
    return [Row(n, x.line, source.line(x.line), described(x, are_whole)) for n, x in steps]


def _code(source: Source) -> Code:
    return Code(code_of(source), is_python=support_for(language_of(source)).is_indented)


def _run_to_trace(
    failed: RecordedRun, wrong: WrongLine, record: FailingRecord | None
) -> tuple[RecordedRun, int, int]:
    """The run, and how many of its filled lines come before the record and the wrong line."""
    if not record:
        return failed, 0, wrong.filled_before
    if record.alone and record.fails_alone:
        return record.alone, 0, wrong.filled_before - record.lines_before
    return record.in_place, record.lines_before, wrong.filled_before
