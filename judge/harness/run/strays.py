"""Ends the processes that a program leaves behind."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """On Linux, become the parent of any descendant whose own parent has ended.

    That is how a process is found after it has left the program's process group.
    """
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, AttributeError, OSError):
            import ctypes  # some builds of Python lack it

            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def kill_group(leader: int) -> None:
    # macOS answers PermissionError for a group of zombies.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def kill_adopted() -> None:
    """Killing one hands its children to us, so this repeats until none is left."""
    with contextlib.suppress(ChildProcessError, PermissionError):
        os.waitpid(-1, os.WNOHANG)  # raises if there are no children, which saves the search
        while children := _children_in_other_sessions():
            for child in children:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _children_in_other_sessions() -> list[int]:
    """Programs start in a new session, so a child in ours is not theirs."""
    children = []
    for process in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError, ValueError):
            _state, parent, _group, session = _fields_after_name(process)[:4]
            if int(parent) == os.getpid() and int(session) != os.getsid(0):
                children.append(int(process.name))
    return children


def _fields_after_name(process: Path) -> list[bytes]:
    return (process / "stat").read_bytes().rpartition(b")")[2].split()
