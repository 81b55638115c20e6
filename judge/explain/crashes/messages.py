"""Parses tracebacks and sanitizer reports."""

from __future__ import annotations

import re
import signal

from explain.crashes.diagnostics import diagnostic_of
from explain.languages import support_for
from explain.outputs import Diagnostic
from harness.languages.c import UNCAUGHT_CPP
from harness.model.results import Run
from harness.run.compiler import frames_in
from harness.run.program import Program
from harness.run.tracebacks import last_message, reports_in
from harness.text import decode

IN_A_THREAD = r"(?m)^Exception in thread |^thread '.*panicked at "
# A program may print the same words, but not with a place before them and a stack after.
UNDEFINED = r"(?m)\S:\d+(?::\d+)?: (runtime error: .*)(?=\n(?:.*\n){0,5}? +#0 )"
ADDRESS_ERROR = (
    r"==ERROR: (\w+Sanitizer: [\w-]+(?: [a-z]+-[\w-]+| allocation size)?).*\n(READ|WRITE)?"
)
ASSERTION = (
    r"(?:(?<=: )|(?<=libc\+\+ Hardening ))[Aa]ssertion [`']?(.*?)'? failed(?:: (.*))?"
    r"|Assertion failed: .*?(?=, function )"
)
ABORTS = "ABRT|ILL|TRAP"
STACK = r"(?m)(?:^ +#\d+ .*\n)+"


def read_traceback(program: Program, run: Run) -> Diagnostic | None:
    errors = decode(run.errors)
    # An exception that ends only a thread leaves the exit code 0.
    if run.stop or not (run.exit_code or re.search(IN_A_THREAD, errors)):
        return None
    reports = reports_in(errors, program.language)
    if not reports or support_for(program.language).goes_on_after_errors:
        return None
    report = errors[reports[-1].start() :]
    lines = frames_in(report, program.file_name)
    if program.language.names_the_crash_last:
        lines.reverse()
    # Java's Scanner and Python 2's print statement show only in the frames.
    context = "Scanner" if "java.util.Scanner" in report else ""
    context += "print x" if re.search(r"(?m)^ +(?:.*: *)?print +[^ (=]", report) else ""
    return diagnostic_of(last_message(reports), lines, reports[0].start(), context)


def read_sanitizer(errors: str, file_name: str) -> Diagnostic | None:
    """The reported error, or None for an abort with a message that is not recognised."""
    if undefined := re.search(UNDEFINED, errors):
        diagnostic = diagnostic_of(
            undefined[1], stack_lines(errors[undefined.start() :], file_name)
        )
        said = re.sub(r"^runtime error: | 0x[0-9a-f]+", "", diagnostic.message)
        return diagnostic._replace(message="" if diagnostic.kind == "no-return" else said)
    address = re.search(ADDRESS_ERROR, errors)
    lines = stack_lines(errors.rpartition("==ERROR: ")[2], file_name)
    if address and not re.search(ABORTS, address[1]):
        return diagnostic_of(address[1], lines, context=address[2] or "")
    before = errors[: address.start()] if address else errors
    if uncaught := re.search(f"(?m)^(?:{UNCAUGHT_CPP})", before):
        return diagnostic_of(": ".join(filter(None, uncaught.groups())), lines)
    if assertion := re.search(ASSERTION, before):
        diagnostic = diagnostic_of(assertion[0], lines or frames_in(before, file_name)[-1:])
        # The library's own names would only confuse.
        return diagnostic if diagnostic.kind == "assertion" else diagnostic._replace(message="")
    return None


def read_abort(run: Run, file_name: str) -> Diagnostic | None:
    """The error of a sanitizer run that aborted with a message that is not recognised."""
    errors = decode(run.errors)
    report = re.search(
        rf"(?m)^\w+Sanitizer:DEADLYSIGNAL|==ERROR: \w+Sanitizer: (?:{ABORTS})", errors
    )
    if not report and -run.exit_code not in (signal.SIGABRT, signal.SIGILL, signal.SIGTRAP):
        return None
    said = errors[: report.start()] if report else errors
    messages = [line for line in said.splitlines() if re.search("[a-z]", line)]
    lines = stack_lines(errors, file_name)
    line = lines[0] if lines else None
    return Diagnostic("aborted", "it aborts", messages[-1] if messages else "", line)


def stack_lines(errors: str, file_name: str) -> list[int]:
    """The lines in the first stack. Later ones say where the memory came from."""
    stack = re.search(STACK, errors)
    return frames_in(stack[0], file_name) if stack else []
