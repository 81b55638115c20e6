"""Runs an unedited Python program and watches it: `tracer.py FILE`.

log.py describes the marks that it puts in the output, and the rows of its log.
"""

from __future__ import annotations

import os
import sys
import threading
import types
from typing import Any, Callable

from harness.copies.trace.python.statements import (
    NO_STATEMENT,
    Target,
    WatchedLine,
    read_statements,
)
from harness.copies.trace.python.values import is_cut, text_of

LOG = "steps.log"  # The judge makes it only for the run whose steps it wants.
MAX_STEPS, MAX_BYTES = int(os.environ["KNIGHT_MAX_STEPS"]), int(os.environ["KNIGHT_MAX_BYTES"])
SMALL_INPUT = 64 << 10
OWN_FRAMES = 30
IS_A_GENERATOR = 0x20

Change = tuple[str, str, str]  # It has a name, the old text and the new text.


class Log:
    def __init__(self, path: str) -> None:
        self.path, self.rows, self.depth = path, 0, 0
        self.steps_left, self.bytes_left = MAX_STEPS, MAX_BYTES
        self.statements: dict[int, WatchedLine] = {}
        self.file: int | None = None
        self.input, self.offset = sys.stdin.buffer, 0

    def start(self, source: bytes) -> None:
        self.statements, self.file = read_statements(source), os.open(LOG, os.O_WRONLY)
        if os.fstat(0).st_size < SMALL_INPUT:
            # It then reads no further than the program asks, so its position tells what is used.
            sys.stdin._CHUNK_SIZE = 1  # type: ignore[union-attr]
        os.register_at_fork(after_in_child=self.stop)
        threading.settrace(self.on_call)
        sys.settrace(self.on_call)

    def stop(self) -> None:
        self.file = None
        sys.settrace(None)

    def write(self, kind: str, line: int, changes: list[Change]) -> None:
        for place, change in enumerate(changes):
            self.offset = self.input_offset()
            row = "\t".join(map(str, (kind, line, place, self.depth, self.offset, *change)))
            if self.file:
                os.write(self.file, f"{row}\n".encode(errors="backslashreplace"))
                self.rows += 1

    def input_offset(self) -> int:
        try:
            return self.input.tell()
        except (OSError, ValueError):  # The program has closed its input.
            return self.offset

    def note_input(self) -> None:
        """A statement that prints may have read something, and changed no variable."""
        if self.file and self.input_offset() != self.offset:
            self.write("input", 0, [("", "", "")])

    def text(self, value: object) -> str:
        text = text_of(value)
        self.bytes_left -= len(text)
        return text

    def count_a_step(self) -> None:
        self.steps_left -= 1
        if self.steps_left < 0 or self.bytes_left < 0:
            self.write("end", 0, [("", "", "")])
            self.stop()

    def on_call(self, frame: types.FrameType, _event: str, _value: object) -> Frame | None:
        code = frame.f_code
        is_part_of_a_line = code.co_name.startswith("<") and code.co_name != "<module>"
        if code.co_filename != self.path or is_part_of_a_line or not self.file:
            return None
        self.depth += 1
        if not code.co_flags & IS_A_GENERATOR:  # Each of its turns would look like a call.
            names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
            arguments = [(name, "", self.text(frame.f_locals[name])) for name in names]
            self.write("call", self.statements.get(frame.f_lineno, NO_STATEMENT).line, arguments)
        return Frame(self)


class Frame:
    """One call of a function. A step is logged once the next begins, with what it has changed."""

    def __init__(self, log: Log) -> None:
        self.log, self.statement = log, NO_STATEMENT
        self.before: list[str] = []

    def __call__(self, frame: types.FrameType, event: str, value: object) -> Frame:
        if event == "line":
            self.on_line(frame)
        elif event == "return":
            self.on_return(frame, value)
        else:  # An exception has cut the statement short.
            self.statement = NO_STATEMENT
        return self

    def on_line(self, frame: types.FrameType) -> None:
        self.log.count_a_step()
        following = self.log.statements.get(frame.f_lineno, NO_STATEMENT)
        # A comprehension, or a statement of several lines, comes here more than once.
        if following is not self.statement or following.is_a_whole_loop:
            self.finish(frame, following.line)
            self.statement = following
            self.before = [self.log.text(each.value(frame)) for each in following.targets]

    def on_return(self, frame: types.FrameType, value: object) -> None:
        self.finish(frame, 0)
        statement = self.statement
        if statement.returns or (statement.yields and value is not None):
            kind = "return" if statement.returns else "yield"
            self.log.write(kind, statement.line, [("", "", self.log.text(value))])
        self.log.depth -= 1

    def finish(self, frame: types.FrameType, next_line: int) -> None:
        statement, changes = self.statement, []
        has_assigned = statement.always_assigns or next_line in statement.loop_body
        for target, old in zip(statement.targets, self.before):
            name, old, new = self.change(frame, target, old)
            if new and (old != new or (has_assigned and target.is_assigned)):
                changes.append((name, old, new))
        only_moves_on = {name for name, _, _ in changes} <= statement.loop_names
        if not only_moves_on:
            self.log.write("set", statement.line, changes)
        elif not statement.is_a_whole_loop:  # There it would come after what the body printed.
            self.log.write("loop", statement.line, changes)

    def change(self, frame: types.FrameType, target: Target, old: str) -> Change:
        new = self.log.text(target.value(frame))
        if is_cut(new) and old == new and self.statement.always_assigns:
            name, item = target.item(frame)  # The change may lie past the end of the text.
            if name:
                return name, "", self.log.text(item)
        return target.name, old, new


def mark_output(log: Log) -> None:
    """Text and bytes each get their marks in their own stream, so that they stay in order."""

    def line_being_run() -> int:
        frame: types.FrameType | None = sys._getframe()
        while frame and frame.f_code.co_filename != log.path:
            frame = frame.f_back
        return frame.f_lineno if frame else 0

    def marking(write: Callable[[Any], int], encode: Callable[[str], Any]) -> Callable[[Any], int]:
        def marked_write(data: Any) -> int:
            log.note_input()
            opening = encode(f"\x1e{line_being_run()},{log.rows}\x1f")
            if data[:1] == opening[:1]:  # The text stream is handing on what it has marked.
                return write(data)
            write(opening + data + encode("\x1e0\x1f"))
            return len(data)

        return marked_write

    vars(sys.stdout)["write"] = marking(sys.stdout.write, str)
    vars(sys.stdout.buffer)["write"] = marking(sys.stdout.buffer.write, str.encode)


def main() -> None:
    del sys.argv[0]
    path = os.path.abspath(sys.argv[0])
    with open(path, "rb") as file:
        source = file.read()
    code, log = compile(source, path, "exec", dont_inherit=True), Log(path)
    program = sys.modules["__main__"] = types.ModuleType("__main__")
    program.__file__, sys.path[0] = path, os.path.dirname(path)
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    mark_output(log)
    if os.path.exists(LOG):
        log.start(source)
    exec(code, vars(program))


if __name__ == "__main__":
    main()
