"""Finds the processes that descend from the judge, and what each has used."""

import contextlib
import os
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Process(NamedTuple):
    pid: int
    parent: int
    group: int
    resident_bytes: int
    cpu_seconds: float
    is_runnable: bool


def _listed() -> set[tuple[str, int]]:
    """The processes in /proc. An inode tells apart two processes that had the same id."""
    with contextlib.suppress(OSError):
        return {(each.name, each.inode()) for each in os.scandir("/proc") if each.name.isdigit()}
    return set()


OLDER = {entry for entry in _listed() if entry[0] != str(os.getpid())}


def descendants() -> list[Process]:
    """The programs' processes. One in the judge's own group is not theirs."""
    children: dict[int, list[Process]] = {}
    read_table = from_proc if sys.platform == "linux" else from_ps
    for process in read_table():
        children.setdefault(process.parent, []).append(process)
    found = children.pop(os.getpid(), [])
    for process in found:
        found += children.pop(process.pid, [])
    return [process for process in found if process.group != os.getpgrp()]


def from_proc() -> Iterator[Process]:
    """The processes that are younger than the judge, since reading each one takes time."""
    for name, _ in _listed() - OLDER:
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb", 0) as stat:
            fields = stat.read().rpartition(b")")[2].split()
            resident = int(fields[21]) * resource.getpagesize()
            seconds = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
            state, parent, group = fields[:3]
            yield Process(int(name), int(parent), int(group), resident, seconds, state == b"R")


def from_ps() -> Iterator[Process]:
    command = ["/bin/ps", "-A", "-opid=", "-oppid=", "-opgid=", "-orss=", "-otime=", "-ostate="]
    for row in subprocess.run(command, capture_output=True).stdout.splitlines():
        *numbers, time, state = row.split()
        pid, parent, group, kibibytes = map(int, numbers)
        parts = time.rpartition(b"-")[2].split(b":")  # It looks like 1:02.50 or 00:01:02.
        seconds = sum(float(part) * 60**place for place, part in enumerate(reversed(parts)))
        yield Process(pid, parent, group, kibibytes << 10, seconds, state.startswith(b"R"))


def run_queue_seconds(processes: list[Process]) -> dict[str, float]:
    """How long each of their threads has waited for a processor. Only Linux tells."""
    waits = {}
    for process in processes:
        with contextlib.suppress(OSError, IndexError):
            for path in Path(f"/proc/{process.pid}/task").glob("*/schedstat"):
                waits[path.parent.name] = int(path.read_bytes().split()[1]) / 1e9
    return waits
