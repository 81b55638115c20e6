"""Runs a watched copy on the failing record, and gives its steps or the reason why there are none.

Python runs unedited under `sys.settrace`. In C++, each variable that a statement may change is
wrapped in a temporary object, which logs it at the statement's end. C is built as C++ for this.
"""

from __future__ import annotations

from pathlib import Path

from explain.builds.copier import Copier
from explain.failure import FailingRecord, Failure, WrongLine
from explain.output.marks import marks, wrapped
from explain.output.printers import c_prelude, marked_run, under_a_driver
from explain.output.where import is_about_wording
from explain.steps.choice import chosen, joined, left_over
from explain.steps.log import (
    LOG,
    LOG_LIMITS,
    Event,
    NoStepsError,
    RecordSteps,
    Trace,
    events_of,
    input_read,
    record_steps,
)
from explain.steps.table import Row, no_steps, steps_of
from explain.steps.values import described
from explain.steps.watches import watches
from harness.dredd.languages import BY_EXTENSION
from harness.model.case import read_start
from harness.model.findings import Steps
from harness.model.hint import Strength
from harness.model.outcome import WRONG_ANSWER, Trial
from harness.model.source import Source
from harness.paths import PROJECT
from harness.run.installed import grading_tool
from harness.run.program import Program, Setup
from harness.text import encode

LANGUAGES = [BY_EXTENSION[ending] for ending in (".py", ".c", ".cpp")]
TRACER = Path(__file__).with_name("python_tracer.py")
WATCHES = Path(__file__).with_name("watches.h")
MAX_LOG_BYTES = 8 << 20
MIN_SECONDS, SLACK = 5, 10  # A watched copy is slower than the program.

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

TOO_LONG = "it works for too long to be watched"
CANNOT_BUILD = "a copy that logs them needs g++, and a source that it can build"


class Tracer:
    def __init__(self) -> None:
        self.copy: Program | None = None

    def start_build(self, failure: Failure) -> Failure:
        """Has the copy built in the background, if the failure can have steps."""
        if failure.program and failure.trials.may_run and not _why_no_copy(failure):
            copier = Copier(failure.program, is_confined=failure.options.confines)
            self.copy = _watched_copy(copier, _crash_line(failure))
            self.copy.start_build()
        return failure

    def before_any_edit(self, failure: Failure) -> Failure:
        """With one failing case, no edit can make the steps needless, so they need not wait."""
        return self.add(failure) if failure.is_the_only_one else failure

    def add(self, failure: Failure) -> Failure:
        program = failure.program
        if failure.steps or not program or not failure.trials.may_run or failure.has_no_copies:
            return failure
        try:
            return failure._replace(steps=_steps(self.copy, failure, program.source))
        except NoStepsError as reason:
            is_wrong = failure.smallest.outcome.verdict == WRONG_ANSWER
            if failure.options.shows_all_steps or (is_wrong and program.language in LANGUAGES):
                return failure._replace(steps=no_steps(str(reason)))
            return failure


def _why_no_copy(failure: Failure) -> str:
    if not failure.program or failure.program.language not in LANGUAGES:
        return "the judge has them only for whole programs in Python, C and C++"
    if failure.varies:
        return "its results vary"
    if failure.smallest.outcome.verdict != WRONG_ANSWER and not _crash_line(failure):
        return "the judge does not trace this kind of failure"
    if not failure.program.is_native:
        return ""
    if failure.smallest.run.cpu_seconds >= MAX_WATCHED_SECONDS:
        return TOO_LONG
    return "" if grading_tool(BY_EXTENSION[".cpp"]).version else CANNOT_BUILD


def _crash_line(failure: Failure) -> int | None:
    """The line of a crash that can have steps."""
    fault = failure.checked.fault or failure.crash
    has_steps = failure.smallest.has_crashed and fault and fault.kind not in WITHOUT_STEPS
    return fault.line if fault and has_steps else None


