"""Logs a Python program's steps, by comparing its variables before and after each statement.

It runs under the user's python3, as `python_tracer.py FILE`. log.py describes the entries.
"""

from __future__ import annotations

import ast
import os
import sys
import threading
import types
from collections.abc import Callable
from functools import partial
from typing import Any

from explain.output.marker import line_being_run, run_marked
from explain.steps.python_lines import NO_STATEMENT, WatchedLine, read_statements
from explain.steps.python_values import (
    UNSHOWN,
    Change,
    Snapshot,
    Snapshotter,
    changes_between,
    is_same,
    text_of,
)

MAX_STEPS, MAX_BYTES, MAX_EARLY_STEPS = (
    int(os.environ[f"KNIGHT_MAX_{name}"]) for name in ("STEPS", "BYTES", "EARLY_STEPS")
)
LOG = "steps.log"
MAX_ITEMS_COPIED = 30_000_000  # This takes a second or two.
SMALL_INPUT = 64 << 10
IS_A_FUNCTION, IS_A_GENERATOR = 0x01, 0x20
NO_VALUE = [("", "", "")]

Variables = dict[str, object]  # It has a snapshot of each.


class Log:
    def __init__(self, path: str) -> None:
        self.path, self.entries, self.depth = path, 0, 0
        self.steps, self.bytes, self.snapshots = 0, 0, Snapshotter()
        self.statements: dict[int, WatchedLine] = {}
        self.functions: set[str] = set()
        self.file: int | None = None
        self.input, self.offset = sys.stdin.buffer, 0
        self.has_read = not os.fstat(0).st_size
        self.failed_reads: set[WatchedLine] = set()  # Each is logged when its statement ends.
        self.is_paused = False  # It has worked for long before its first read.
        # A call does not repeat what the called function has shown. Each value has its entry.
        self.shown: dict[object, tuple[int, object]] = {}

    def start(self, source: bytes) -> None:
        tree = ast.parse(source)
        self.statements, self.file = read_statements(tree), os.open(LOG, os.O_WRONLY)
        self.functions = {x.name for x in ast.walk(tree) if isinstance(x, ast.FunctionDef)}
        if os.fstat(0).st_size < SMALL_INPUT:
            # It then reads no further than the program asks, so its position tells what is used.
            sys.stdin._CHUNK_SIZE = 1  # type: ignore[union-attr]
        for stream in (sys.stdin, self.input):  # `input` calls the first one's method too.
            vars(stream)["readline"] = partial(self.read_line, stream.readline)
        os.register_at_fork(after_in_child=self.stop)
        threading.settrace(self.on_call)
        sys.settrace(self.on_call)

    def read_line(self, readline: Callable[..., Any], *size: int) -> Any:
        text = readline(*size)
        if not text:
            self.failed_reads.add(self.statements.get(line_being_run(self.path), NO_STATEMENT))
        return text

    def stop(self) -> None:
        self.file = None
        sys.settrace(None)

    def write(self, kind: str, line: int, changes: list[Change]) -> None:
        for place, change in enumerate(changes):
            entry = "\t".join(
                map(str, (kind, line, place, self.depth, self.input_offset(), *change))
            )
            if self.file:
                self.bytes += os.write(self.file, f"{entry}\n".encode(errors="backslashreplace"))
                self.entries += 1

    def input_offset(self) -> int:
        try:
            self.offset = self.input.tell()
        except (OSError, ValueError):  # The program has closed its input, so it has read it.
            self.offset = self.offset or 1
        return self.offset

    def count_a_step(self) -> None:
        """Holds the log to its limits. The steps before the first read have a small one."""
        if not self.has_read and self.input_offset():
            self.has_read, self.is_paused = True, False
            self.steps = self.bytes = self.snapshots.items_copied = 0
        if self.is_paused:
            return
        self.steps += 1
        is_spent = self.bytes > MAX_BYTES or self.snapshots.items_copied > MAX_ITEMS_COPIED
        if not self.has_read and (is_spent or self.steps > MAX_EARLY_STEPS):
            self.write("gap", 0, NO_VALUE)
            self.is_paused = True
        elif is_spent or self.steps > MAX_STEPS:
            self.write("end", 0, NO_VALUE)
            self.stop()

    def watches(self, code: types.CodeType) -> bool:
        """Whether code gets steps. A lambda's or a class body's belong to the line around it."""
        is_a_function = code.co_flags & IS_A_FUNCTION and code.co_name in self.functions
        return code.co_filename == self.path and bool(is_a_function or code.co_name == "<module>")

    def on_call(self, frame: types.FrameType, _event: str, _value: object) -> Frame | None:
        if not self.file or not self.watches(frame.f_code):
            return None
        self.depth += 1
        return Frame(self, frame)


