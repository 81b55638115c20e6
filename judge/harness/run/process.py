"""Runs one command under a time limit, with bounded disk use, and leaves nothing running.

Its streams are files, as on dredd, so it never waits for the judge and the judge never for it.
"""

from __future__ import annotations

import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import BinaryIO, NamedTuple

from harness.run import strays

WATCH_SECONDS = 0.01
ERROR_FILE_BYTES = 8 << 20
ERROR_TAIL_BYTES = 8 << 10
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
MAXRSS_SLACK = 1 << 20  # the kernel's counters are approximate


class Limits(NamedTuple):
    seconds: float
    output_bytes: int


class Run(NamedTuple):
    exit_code: int = 0  # minus the signal's number, if one ended it
    timed_out: bool = False
    overflowed: bool = False  # it printed more than was kept
    seconds: float = 0
    cpu_seconds: float = 0
    peak_bytes: int = 0
    peak_is_bound: bool = False
    read_all_input: bool = False
    error_tail: bytes = b""


def capture_file() -> BinaryIO:
    """It has no name to overwrite, and is appended to, so it can be cut while being written."""
    descriptor, path = tempfile.mkstemp()
    try:
        return open(path, "a+b", buffering=0)
    finally:
        os.close(descriptor)
        os.unlink(path)


def size_of(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_size


def run(
    command: list[str],
    folder: Path,
    source: BinaryIO,
    output: BinaryIO,
    limits: Limits,
    *,
    merge_errors: bool = False,
) -> Run:
    """`output` is a capture_file. Temporary files go beside `folder`, to be removed with it."""
    with capture_file() as errors:
        watch = _Watch(output, errors, limits)
        started = time.perf_counter()
        child = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, "TMPDIR": str(folder.parent)},
            stdin=source,
            stdout=output,
            stderr=output if merge_errors else errors,
            start_new_session=True,
        )
        try:
            threading.Thread(target=watch.watch, args=(child.pid,), daemon=True).start()
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
            child.returncode = os.waitstatus_to_exitcode(status)
        finally:
            watch.stop()
            strays.kill_group(child.pid)
            child.wait()
            strays.kill_adopted()
        watch.trim(errors_above=0)
    peak = usage.ru_maxrss * MAXRSS_UNIT
    # A child's figure starts from its parent's size, so only a larger one is its own.
    inherited = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_UNIT
    return Run(
        exit_code=child.returncode,
        timed_out=watch.timed_out or seconds > limits.seconds,
        overflowed=watch.overflowed,
        seconds=seconds,
        cpu_seconds=usage.ru_utime + usage.ru_stime,
        peak_bytes=peak,
        peak_is_bound=peak <= inherited + MAXRSS_SLACK,
        read_all_input=os.lseek(source.fileno(), 0, os.SEEK_CUR) >= size_of(source),
        error_tail=watch.error_tail,
    )


class _Watch:
    """Keeps the start of the output and the end of standard error, and kills at the limit."""

    def __init__(self, output: BinaryIO, errors: BinaryIO, limits: Limits) -> None:
        self.output, self.errors, self.limits = output, errors, limits
        self.timed_out = self.overflowed = False
        self.error_tail = b""
        self._stopped = threading.Event()
        self._busy = threading.Lock()

    def watch(self, leader: int) -> None:
        deadline = time.perf_counter() + self.limits.seconds
        while not self._stopped.wait(WATCH_SECONDS):
            with self._busy:
                if self._stopped.is_set():
                    return
                self.trim(errors_above=ERROR_FILE_BYTES)
                if time.perf_counter() >= deadline:
                    self.timed_out = True
                    strays.kill_group(leader)

    def stop(self) -> None:
        with self._busy:
            self._stopped.set()

    def trim(self, errors_above: int) -> None:
        if size_of(self.output) > self.limits.output_bytes:
            self.overflowed = True
            self.output.truncate(self.limits.output_bytes)
        size = size_of(self.errors)
        if size > errors_above:
            tail = os.pread(self.errors.fileno(), ERROR_TAIL_BYTES, max(0, size - ERROR_TAIL_BYTES))
            self.errors.truncate(0)
            self.error_tail = (self.error_tail + tail)[-ERROR_TAIL_BYTES:]
