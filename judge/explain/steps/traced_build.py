"""Builds and runs the instrumented build that logs a program's steps.

Python runs unedited under `sys.settrace`. In C++, each variable that a statement may change is
wrapped in a temporary object, which logs it at the statement's end. C is built as C++ for this.
"""

from __future__ import annotations

import functools
from pathlib import Path

from explain.budget import INSTRUMENTED_SLOWDOWN, Budget
from explain.builds.rebuilder import Rebuilder
from explain.facts import Facts
from explain.languages import support_for
from explain.output.marks import wrapped
from explain.output.printers import MarkedRun, c_marks, c_prelude, marked_run, under_a_driver
from explain.steps.log import LOG, LOG_LIMITS, NoStepsError, Trace, events_of
from explain.steps.reads import with_failed_reads
from explain.steps.watches import watches
from harness.languages.c import CPP
from harness.languages.languages import code_of
from harness.model.case import read_start
from harness.model.results import RecordedRun
from harness.run.program import Program, Setup
from harness.text import encode

TRACER = Path(__file__).with_name("python_tracer.py")
WATCHES = Path(__file__).with_name("watches.h")
MAX_LOG_BYTES = 8 << 20
UNLIKE = "a copy that logs them does not do what your program did"
TOO_LONG = "it works for too long to be watched"
CANNOT_BUILD = "a copy that logs them needs g++, and a source that it can build"


def traced_build(rebuilder: Rebuilder, crash_line: int | None) -> Program:
    return TRACERS[support_for(rebuilder.original.language).tracer](rebuilder, crash_line)


def _traced_python(rebuilder: Rebuilder, _crash_line: int | None) -> Program:
    instrumented = under_a_driver(rebuilder, TRACER)
    instrumented.variables.update(LOG_LIMITS)
    return instrumented


def _traced_c(rebuilder: Rebuilder, crash_line: int | None) -> Program:
    source = rebuilder.original.source
    text = source.text.removeprefix("\ufeff")
    prelude = c_prelude(text, rebuilder.original)
    prelude += "".join(f"#define {name} {value}\n" for name, value in LOG_LIMITS.items())
    if "sync_with_stdio" in code_of(source):
        prelude += "#include <iostream>\n#define KNIGHT_OWN_BUFFER\n"
    body = wrapped(text, c_marks(text, rebuilder.original) + watches(text, crash_line))
    content = encode(f"{prelude}{WATCHES.read_text(encoding='utf-8')}#line 1\n{body}")
    # Optimising would take much longer.
    command = CPP.compile.replace("-O2", "-w -fpermissive")
    if crash_line:  # It then stops where the sanitizer build did.
        command += " -include checks.h"
    return rebuilder.program(source._replace(name="program.cpp", content=content), command)


TRACERS = {"python": _traced_python, "c": _traced_c}


@functools.lru_cache(1)  # The search for a failed read and the steps often need the same run.
def watch(
    instrumented: Program, run: RecordedRun, lines_cut: int, budget: Budget
) -> tuple[Trace, MarkedRun]:
    """A traced run on the same input, which may lack the first lines of the user's."""
    if not run.is_whole and not run.run.stop:
        raise NoStepsError("the case is too large")
    slowdown = 1 if instrumented.is_native else INSTRUMENTED_SLOWDOWN
    if not run.run.stop and not budget.has_time(slowdown * run.run.cpu_seconds):
        raise NoStepsError(TOO_LONG)
    marked = marked_run(instrumented, run.graded.case, run.run, budget, Setup(files={LOG: b""}))
    if not marked:
        raise NoStepsError(CANNOT_BUILD if budget.has_time(run.run.seconds) else "the time ran out")
    log = instrumented.idle_workspaces[-1].folder / LOG
    if not log.is_file():
        raise NoStepsError(UNLIKE)
    events = events_of(read_start(log, MAX_LOG_BYTES))
    return Trace(marked.pieces, with_failed_reads(events, run, lines_cut)), marked


def trace_of(instrumented: Program, run: RecordedRun, facts: Facts, budget: Budget) -> Trace:
    """The trace of the failure or of its record, if the traced run ends as the program did."""
    record = facts.record
    lines_cut = record.lines_cut if record and run is record.alone else 0
    trace, marked = watch(instrumented, run, lines_cut, budget)
    if marked.run.stop:
        raise NoStepsError(TOO_LONG)
    if not (marked.run.exit_code if run.has_crashed else marked.repeats(run)):
        raise NoStepsError(UNLIKE)
    if facts.smallest.input.endswith(run.input):
        return trace
    # The judge has cut this input short, so a read that meets its end is no bug.
    events = [x for x in trace.events if not x.failed_read or not x.failed_read.is_past_the_input]
    return trace._replace(events=events)
