"""Runs one command under its limits, and leaves nothing running.

Its streams are files, as on dredd, so it never waits for the judge and the judge never for it.
"""

from __future__ import annotations

import fcntl
import os
import resource
import subprocess
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from harness.model.results import Run, Stop
from harness.run.system import orphans, stopping, watchdog
from harness.run.system.scratch import capture_file, scratch_folder
from harness.run.system.watch import Limits, Watch

MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
MAXRSS_SLACK = 1 << 20  # The kernel's counters are approximate.
MAX_DEFAULT_MEMORY = 4 << 30
Start = Callable[[list[str]], "subprocess.Popen[bytes]"]
# It starts a command so that it can write in its own folder and to its streams, and little else.
SandboxedStart = Callable[[Start, list[str], Path, list[int]], "subprocess.Popen[bytes]"]


class Command(NamedTuple):
    words: list[str]
    folder: Path  # Its parent holds all that the command may write.
    variables: dict[str, str]
    start_sandboxed: SandboxedStart | None = None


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
        self.watch = Watch(output, capture_file(), command.folder.parent, limits)
        fcntl.fcntl(self.watch.errors, fcntl.F_SETFL, os.O_APPEND)  # The watch empties that file.

        def start(words: list[str]) -> subprocess.Popen[bytes]:
            return subprocess.Popen(
                words,
                cwd=command.folder,
                env=command.variables,
                stdin=source,
                stdout=output,
                stderr=output if merge_errors else self.watch.errors,
                start_new_session=True,
            )

        with orphans.start_lock, stopping.postponed():
            stopping.exit_if_requested()
            if command.start_sandboxed:
                streams = [source.fileno(), output.fileno(), self.watch.errors.fileno()]
                self.child = command.start_sandboxed(
                    start, command.words, command.folder.parent, streams
                )
            else:
                self.child = start(command.words)
            orphans.leaders.add(self.child.pid)
            watchdog.watch_over(orphans.leaders)
            self.watch.begin(self.child.pid)

    def wait(self) -> Run:
        watch = self.watch
        watch.is_awaited = True
        with watch.errors:
            try:
                _, status, usage = os.wait4(self.child.pid, 0)
                seconds = watch.stopwatch.seconds
                self.child.returncode = os.waitstatus_to_exitcode(status)
            finally:
                self.kill()
            stopping.exit_if_requested()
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
            cpu_seconds=usage.ru_utime + usage.ru_stime,
            peak_bytes=peak,
            peak_is_bound=is_bound,
            input_offset=os.lseek(self.source.fileno(), 0, os.SEEK_CUR),
            errors=watch.error_tail,
        )

    def kill(self) -> None:
        if self.child.pid in orphans.leaders:
            self.watch.end()
            orphans.signal_group(self.child.pid)
            self.child.wait()
            with orphans.start_lock:
                orphans.leaders.remove(self.child.pid)
                watchdog.watch_over(orphans.leaders)
                orphans.kill_adopted(orphans.leaders)

    def _passed_unseen(self, seconds: float, peak: int) -> Stop | None:
        """The limit that a program passed if it then ended before the next look at it."""
        if peak > self.limits.memory_bytes:
            return Stop.MEMORY
        return Stop.TIME if seconds > self.limits.seconds else None


def temporary_folder() -> AbstractContextManager[Path]:
    """A scratch folder that no process outlives."""
    return scratch_folder(before_removal=kill_all)


def kill_all() -> None:
    """Ends every program, since a signal can come between a start and its wait."""
    while orphans.leaders:
        orphans.signal_group(orphans.leaders.pop())
    watchdog.watch_over([])
    orphans.kill_adopted()


def default_memory_limit() -> int:
    try:
        return min(MAX_DEFAULT_MEMORY, os.sysconf("SC_PHYS_PAGES") * resource.getpagesize() // 2)
    except ValueError:  # Some builds of Python for macOS lack the name.
        return MAX_DEFAULT_MEMORY
