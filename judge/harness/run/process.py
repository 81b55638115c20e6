"""Runs one command under its limits, and leaves nothing running.

Its streams are files, as on dredd, so it never waits for the judge and the judge never for it.
"""

from __future__ import annotations

import os
import resource
import subprocess
import sys
import threading
from pathlib import Path
from typing import BinaryIO, NamedTuple

from harness.model.outcome import Run, Stop
from harness.run import pause, strays
from harness.run.scratch import capture_file
from harness.run.watch import Limits, Watch

MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
MAXRSS_SLACK = 1 << 20  # the kernel's counters are approximate
MAX_DEFAULT_MEMORY = 4 << 30

_running: set[int] = set()
_stopping = threading.Event()


class Command(NamedTuple):
    words: list[str]
    folder: Path  # its parent holds all that the command may write
    variables: dict[str, str]


class Job:
    """A command that has started. Several may run at once."""

    def __init__(
        self,
        command: Command,
        source: BinaryIO,
        output: BinaryIO,
        limits: Limits,
        *,
        merge_errors: bool = False,
    ) -> None:
        self.source, self.limits = source, limits
        self.watch = Watch(output, capture_file("a+b"), command.folder.parent, limits)
        with strays.no_births:
            if _stopping.is_set():
                raise InterruptedError
            self.child = subprocess.Popen(
                command.words,
                cwd=command.folder,
                env=command.variables,
                stdin=source,
                stdout=output,
                stderr=output if merge_errors else self.watch.errors,
                start_new_session=True,
            )
            _running.add(self.child.pid)
        self.watch.begin(self.child.pid)

    def wait(self) -> Run:
        watch = self.watch
        with watch.errors:
            try:
                _, status, usage = os.wait4(self.child.pid, 0)
                seconds = pause.now() - watch.started
                self.child.returncode = os.waitstatus_to_exitcode(status)
            finally:
                self.kill()
            watch.trim(errors_above=0)
        peak = usage.ru_maxrss * MAXRSS_UNIT
        # A child's figure starts from its parent's size, so only a larger one is its own.
        inherited = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT
        is_bound = peak <= inherited + MAXRSS_SLACK
        return Run(
            exit_code=self.child.returncode,
            stop=watch.stop or self._passed_unseen(seconds, 0 if is_bound else peak),
            overflowed=watch.overflowed,
            seconds=seconds,
            own_seconds=max(0, seconds - watch.queued),
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_bytes=peak,
            peak_is_bound=is_bound,
            input_offset=os.lseek(self.source.fileno(), 0, os.SEEK_CUR),
            errors=watch.error_tail,
        )

    def kill(self) -> None:
        if self.child.pid in _running:
            self.watch.end()
            strays.signal_group(self.child.pid)
            self.child.wait()
            with strays.no_births:
                _running.remove(self.child.pid)
                strays.kill_adopted(_running)

    def _passed_unseen(self, seconds: float, peak: int) -> Stop | None:
        """A program can pass a limit and end between two looks."""
        if peak > self.limits.memory_bytes:
            return Stop.MEMORY
        return Stop.TIME if seconds > self.limits.seconds else None


def stop_for_good() -> None:
    """Ends the jobs that other threads wait for, and lets them start no more."""
    with strays.no_births:
        _stopping.set()
        for leader in _running:
            strays.signal_group(leader)


def kill_all() -> None:
    """A signal can come between a start and its wait."""
    while _running:
        strays.signal_group(_running.pop())
    strays.kill_adopted()


def default_memory_limit() -> int:
    try:
        return min(MAX_DEFAULT_MEMORY, os.sysconf("SC_PHYS_PAGES") * resource.getpagesize() // 2)
    except ValueError:  # some builds of Python for macOS lack the name
        return MAX_DEFAULT_MEMORY
