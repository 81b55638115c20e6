"""Traces the failing record, and gives its steps or the reason why there are none."""

from __future__ import annotations

from explain.copies.trace.traced import WITH_STEPS, Trace
from explain.evidence.printers import NoStepsError, TracedCopy
from explain.evidence.steps.choice import chosen, joined
from explain.evidence.steps.leading import RecordSteps, input_read, record_steps
from explain.evidence.steps.left_over import left_over
from explain.evidence.steps.values import described
from explain.evidence.trials import Trials
from explain.evidence.wording import is_about_wording
from explain.model.printing import Printing
from explain.model.steps import Event, FailingRecord, WrongLine
from harness.model.findings import Step, Steps
from harness.model.outcome import Trial
from harness.model.source import Source
from harness.model.verdict import WRONG_ANSWER

BY_ITSELF = "They are from a run on only the failing part of the input."
LEFT_OVER = "The steps marked `before` have left their values over from earlier lines."
GAPS = {
    "gap": "Most of its work before it reads any input is left out.",
    "end": "The steps past the judge's limit are left out.",
}


def steps_to_the_failure(
    traced: TracedCopy,
    failed: Trial,
    wrong: WrongLine,
    record: FailingRecord | None,
    printing: Printing | None,
    *,
    shows_all: bool,
) -> Steps | None:
    """The steps, or the reason why a wrong answer has none."""
    program = traced.copier.original
    is_wrong = failed.outcome.verdict == WRONG_ANSWER
    if program.language not in WITH_STEPS or not (is_wrong or failed.has_crashed):
        return None
    try:
        if is_wrong and not shows_all:
            _require_a_wrong_value(failed, wrong, printing, program.source)
        return _traced_steps(traced, failed, wrong, record, shows_all=shows_all)
    except NoStepsError as reason:
        return Steps([], why_none=str(reason)) if is_wrong or shows_all else None


def without_a_trace(
    trials: Trials, failed: Trial, *, varies: bool, shows_all: bool
) -> Steps | None:
    """The reason why nothing was traced, where the user would expect steps."""
    program = trials.program
    if not program or not trials.may_run:
        return None
    if program.language not in WITH_STEPS:
        why = "the judge has them only for whole programs in Python, C and C++"
        return Steps([], why_none=why) if shows_all else None
    if failed.outcome.verdict != WRONG_ANSWER and not shows_all:
        return None
    if varies:
        return Steps([], why_none="its results vary")
    return Steps([], why_none="the judge does not trace this kind of failure")


def _require_a_wrong_value(
    failed: Trial, wrong: WrongLine, printing: Printing | None, source: Source
) -> None:
    if not failed.printed:
        raise NoStepsError("it prints nothing. --all-steps shows them")
    if (printing and printing.needless) or is_about_wording(failed, wrong.before, source):
        raise NoStepsError("the fault is in how it prints. --all-steps shows them")


def _traced_steps(
    traced: TracedCopy,
    failed: Trial,
    wrong: WrongLine,
    record: FailingRecord | None,
    *,
    shows_all: bool,
) -> Steps:
    run, lines_before, line = _run_to_trace(failed, wrong, record)
    trace = traced.steps(run)
    steps = record_steps(trace, lines_before, None if failed.has_crashed else line)
    if all(event.kind == "print" for event in steps.leading):
        raise NoStepsError("the judge saw no value change before the wrong line")

    left, remarks = [], []
    if record and record.alone and record.is_right_alone:
        fresh = record_steps(traced.steps(record.alone), 0, line - lines_before)
        left = left_over(steps.earlier, steps.leading, fresh.leading)
        remarks = [LEFT_OVER] if left else []
    elif record and record.fails_alone:
        remarks = [BY_ITSELF]

    events = joined(steps.leading + steps.following, input_read(steps.earlier))
    numbered = _numbered(left, events, steps, shows_all=shows_all)
    source = traced.copier.original.source
    shown = [_step(number, event, source, is_whole=shows_all) for number, event in numbered]
    return Steps(shown, len(events), (*remarks, *_gaps(trace)), are_whole=shows_all)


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


def _gaps(trace: Trace) -> list[str]:
    return [GAPS[event.kind] for event in trace.events if event.kind in GAPS]


def _step(number: int, event: Event, source: Source, *, is_whole: bool) -> Step:
    return Step(number, event.line, source.line(event.line), described(event, is_whole))
