"""Removes what a run has left in /dev/shm, which dredd's container would take with it.

Every program on the machine shares that folder, and no file there tells who made it. So a file is
removed only if it is new, is named as this program names its own, and is mapped by no process.
"""

import contextlib
import os
import re
import threading
from collections.abc import Iterator
from pathlib import Path

from harness.languages.languages import code_of, strings_in
from harness.model.source import Source

FOLDER = Path("/dev/shm")
NAME_IN_A_STRING = r"(?:/dev/shm/|^/?)([\w.-]{2,})"
USES_IT = r"/dev/shm|shm_open|sem_open|multiprocessing|concurrent\.futures"
PYTHONS_PREFIXES = ("psm_", "mp-")


class SharedMemory:
    def __init__(self, source: Source) -> None:
        self._prefixes: tuple[str, ...] = ()
        if FOLDER.is_dir() and re.search(USES_IT, code_of(source)):
            named = [x for text in strings_in(source) for x in re.findall(NAME_IN_A_STRING, text)]
            self._prefixes = (*PYTHONS_PREFIXES, *named)
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def borrowed(self) -> Iterator[None]:
        """Surrounds a run. Runs that use the folder take turns, since their names could clash."""
        if not self._prefixes:
            yield
            return
        with self._lock:
            before = self._names()
            try:
                yield
            finally:
                for name in self._names() - before:
                    _remove_if_unused(FOLDER / name)

    def _names(self) -> set[str]:
        names = os.listdir(FOLDER)
        return {name for name in names if name.removeprefix("sem.").startswith(self._prefixes)}


def _remove_if_unused(path: Path) -> None:
    for maps in Path("/proc").glob("[0-9]*/maps"):
        with contextlib.suppress(OSError):
            if os.fsencode(f"{path}\n") in maps.read_bytes():
                return
    with contextlib.suppress(OSError):  # It is a folder, or it has just gone.
        if path.lstat().st_uid == os.getuid():
            path.unlink()