class Frame:
    """One call of a function. A step is logged once the next begins, with what it has changed."""

    def __init__(self, log: Log, frame: types.FrameType) -> None:
        self.log, self.statement, self.first_entry = log, NO_STATEMENT, log.entries
        self.before = self.variables(frame)  # It is None while the log is paused.
        self.failed: WatchedLine | None = None  # This statement has just raised an exception.
        code = frame.f_code
        is_a_call = code.co_flags & (IS_A_FUNCTION | IS_A_GENERATOR) == IS_A_FUNCTION
        if is_a_call and self.before is not None:  # A generator comes here at each of its turns.
            names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
            line = log.statements.get(frame.f_lineno, NO_STATEMENT).line
            log.write("call", line, [(name, "", text_of(self.before[name])) for name in names])

    def __call__(self, frame: types.FrameType, event: str, value: Any) -> Frame:
        if event == "line":
            self.on_line(frame)
        elif event == "return":
            self.on_return(frame, value)
        else:
            self.on_exception(frame, value[2])
        return self

    def on_line(self, frame: types.FrameType) -> None:
        following = self.log.statements.get(frame.f_lineno, NO_STATEMENT)
        # From Python 3.12 on, a comprehension comes here again after it has raised an error.
        failed, self.failed = self.failed, None
        if following is failed:
            return
        # A comprehension, or a statement of several lines, comes here more than once.
        if following is not self.statement or following.repeats:
            self.log.count_a_step()
            body = self.statement.loop_body
            self.finish(
                frame, self.variables(frame), has_assigned=not body or following.line in body
            )
            self.statement = following

    def on_return(self, frame: types.FrameType, value: object) -> None:
        statement, log = self.statement, self.log
        log.count_a_step()
        has_assigned = not statement.loop_body and not statement.yields
        self.finish(frame, self.variables(frame), has_assigned=has_assigned)
        has_a_result = statement.returns or (statement.yields and value is not None)
        if has_a_result and not log.is_paused:
            kind = "yield" if statement.yields else "return"
            log.write(kind, statement.line, [("", "", text_of(log.snapshots.take(value)))])
        log.depth -= 1

    def on_exception(self, frame: types.FrameType, trace: types.TracebackType) -> None:
        """Logs the line that raises an exception, which may yet be caught, but not its callers."""
        if not _was_raised_further_in(trace, self.log):
            after = self.variables(frame)
            # From Python 3.12 on, a comprehension's variables hide others while it raises.
            if after is not None and self.before is not None:
                after.update((x, self.before.get(x, UNSHOWN)) for x in self.statement.inner)
            self.finish(frame, after, has_assigned=False)
            if after is not None:
                used = [(x, "", text_of(after.get(x, UNSHOWN))) for x in self.statement.used]
                self.log.write("crash", self.statement.line, used or NO_VALUE)
        self.statement, self.failed = NO_STATEMENT, self.statement

    def variables(self, frame: types.FrameType) -> Variables | None:
        if self.log.is_paused:
            return None
        code, values, hidden = frame.f_code, {}, set()
        # In a module's frame, Python 3.12 gives stale values through `f_locals`.
        if code.co_flags & IS_A_FUNCTION:
            values = dict(frame.f_locals)
            hidden = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}
        for name, value in list(frame.f_globals.items()):
            if name not in hidden and not name.startswith("__"):
                values[name] = value
        return {name: self.log.snapshots.take(value) for name, value in values.items()}

    def finish(
        self, frame: types.FrameType, after: Variables | None, *, has_assigned: bool
    ) -> None:
        """Logs what the statement has changed."""
        statement, before = self.statement, self.before
        self.before = after
        if after is None or not statement.line:
            return
        assigned = statement.assigned if has_assigned else ()
        changes = [self.assignment(frame, name, before or {}, after) for name in assigned]
        # After a pause, nothing tells which other changes this statement has made.
        others = [] if before is None else self.other_changes(frame, before, after, assigned)
        self.write(statement, changes, others)
        self.first_entry = self.log.entries

    def write(self, statement: WatchedLine, assigned: list[Change], others: list[Change]) -> None:
        if statement in self.log.failed_reads:
            self.log.failed_reads.remove(statement)
            self.log.write("set", statement.line, assigned + others or NO_VALUE)
            self.log.write("fail", statement.line, [("", "ended", "")])
        elif not statement.loop_body or others:
            self.log.write("set", statement.line, assigned + others)
        elif not statement.repeats:  # There it would come after what the body has printed.
            self.log.write("loop", statement.line, assigned)

    def assignment(
        self, frame: types.FrameType, name: str, before: Variables, after: Variables
    ) -> Change:
        new = after.get(name, UNSHOWN)
        self.log.shown[_holder(frame, name, new)] = self.log.entries, new
        return name, text_of(before.get(name, UNSHOWN)), text_of(new)

    def other_changes(
        self, frame: types.FrameType, before: Variables, after: Variables, skipped: tuple[str, ...]
    ) -> list[Change]:
        changes = []
        for name, new in after.items():
            old = before.get(name, UNSHOWN)
            if name in skipped or is_same(old, new):
                continue
            holder = _holder(frame, name, new)
            entry, shown = self.log.shown.get(holder, (-1, UNSHOWN))
            is_rebound = _holder(frame, name, old) != holder
            if is_rebound or entry < self.first_entry or not is_same(shown, new):
                changes += changes_between(name, old, new)
                self.log.shown[holder] = self.log.entries, new
        return changes


def _holder(frame: types.FrameType, name: str, value: object) -> object:
    """What a change happens to: a container under any of its names, or else one variable."""
    if isinstance(value, Snapshot) and value.identity:
        return value.identity
    code = frame.f_code
    is_local = code.co_flags & IS_A_FUNCTION and name in code.co_varnames
    return (id(frame), name) if is_local else name


def _was_raised_further_in(trace: types.TracebackType | None, log: Log) -> bool:
    while trace and (trace := trace.tb_next):
        if log.watches(trace.tb_frame.f_code):
            return True
    return False


def watch(path: str, source: bytes) -> Callable[[], int]:
    log = Log(path)
    log.start(source)
    return lambda: log.entries


if __name__ == "__main__":
    run_marked(watch)
