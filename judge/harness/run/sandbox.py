"""Starts a command as dredd's container would: without the user's files.

The command, and all that it starts, can write only in its own folder and in shared memory.
"""

from __future__ import annotations

import contextlib
import functools
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from harness.errors import describe
from harness.paths import PROJECT, user_path
from harness.run import landlock
from harness.run.system import scratch
from harness.run.system.parallel import in_parallel
from harness.run.system.process import Command, Job, Start
from harness.run.system.watch import Limits
from harness.text import decode, one_line

USES_LANDLOCK = sys.platform != "darwin"
ROOT, SHARED_MEMORY = Path("/"), Path("/dev/shm")
# dredd has these folders too, but none of the user's files in them. WSL has Windows's in /mnt.
ON_DREDD_TOO = ("/home", "/mnt", "/tmp", "/var/tmp")
SCRIPTS = (PROJECT / "judge" / "harness", PROJECT / "judge" / "explain")  # Some run a program.
SANDBOX_EXEC = "/usr/bin/sandbox-exec"
# The last rule that matches wins. The sanitizers find a line through a terminal of their own.
MAC_START = """(version 1)
(allow default)
(deny file-write* network* signal)
(allow signal (target same-sandbox))
(allow file-write-data (literal "/dev/null") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
(allow file-write* (literal "/dev/ptmx"))
(allow file-write* (require-all (regex #"^/dev/ttys") (extension "com.apple.sandbox.pty")))
(allow file-write* (subpath (param "OWN")))
(allow network* (local unix-socket (subpath (param "OWN"))))
(allow network* (remote unix-socket (subpath (param "OWN"))))
"""
MAC_READING = '({} file-read-data (require-all (vnode-type REGULAR-FILE) (subpath (param "{}"))))\n'
MAC_END = '(allow file-read-data (regex #"/xcrun_db$"))'  # Without it, Apple's tools are slow.
PROOF = "echo > inside; echo > ../../outside; read line < ../../secret && echo > seen"
PROOF_LIMITS = Limits(seconds=30, memory_bytes=1 << 30)
# These are the runtimes' words for a file that the system has refused.
REFUSED = (
    r"\[Errno (1|13)\]|AccessDeniedException|\bE(ACCES|PERM)\b|kind: PermissionDenied"
    r"|[:(] ?([Pp]ermission denied|Operation not permitted)($|\)| \[)|^Permission denied @"
)


class Sandbox(NamedTuple):
    """The nearest listed folder above a file decides. One that is in both lists is hidden."""

    hidden: frozenset[Path]
    shown: tuple[Path, ...] = SCRIPTS

    def showing(self, paths: Iterable[Path | str]) -> Sandbox:
        return self._replace(shown=(*self.shown, *map(_real, paths)))

    def hides(self, path: str) -> bool:
        if re.match("/(?:dev/(?:std|fd/)|proc/)", path):  # These lead to a run's own files.
            return False
        real = _real(path)
        known = (x for x in (real, *real.parents) if x in self.hidden or x in self.shown)
        return next(known, ROOT) in self.hidden

    @contextlib.contextmanager
    def pinned(self, own_folder: Path) -> Iterator[None]:
        """Keeps the allowed paths open during a run.

        WSL's /mnt/c makes a new inode at each look-up of a closed path, and a rule is on an inode.
        """
        opened = []
        if USES_LANDLOCK:
            opened.append(landlock.OpenPath(own_folder))
            for path in self.shown:
                with contextlib.suppress(OSError):
                    opened.append(landlock.kept_open(path))
        yield
        opened.clear()

    def start(
        self, start: Start, words: list[str], own_folder: Path, streams: list[int]
    ) -> subprocess.Popen[bytes]:
        if not USES_LANDLOCK:
            return start([*self._sandbox_exec(own_folder), *words])
        readable = _all_but(self.hidden, (ROOT, *self.shown))
        writable = [own_folder, *_all_but(self.hidden, (SHARED_MEMORY,))]

        # Landlock binds only the calling thread. A thread that ends after the start therefore
        # leaves the judge free, and no Python code has to run between fork and exec.
        def start_restricted(words: list[str]) -> subprocess.Popen[bytes]:
            landlock.restrict_this_thread(readable, writable, streams)
            return start(words)

        return in_parallel(start_restricted, [words])[0]

    def _sandbox_exec(self, own_folder: Path) -> list[str]:
        """The start of the command. Each path is a parameter, so that its name stays text."""
        words, profile = [SANDBOX_EXEC, "-D", f"OWN={own_folder}"], MAC_START
        rules = dict.fromkeys((*self.shown, own_folder), "allow")
        rules.update(dict.fromkeys(self.hidden, "deny"))
        for number, path in enumerate(sorted(rules)):  # A folder comes before those within it.
            words += ["-D", f"PATH{number}={path}"]
            profile += MAC_READING.format(rules[path], f"PATH{number}")
        return [*words, "-p", profile + MAC_END]