def _watched_copy(copier: Copier, crash_line: int | None) -> Program:
    source, language = copier.original.source, copier.original.language.name
    if language == "Python":
        copy = under_a_driver(copier, TRACER)
        copy.variables.update(LOG_LIMITS, PYTHONPATH=str(PROJECT / "judge"))
        return copy
    text = source.text.removeprefix("\ufeff")
    prelude = c_prelude(text, language)
    prelude += "".join(f"#define {name} {value}\n" for name, value in LOG_LIMITS.items())
    if "sync_with_stdio" in text:
        prelude += "#include <iostream>\n#define KNIGHT_OWN_BUFFER\n"
    body = wrapped(text, marks(text, language) + watches(text, crash_line))
    content = encode(f"{prelude}{WATCHES.read_text(encoding='utf-8')}#line 1\n{body}")
    # Optimising would take much longer.
    command = BY_EXTENSION[".cpp"].compile.replace("-O2", "-w -fpermissive")
    if crash_line:  # It then stops where the checked build did.
        command += " -include checks.h"
    return copier.program(source._replace(name="program.cpp", content=content), command)


def _steps(copy: Program | None, failure: Failure, source: Source) -> Steps:
    shows_all = failure.options.shows_all_steps
    if not copy:
        raise NoStepsError(_why_no_copy(failure))
    if not shows_all:
        _require_a_need(failure, source)
    run, lines_before, line = _run_to_trace(failure.smallest, failure.wrong, failure.record)
    trace = _trace(copy, run)
    steps = record_steps(trace, lines_before, None if run.has_crashed else line)
    if all(event.kind == "print" for event in steps.leading):
        raise NoStepsError("the judge saw no value change before the wrong line")
    left, remarks = _left_over(copy, failure.record, steps, line - lines_before)
    events = joined(steps.leading + steps.following, input_read(steps.earlier))
    rows = [
        Row(number, event.line, source.line(event.line), described(event, shows_all))
        for number, event in _numbered(left, events, steps, shows_all=shows_all)
    ]
    remarks += [GAPS[event.kind] for event in trace.events if event.kind in GAPS]
    shown = steps_of(rows, len(events), remarks, are_whole=shows_all)
    if run.ended_normally and not run.printed:
        shown.text.append("  Then it ends, and has printed nothing.")
    return shown


def _require_a_need(failure: Failure, source: Source) -> None:
    """Raises if the steps would add nothing to the report."""
    failed = failure.smallest
    is_wording = not failed.has_crashed and is_about_wording(failed, failure.wrong.before, source)
    if is_wording or failure.has("extra-output"):
        raise NoStepsError("the fault seems to be in how it prints. --all-steps shows them")
    is_tested = failure.has(Strength.EXPERIMENT) and not failure.is_the_only_one
    if is_tested or failure.has(Strength.EDIT):
        raise NoStepsError("a cause has been found. --all-steps shows them")


def _trace(copy: Program, run: Trial) -> Trace:
    """The trace of a run, if the copy ends as the program did."""
    if not run.is_whole:
        raise NoStepsError("the case is too large")
    seconds = MIN_SECONDS + SLACK * run.run.own_seconds
    marked = marked_run(copy, run.outcome.case, seconds, Setup(files={LOG: b""}))
    if not marked:
        raise NoStepsError(CANNOT_BUILD)
    if marked.run.stop:
        raise NoStepsError(TOO_LONG)
    log = copy.idle_workspaces[-1].folder / LOG
    if not log.is_file() or not (marked.run.exit_code if run.has_crashed else marked.repeats(run)):
        raise NoStepsError("a copy that logs them does not do what your program did")
    return Trace(marked.pieces, events_of(read_start(log, MAX_LOG_BYTES)))


def _left_over(
    copy: Program, record: FailingRecord | None, steps: RecordSteps, wrong: int
) -> tuple[list[Event], list[str]]:
    """The steps of earlier records that matter, and a remark on which run the steps are from."""
    if record and record.alone and record.is_right_alone:
        fresh = record_steps(_trace(copy, record.alone), 0, wrong)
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
