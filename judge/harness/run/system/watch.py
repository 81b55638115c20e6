"""Holds a running program to its limits of time, memory and disk."""

from __future__ import annotations

import contextlib
import functools
import math
import os
import threading
import time
from pathlib import Path
from queue import SimpleQueue
from typing import BinaryIO, NamedTuple

from harness.model.results import Stop
from harness.run.system import pause, stopping
from harness.run.system.orphans import leaders, signal_group
from harness.run.system.process_table import descendants
from harness.run.system.scratch import size_of
from harness.run.system.stopwatch import Stopwatch

TICK_SECONDS = 0.01
TICKS_PER_SURVEY = 4  # Reading the process table costs far more than a tick.
DUMP_SECONDS = 0.04
ERROR_FILE_BYTES = 8 << 20
ERROR_TAIL_BYTES = 256 << 10  # This holds Java's longest traceback.
MAX_FOLDER_BYTES = 1 << 30


class Limits(NamedTuple):
    seconds: float  # Time spent waiting for a processor does not count.
    memory_bytes: int
    output_bytes: int = 0
    deadline: float = math.inf  # At this time of `pause.now`, it ends however long it has waited.
    ends_on_overflow: bool = False  # Otherwise it runs on, as it would on dredd.
    # A signal that makes the program print where it is, and for how long it is sent.
    dump_signal: tuple[int, float] | None = None

    def within(self, seconds: float) -> Limits:
        """These limits, with at most this much time."""
        return self._replace(seconds=min(seconds, self.seconds))


class Watch:
    """Keeps the start of the output and the end of standard error, and kills at a limit."""

    def __init__(self, output: BinaryIO, errors: BinaryIO, folder: Path, limits: Limits) -> None:
        self.output, self.errors, self.folder, self.limits = output, errors, folder, limits
        self.stop: Stop | None = None
        self.overflowed = self.is_awaited = False
        self.error_tail = b""
        self.stopwatch = Stopwatch()
        self._kill_at, self._next_dump = math.inf, 0.0
        self._ended = threading.Event()
        self._busy = threading.Lock()

    def begin(self, leader: int) -> None:
        _new_runs().put((self, leader))

    def take_over(self, leader: int) -> None:
        """Waits out the run's first tick, and gives it a thread if it lasts that long."""
        if not self._ended.is_set():
            time.sleep(max(0, TICK_SECONDS - self.stopwatch.seconds))
        if not self._ended.is_set():
            try:
                threading.Thread(target=self._watch, args=(leader,), daemon=True).start()
            except RuntimeError:  # The program may have used up the user's processes.
                self._watch(leader)

    def end(self) -> None:
        with self._busy:
            self._ended.set()

    def trim(self, errors_above: int) -> None:
        if size_of(self.output) > self.limits.output_bytes:
            self.overflowed = True
            self.output.truncate(self.limits.output_bytes)
            self.output.seek(self.limits.output_bytes)  # The program shares this position.
        size = size_of(self.errors)
        if size > errors_above:
            tail = os.pread(self.errors.fileno(), ERROR_TAIL_BYTES, max(0, size - ERROR_TAIL_BYTES))
            self.errors.truncate(0)
            self.error_tail = (self.error_tail + tail)[-ERROR_TAIL_BYTES:]

    def _watch(self, leader: int) -> None:
        ticks = 0
        while not self._ended.wait(TICK_SECONDS):
            ticks += 1
            # Outside the lock, so that the end of a run never waits for a survey.
            is_due = ticks % TICKS_PER_SURVEY == 0 or (not self.stop and self._is_out_of_time())
            passed = self._survey(leader) if is_due else None
            with self._busy:
                if self._ended.is_set():
                    return
                with contextlib.suppress(ValueError):  # A signal has closed the files.
                    self.trim(errors_above=ERROR_FILE_BYTES)
                self._enforce(leader, passed)
                if is_due and self.is_awaited:  # At another time, it could cut a write short.
                    stopping.wake_main_thread()

    def _survey(self, leader: int) -> Stop | None:
        # A process that has left its group may be this job's, but another job's processes are not.
        other_jobs = leaders - {leader}
        processes = [process for process in descendants() if process.group not in other_jobs]
        if sum(process.resident_bytes for process in processes) > self.limits.memory_bytes:
            return Stop.MEMORY
        if _bytes_in(self.folder) > MAX_FOLDER_BYTES:
            return Stop.DISK
        self.stopwatch.observe(processes)
        return Stop.TIME if self._is_out_of_time() else None

    def _is_out_of_time(self) -> bool:
        return self.stopwatch.seconds >= self.limits.seconds or pause.now() >= self.limits.deadline

    def _enforce(self, leader: int, passed: Stop | None) -> None:
        if passed and not self.stop:
            self.stop, self._kill_at = passed, pause.now()
            if self.limits.dump_signal:
                self._kill_at = min(
                    self._kill_at + self.limits.dump_signal[1], self.limits.deadline
                )
        if self.stop and self.limits.dump_signal and pause.now() >= self._next_dump:
            signal_group(leader, self.limits.dump_signal[0])
            self._next_dump = pause.now() + DUMP_SECONDS
        floods = self.overflowed and self.limits.ends_on_overflow
        takes_too_much = passed in (Stop.MEMORY, Stop.DISK)  # Only time may be given on top.
        if any([pause.now() >= self._kill_at, floods, takes_too_much, stopping.is_requested()]):
            signal_group(leader)


@functools.cache
def _new_runs() -> SimpleQueue[tuple[Watch, int]]:
    """One thread serves this queue, since a thread for each quick run would slow it by a tenth."""
    runs: SimpleQueue[tuple[Watch, int]] = SimpleQueue()

    def serve() -> None:
        while True:
            watch, leader = runs.get()
            watch.take_over(leader)

    threading.Thread(target=serve, daemon=True).start()
    os.register_at_fork(after_in_child=_new_runs.cache_clear)  # A fork does not have that thread.
    return runs


def stop_reason(stop: Stop, limits: Limits) -> str:
    if stop is Stop.TIME:
        return f"was still running at the limit of {limits.seconds:g} s"
    if stop is Stop.MEMORY:
        return f"was stopped for using over {limits.memory_bytes >> 20:,} MiB of memory (--memory)"
    return f"was stopped for writing over {MAX_FOLDER_BYTES >> 20:,} MiB of files"


def _bytes_in(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(OSError):
                total += os.lstat(os.path.join(parent, name)).st_blocks * 512
    return total
