"""Starts a command so that it, and all that it starts, can write only in one folder."""

import enum
import subprocess
import sys
from pathlib import Path

from explain.copies import landlock
from harness.run.system.parallel import in_parallel
from harness.run.system.process import Start

USES_LANDLOCK = sys.platform != "darwin"
SANDBOX_EXEC = "/usr/bin/sandbox-exec"
# The last rule that matches wins. The folder is a parameter, so that its name stays text.
MAC_PROFILE = """(version 1)
(allow default)
(deny file-write* network* signal)
(allow signal (target same-sandbox))
(allow file-write* (subpath (param "FOLDER")))
(allow file-write-data (literal "/dev/null") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
"""


class Gap(enum.Enum):
    """Something that the system may be unable to block."""

    PERMISSIONS = "change a file's permissions or dates"
    TRUNCATION = "cut a file short"
    SIGNALS = "send signals to other programs"
    SOCKETS = "open sockets"
    INTERNET = "use the internet"


def start_confined(
    start: Start, words: list[str], folder: Path, streams: list[int]
) -> subprocess.Popen[bytes]:
    """Starts a command that can write only in `folder`, and to its own `streams`."""
    if not USES_LANDLOCK:
        return start([SANDBOX_EXEC, "-D", f"FOLDER={folder}", "-p", MAC_PROFILE, *words])

    # Landlock binds only the calling thread. A thread that ends after the start therefore leaves
    # the judge free, and no Python code has to run between fork and exec.
    def start_restricted(words: list[str]) -> subprocess.Popen[bytes]:
        landlock.restrict_this_thread(folder, streams)
        return start(words)

    return in_parallel(start_restricted, [words])[0]


def gaps() -> list[Gap]:
    """What this system cannot block, given that confinement works at all."""
    if not USES_LANDLOCK:
        return []
    closed_since = {
        Gap.TRUNCATION: landlock.TRUNCATION_SINCE,
        Gap.INTERNET: landlock.TCP_SINCE,
        Gap.SIGNALS: landlock.SIGNALS_SINCE,
        Gap.SOCKETS: landlock.UDP_SINCE,
    }
    version = landlock.version()
    return [Gap.PERMISSIONS, *(gap for gap, since in closed_since.items() if version < since)]
