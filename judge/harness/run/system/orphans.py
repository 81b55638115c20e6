"""Ends the processes that a program leaves behind."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Collection

from harness.run.system.process_table import descendants

with contextlib.suppress(ImportError):  # Some builds of Python lack it.
    import ctypes

PR_SET_CHILD_SUBREAPER = 36

# Held while a program starts, and by whoever must see every one that has.
start_lock = threading.RLock()
# The first process of each running job, which also names its process group.
leaders: set[int] = set()


def has_no_child_but(known: Collection[int]) -> bool:
    """Whether the main thread, which adopts, has only these children. False if it cannot tell."""
    with (
        contextlib.suppress(OSError),
        open(f"/proc/self/task/{os.getpid()}/children", "rb", buffering=0) as file,
    ):
        return all(int(child) in known for child in file.read().split())
    return False


def adopt_orphans() -> None:
    """On Linux, makes the judge the parent of any descendant whose own parent has ended.

    That is how a process is found after it has left the program's process group.
    """
    if sys.platform == "linux":
        with contextlib.suppress(NameError, AttributeError, OSError):
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def signal_group(leader: int, number: int = signal.SIGKILL) -> None:
    # macOS answers PermissionError for a group of zombies.
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, number)


def kill_adopted(spared_groups: Collection[int] = ()) -> None:
    """Ends the adopted processes, and then the children that those leave to the judge."""
    if sys.platform != "linux" or has_no_child_but(spared_groups):
        return
    with contextlib.suppress(ChildProcessError, PermissionError):
        # This raises if there are no children, which saves the search.
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        while children := [
            process.pid
            for process in descendants()
            if process.parent == os.getpid() and process.group not in spared_groups
        ]:
            for child in children:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
