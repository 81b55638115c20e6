"""Runs an unedited Python program, and marks who prints what: `marker.py FILE`.

It runs under the user's python3. printers.py reads the marks.
"""

from __future__ import annotations

import sys
import types

from harness.languages.python_launcher import execute, program_path

TYPE_CHECKING = False  # Loading `typing` would take longer than most programs do.
if TYPE_CHECKING:
    from typing import Any, Callable

OWN_FRAMES = 30


def line_being_run(path: str) -> int:
    frame: types.FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename != path:
        frame = frame.f_back
    return frame.f_lineno if frame else 0


def mark_output(path: str, entries: Callable[[], int]) -> None:
    """Marks all output. Text and bytes get their marks in their own streams, to stay in order."""

    def marking(write: Callable[[Any], int], encode: Callable[[str], Any]) -> Callable[[Any], int]:
        def marked_write(data: Any) -> int:
            opening = encode(f"\x1e{line_being_run(path)},{entries()}\x1f")
            if data[:1] == opening[:1]:  # The text stream is handing on what it has marked.
                return write(data)
            write(opening + data + encode("\x1e0\x1f"))
            return len(data)

        return marked_write

    vars(sys.stdout)["write"] = marking(sys.stdout.write, str)
    vars(sys.stdout.buffer)["write"] = marking(sys.stdout.buffer.write, str.encode)


def run_marked(watch: Callable[[str, bytes], Callable[[], int]] | None = None) -> None:
    """Runs the program. `watch` starts a log, and gives a function that counts its entries."""
    path = program_path()
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    execute(path, lambda source: mark_output(path, watch(path, source) if watch else lambda: 0))


if __name__ == "__main__":
    run_marked()
