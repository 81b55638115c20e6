"""Gives the steps of the failing record, or the reason why there are none."""

from __future__ import annotations

from explain.builds.copier import Copier
from explain.failure import FailingRecord, Failure, WrongLine
from explain.output.where import is_about_wording
from explain.steps.choice import chosen, joined, left_over
from explain.steps.log import (
    Event,
    NoStepsError,
    RecordSteps,
    input_read,
    record_steps,
)
from explain.steps.reads import misread, without_planned_ends
from explain.steps.table import Row, no_steps, steps_of
from explain.steps.values import described
from explain.steps.watched_copy import CANNOT_BUILD, TOO_LONG, trace_of, watch, watched_copy
from harness.dredd.languages import BY_EXTENSION
from harness.model.findings import Steps
from harness.model.hint import Hint, Strength
from harness.model.outcome import TIME_LIMIT_EXCEEDED, WRONG_ANSWER, Trial
from harness.model.source import Source
from harness.run.installed import grading_tool
from harness.run.program import Program
from harness.source.comments import code_of
from harness.source.statements import Code

LANGUAGES = [BY_EXTENSION[ending] for ending in (".py", ".c", ".cpp")]

# A compiled program that works for longer than this has taken millions of steps.
MAX_WATCHED_SECONDS = 0.03

# After a crash of one of these kinds, there are no steps or far too many.
WITHOUT_STEPS = ("syntax", "recursion", "stack-overflow", "out-of-memory")
BY_ITSELF = "They are from a run on only the failing part of the input."
LEFT_OVER = "The steps marked `before` have left their values over from earlier lines."

GAPS = {
    "gap": "Most steps before the first read are not shown.",
    "end": "The steps past the judge's limit are left out.",
}

NOT_TRACED = "the judge does not trace this kind of failure"


class Tracer:
    def __init__(self) -> None:
        self.copy: Program | None = None

    def start_build(self, failure: Failure) -> Failure:
        """Has the copy built in the background, if the failure can have steps."""
        if failure.program and failure.trials.may_run and not _why_no_copy(failure):
            copier = Copier(failure.program, is_confined=failure.options.confines)
            self.copy = watched_copy(copier, _crash_line(failure))
            self.copy.start_build()
        return failure

    def failed_read(self, failure: Failure) -> Failure:
        """If a read that fails is the cause, its hint, and the steps that lead to it."""
        source, crash = failure.source, failure.crash
        if not self.copy or not source or (crash and crash.kind == "end-of-input"):
            return failure
        try:
            found = misread(watch(self.copy, failure.smallest, 0)[0], failure, _code(source))
        except NoStepsError:
            return failure
        if not found:
            return failure
        events, sentence = found
        line, shows_all = events[-1].line, failure.options.shows_all_steps
        indexes = range(len(events)) if shows_all else chosen(events)
        rows = _rows([(index + 1, events[index]) for index in indexes], failure, source)
        hint = Hint(
            "failed-read", f"{source.place(line)}: {sentence}", (), line, source.quotes(line)
        )
        failure = failure._replace(steps=steps_of(rows, len(events), [], are_whole=shows_all))
        return failure.with_hints(Strength.READ, [hint])

    def before_any_edit(self, failure: Failure) -> Failure:
        """With one failing case, no edit can make the steps needless, so they need not wait."""
        return self.add(failure) if failure.is_the_only_one else failure

    def add(self, failure: Failure) -> Failure:
        program = failure.program
        if failure.steps or not program or not failure.trials.may_run or failure.has_no_copies:
            return failure
        try:
            return failure._replace(steps=_steps(self._copy_for(failure), failure, program.source))
        except NoStepsError as reason:
            is_wrong = failure.smallest.outcome.verdict == WRONG_ANSWER
            if failure.options.shows_all_steps or (is_wrong and program.language in LANGUAGES):
                return failure._replace(steps=no_steps(str(reason)))
            return failure

    def _copy_for(self, failure: Failure) -> Program:
        if failure.varies:
            raise NoStepsError("its results vary")
        if not self.copy or failure.smallest.run.stop:
            raise NoStepsError(_why_no_copy(failure) or NOT_TRACED)
        return self.copy


