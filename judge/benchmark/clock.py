"""Builds the commands, times them side by side, and reads their output and their memory."""

from __future__ import annotations

import contextlib
import hashlib
import os
import random
import re
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.check.sources import own_solver
from harness.errors import JudgeError
from harness.paths import PROJECT
from harness.run.system.process import MAXRSS_UNIT

NOWHERE = Path(os.devnull)
BASELINES = PROJECT / "judge" / "benchmark" / "baselines"


class TimedCommand(NamedTuple):
    command: Sequence[str | Path]
    source: Path = NOWHERE
    sink: Path | None = NOWHERE  # None is a pipe into `cat`
    exit_code: int = 0
    leaves: Path | None = None  # This file is removed after a run, off the clock.


def medians(jobs: Sequence[TimedCommand], rounds: int) -> list[float]:
    """Each job's median time.

    The jobs take turns, in a new order each round, since a run inherits the caches of the last.
    """
    times: list[list[float]] = [[] for _ in jobs]
    rng = random.Random(1)
    for _ in range(rounds):
        for index in rng.sample(range(len(jobs)), len(jobs)):
            times[index].append(seconds(jobs[index]))
    return [statistics.median(each) for each in times]


def seconds(job: TimedCommand) -> float:
    with contextlib.ExitStack() as stack:
        source = stack.enter_context(job.source.open("rb"))
        reader = None
        if job.sink is None:
            cat = subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
            reader = stack.enter_context(cat)
        sink = stack.enter_context(job.sink.open("wb")) if job.sink else cat.stdin
        started = time.perf_counter()
        code = subprocess.call(job.command, stdin=source, stdout=sink)
        if reader:
            reader.communicate()
        elapsed = time.perf_counter() - started
    _check_exit(job, code)
    if job.leaves:
        job.leaves.unlink()
    return elapsed


def fingerprint(job: TimedCommand) -> tuple[int, str]:
    """The length and the hash of what the job prints."""
    length, digest = 0, hashlib.sha256()
    with job.source.open("rb") as source:
        child = subprocess.Popen(job.command, stdin=source, stdout=subprocess.PIPE)
    with child:
        while child.stdout and (block := child.stdout.read(1 << 20)):
            length += len(block)
            digest.update(block)
    _check_exit(job, child.returncode)
    return length, digest.hexdigest()


def require_same_output(first: TimedCommand, *others: TimedCommand) -> None:
    expected = fingerprint(first)
    for job in others:
        if fingerprint(job) != expected:
            raise JudgeError(f"`{_name(job)}` and `{_name(first)}` print different bytes")


def peak_memory(job: TimedCommand) -> tuple[int, int]:
    """The process's own peak in bytes, as last seen in /proc (0 without it), and an upper bound."""
    with job.source.open("rb") as source:
        child = subprocess.Popen(job.command, stdin=source, stdout=subprocess.DEVNULL)
    seen = 0
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        with contextlib.suppress(OSError):
            status = Path(f"/proc/{child.pid}/status").read_text()
            if mark := re.search(r"VmHWM:\s*(\d+) kB", status):
                seen = int(mark[1]) * 1024
        time.sleep(0.001)
    child.returncode = os.waitstatus_to_exitcode(ended[1])
    _check_exit(job, child.returncode)
    return seen, ended[2].ru_maxrss * MAXRSS_UNIT


def _check_exit(job: TimedCommand, code: int) -> None:
    if code != job.exit_code:
        raise JudgeError(f"`{_name(job)}` ended with {code}, not {job.exit_code}")


def _name(job: TimedCommand) -> str:
    return " ".join(Path(word).name for word in job.command)


def build_all(folder: Path) -> None:
    """Leaves `program`, `release/knight-dialer` and each compiled baseline in `folder`."""
    bundle = folder / "program.rs"
    bundle.write_bytes(own_solver().content)
    for source in (bundle, *sorted(set(BASELINES.glob("*.rs")) - {BASELINES / "typical.rs"})):
        _run(folder, "rustc", "-O", source)
    _run(PROJECT, "cargo", "build", "--quiet", "--locked", "--release", "--target-dir", folder)


def _run(folder: Path, *command: str | Path) -> None:
    if subprocess.call(command, cwd=folder):
        raise JudgeError(f"{command[0]} failed on {command[-1]}")
