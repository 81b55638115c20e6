"""Ctrl-Z, which pauses the program with the judge, and a clock that stands still meanwhile."""

from __future__ import annotations

import os
import signal
import time

from harness.run.system.orphans import signal_group, start_lock
from harness.run.system.process_table import descendants


class _Clock:
    def __init__(self) -> None:
        self.lost = 0.0
        self.stopped_at: float | None = None

    def now(self) -> float:
        return self.stopped_at or time.monotonic() - self.lost


_clock = _Clock()
now = _clock.now


def pause(_number: int, _frame: object) -> None:
    """The handler of SIGTSTP. The terminal does not send it to a program's own session."""
    with start_lock:
        groups = {process.group for process in descendants()}
        for group in groups:
            signal_group(group, signal.SIGSTOP)
        _clock.stopped_at = stopped_at = now()
        os.kill(os.getpid(), signal.SIGSTOP)
        _clock.lost, _clock.stopped_at = time.monotonic() - stopped_at, None
        for group in groups:
            signal_group(group, signal.SIGCONT)