def _why_no_copy(failure: Failure) -> str:
    if not failure.program or failure.program.language not in LANGUAGES:
        return "the judge has them only for whole programs in Python, C and C++"
    verdict = failure.smallest.outcome.verdict
    if verdict not in (WRONG_ANSWER, TIME_LIMIT_EXCEEDED) and not _crash_line(failure):
        return NOT_TRACED
    if not failure.program.is_native:
        return ""
    if verdict != TIME_LIMIT_EXCEEDED and failure.smallest.run.cpu_seconds >= MAX_WATCHED_SECONDS:
        return TOO_LONG
    return "" if grading_tool(BY_EXTENSION[".cpp"]).version else CANNOT_BUILD


def _crash_line(failure: Failure) -> int | None:
    """The line of a crash that can have steps."""
    fault = failure.checked.fault or failure.crash
    has_steps = failure.smallest.has_crashed and fault and fault.kind not in WITHOUT_STEPS
    return fault.line if fault and has_steps else None


def _steps(copy: Program, failure: Failure, source: Source) -> Steps:
    shows_all = failure.options.shows_all_steps
    if not shows_all:
        _require_a_need(failure, source)
    run, lines_before, line = _run_to_trace(failure.smallest, failure.wrong, failure.record)
    trace = trace_of(copy, run, failure)
    steps = record_steps(trace, lines_before, None if run.has_crashed else line)
    code = _code(source)
    steps = RecordSteps(*(without_planned_ends(part, code) for part in steps))
    if all(event.kind == "print" for event in steps.leading):
        raise NoStepsError("the judge saw no value change before the wrong line")
    left, remarks = _left_over(copy, failure, steps, line - lines_before)
    events = joined(steps.leading + steps.following, input_read(steps.earlier))
    rows = _rows(_numbered(left, events, steps, shows_all=shows_all), failure, source)
    remarks += [GAPS[event.kind] for event in trace.events if event.kind in GAPS]
    shown = steps_of(rows, len(events), remarks, are_whole=shows_all)
    if run.ended_normally and not run.printed:
        shown.text.append("  Then it ends, and has printed nothing.")
    return shown


def _rows(steps: list[tuple[int, Event]], failure: Failure, source: Source) -> list[Row]:
    are_whole = failure.options.shows_all_steps
    return [Row(n, x.line, source.line(x.line), described(x, are_whole)) for n, x in steps]


def _require_a_need(failure: Failure, source: Source) -> None:
    """Raises if the steps would add nothing to the report."""
    failed = failure.smallest
    is_wording = not failed.has_crashed and is_about_wording(failed, failure.wrong.before, source)
    if is_wording or failure.has("extra-output"):
        raise NoStepsError("the fault seems to be in how it prints. --all-steps shows them")
    if failure.has(Strength.EXPERIMENT) or failure.has(Strength.EDIT):
        raise NoStepsError("a cause has been found. --all-steps shows them")


def _code(source: Source) -> Code:
    return Code(code_of(source), is_python=source.extension == ".py")


def _left_over(
    copy: Program, failure: Failure, steps: RecordSteps, wrong: int
) -> tuple[list[Event], list[str]]:
    """The steps of earlier records that matter, and a remark on which run the steps are from."""
    record = failure.record
    if record and record.alone and record.is_right_alone:
        fresh = record_steps(trace_of(copy, record.alone, failure), 0, wrong)
        left = left_over(steps.earlier, steps.leading, fresh.leading)
        return left, [LEFT_OVER] if left else []
    return [], [BY_ITSELF] if record and record.fails_alone else []


def _run_to_trace(
    failed: Trial, wrong: WrongLine, record: FailingRecord | None
) -> tuple[Trial, int, int]:
    """The run, and how many of its filled lines come before the record and the wrong line."""
    if not record:
        return failed, 0, wrong.filled_before
    if record.alone and record.fails_alone:
        return record.alone, 0, wrong.filled_before - record.lines_before
    return record.in_place, record.lines_before, wrong.filled_before


def _numbered(
    left: list[Event], events: list[Event], steps: RecordSteps, *, shows_all: bool
) -> list[tuple[int, Event]]:
    """The steps to show, each with its number. Those that are left over have 0."""
    indexes = list(range(len(events)))
    if not shows_all:
        indexes = chosen(joined(steps.leading, input_read(steps.earlier)))
    return [(0, event) for event in left] + [(index + 1, events[index]) for index in indexes]
