"""A process that outlives the judge, to end its programs if SIGKILL leaves it no time for that."""

from __future__ import annotations

import contextlib
import os
import subprocess
from collections.abc import Iterable
from typing import BinaryIO

from harness.run.system.scratch import capture_file

# The end of its input is the judge's end. It then reads a line of process groups from the file that
# is its standard output. A file does not wake it for each run, as a pipe would.
SCRIPT = """exec 3<&0
(
    read -r nothing <&3
    read -r groups <&1
    for group in $groups; do kill -s KILL -- "-$group"; done
) &
"""
_lists: list[BinaryIO] = []


def start() -> None:
    """Starts it as an orphan, so the judge must not have begun to adopt those."""
    reader, _writer = os.pipe()  # The writer stays open for as long as the judge lives.
    groups = capture_file()
    subprocess.run(
        ["/bin/sh", "-c", SCRIPT],
        stdin=reader,
        stdout=groups,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={},
        start_new_session=True,
    )
    os.close(reader)
    _lists.append(groups)


def watch_over(groups: Iterable[int]) -> None:
    """Names the process groups that are running now."""
    for file in _lists:
        with contextlib.suppress(OSError):  # A full disk is reported where a run needs it.
            os.pwrite(file.fileno(), " ".join(map(str, groups)).encode() + b"\n", 0)