def hiding(paths: Iterable[Path]) -> Sandbox:
    """It hides the folders and git repositories of these paths, the homes and temporary folders."""
    folders = set()
    for path in paths:
        is_its_own_folder = os.path.isdir(path) or path.absolute().parent == ROOT
        folders.add(_real(path if is_its_own_folder else path.parent))
        if os.path.islink(path) and not os.path.isdir(path):
            folders.add(_real(path).parent)
    above = {parent for folder in folders for parent in folder.parents}
    folders |= {folder for folder in above if os.path.lexists(folder / ".git")}
    home = _real(user_path("~/"))
    if not _real("/bin/sh").is_relative_to(home.parent):  # Root's home lies right under `/`.
        folders.add(home.parent)
    folders |= {home, PROJECT, *map(_real, (tempfile.gettempdir(), "/Users", *ON_DREDD_TOO))}
    return Sandbox(frozenset(folders - {ROOT}))


def blocks_truncation() -> bool:
    return not USES_LANDLOCK or landlock.version() >= landlock.TRUNCATION_SINCE


@functools.cache
def self_test(scratch_folder: Path) -> str:
    """Tries a forbidden read and write, and says why the sandbox does not work, if it does not."""
    root = Path(tempfile.mkdtemp(dir=scratch_folder))
    folder = root / "home" / "run"
    folder.mkdir(parents=True)
    (root / "secret").write_text("\n")
    command = Command(["/bin/sh", "-c", PROOF], folder, {}, hiding([root]).start)
    with open(os.devnull, "rb") as nothing, scratch.capture_file() as output:
        try:
            run = Job(command, nothing, output, PROOF_LIMITS).wait()
        except OSError as error:
            mechanism = "Landlock" if USES_LANDLOCK else "sandbox-exec"
            return f"{mechanism} is not available: {describe(error)}"
    if (root / "outside").exists() or (folder / "seen").exists():
        return "a file outside the program's folder was not refused"
    if not (folder / "inside").exists():
        return f"a write inside the program's folder failed: {one_line(decode(run.errors))}"
    return ""


@functools.lru_cache(32)
def _all_but(hidden: frozenset[Path], tops: tuple[Path, ...]) -> list[Path]:
    """What lies at or below the tops, and is not hidden.

    Landlock can only allow. So in a folder above a hidden one, each other entry is allowed.
    """
    above = {parent for folder in hidden for parent in folder.parents}
    paths = list(dict.fromkeys(tops))
    for path in paths:
        if path in above and path not in hidden and os.access(path, os.R_OK):
            paths += (entry for entry in path.iterdir() if not os.path.islink(entry))
    allowed = {path for path in paths if path not in hidden and path not in above}
    return [path for path in paths if path in allowed and allowed.isdisjoint(path.parents)]


def _real(path: Path | str) -> Path:
    return Path(os.path.realpath(path))
