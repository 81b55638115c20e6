"""Starts a command so that it, and all that it starts, can write only in a few folders."""

from __future__ import annotations

import functools
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from harness.errors import describe
from harness.run import landlock
from harness.run.system import scratch
from harness.run.system.parallel import in_parallel
from harness.run.system.process import Command, Job, Start
from harness.run.system.watch import Limits
from harness.text import decode, one_line

USES_LANDLOCK = sys.platform != "darwin"
TEMPORARY_FOLDERS = ("/tmp", "/var/tmp", "/dev/shm")
MAC_TEMPORARY_FOLDERS = "/private/var/folders"  # Each user's own lies below this.
SANDBOX_EXEC = "/usr/bin/sandbox-exec"
# The last rule that matches wins.
MAC_PROFILE = """(version 1)
(allow default)
(deny file-write* network* signal)
(allow signal (target same-sandbox))
(allow file-write-data (literal "/dev/null") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
"""
PROOF = "echo > inside; echo > ../../outside"
PROOF_LIMITS = Limits(seconds=30, memory_bytes=1 << 30)
# These are the runtimes' words for a file that the system has refused.
REFUSED = (
    r"\[Errno (1|13)\]|AccessDeniedException|\bE(ACCES|PERM)\b|kind: PermissionDenied"
    r"|[:(] ?([Pp]ermission denied|Operation not permitted)($|\)| \[)|^Permission denied @"
)


class Confinement(NamedTuple):
    """The system's temporary folders: those that a run may write in, and those that it may not."""

    open_folders: tuple[Path, ...] = ()
    closed_folders: tuple[Path, ...] = ()

    def start(
        self, start: Start, words: list[str], own_folder: Path, streams: list[int]
    ) -> subprocess.Popen[bytes]:
        folders = [own_folder, *self.open_folders]
        if not USES_LANDLOCK:
            return start([*_sandbox_exec(folders), *words])

        # Landlock binds only the calling thread. A thread that ends after the start therefore
        # leaves the judge free, and no Python code has to run between fork and exec.
        def start_restricted(words: list[str]) -> subprocess.Popen[bytes]:
            landlock.restrict_this_thread(folders, streams)
            return start(words)

        return in_parallel(start_restricted, [words])[0]


ONLY_ITS_OWN_FOLDER = Confinement()


def protecting(paths: Iterable[Path]) -> Confinement:
    """Opens the temporary folders that hold none of the paths. Landlock cannot close a part."""
    folders = [Path(name).resolve() for name in TEMPORARY_FOLDERS if os.path.isdir(name)]
    users_own = Path(tempfile.gettempdir()).resolve()
    if users_own.is_relative_to(MAC_TEMPORARY_FOLDERS):
        folders.append(users_own)
    real_paths = [os.path.realpath(path) + os.sep for path in paths]
    closed = [x for x in folders if any(path.startswith(f"{x}{os.sep}") for path in real_paths)]
    return Confinement(tuple(x for x in folders if x not in closed), tuple(closed))


def blocks_truncation() -> bool:
    return not USES_LANDLOCK or landlock.version() >= landlock.TRUNCATION_SINCE


@functools.cache
def trouble(scratch_folder: Path) -> str:
    """Why confinement does not work here. It is empty if a test shows that it does."""
    root = Path(tempfile.mkdtemp(dir=scratch_folder))
    folder = root / "home" / "run"
    folder.mkdir(parents=True)
    command = Command(["/bin/sh", "-c", PROOF], folder, {}, ONLY_ITS_OWN_FOLDER.start)
    with open(os.devnull, "rb") as nothing, scratch.capture_file() as output:
        try:
            run = Job(command, nothing, output, PROOF_LIMITS).wait()
        except OSError as error:
            mechanism = "Landlock" if USES_LANDLOCK else "sandbox-exec"
            return f"{mechanism} is not available: {describe(error)}"
    if (root / "outside").exists():
        return "a write outside the program's folder was not refused"
    if not (folder / "inside").exists():
        return f"a write inside the program's folder failed: {one_line(decode(run.errors))}"
    return ""


def _sandbox_exec(folders: list[Path]) -> list[str]:
    """The start of the command. Each folder is a parameter, so that its name stays text."""
    words, profile = [SANDBOX_EXEC], MAC_PROFILE
    for number, folder in enumerate(folders):
        words += ["-D", f"FOLDER{number}={folder}"]
        profile += f'(allow file-write* (subpath (param "FOLDER{number}")))\n'
    return [*words, "-p", profile]
