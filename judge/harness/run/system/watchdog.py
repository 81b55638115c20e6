"""A process that outlives the judge, to end its programs if SIGKILL leaves it no time for that."""

from __future__ import annotations

import contextlib
import os
import subprocess
from collections.abc import Iterable

# It reads a line of process groups whenever they change. The end of its input is the judge's end.
SCRIPT = """exec 3<&0
(
    while read -r line; do groups=$line; done <&3
    for group in $groups; do kill -s KILL -- "-$group"; done
) &
"""
_pipes: list[int] = []


def start() -> None:
    """Starts it as an orphan, so the judge must not have begun to adopt those."""
    reader, writer = os.pipe()
    subprocess.run(
        ["/bin/sh", "-c", SCRIPT],
        stdin=reader,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={},
        start_new_session=True,
    )
    os.close(reader)
    _pipes.append(writer)


def watch_over(groups: Iterable[int]) -> None:
    """Names the process groups that are running now."""
    for pipe in _pipes:
        with contextlib.suppress(BrokenPipeError):  # A run that is not sandboxed can kill it.
            os.write(pipe, " ".join(map(str, groups)).encode() + b"\n")
