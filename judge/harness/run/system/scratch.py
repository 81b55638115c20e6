"""The judge's temporary folder. A full disk there must never be blamed on the program."""

import contextlib
import errno
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from harness.errors import JudgeError
from harness.run.system import stopping

PROBE_BYTES = 64 << 10
ROOM_FOR_A_BUILD = 64 << 20
ADVICE = "set TMPDIR to another folder with a short path"
# A Unix socket's path holds 103 bytes. The judge adds 15 to TMPDIR, and `multiprocessing` 32.
MAX_TMPDIR = 56


@contextlib.contextmanager
def scratch_folder(before_removal: Callable[[], None]) -> Iterator[Path]:
    folder = None
    if len(os.fsencode(os.path.realpath(tempfile.gettempdir()))) > MAX_TMPDIR:
        tempfile.tempdir = "/tmp"

    def clean_up() -> None:
        before_removal()
        if folder:
            remove_folder(folder)

    try:
        try:
            with stopping.postponed():
                folder = Path(tempfile.mkdtemp(prefix="kj-")).resolve()
            yield folder
        finally:
            clean_up()
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise full() from None
        raise
    finally:
        # A signal may have cut the first try short. The judge ignores any later signal.
        if stopping.is_requested():
            clean_up()


def remove_folder(folder: Path) -> None:
    """Removes a folder, even if a program has locked those that it could reach."""
    shutil.rmtree(folder, ignore_errors=True)  # This is enough unless one is locked.
    if not folder.exists():
        return
    folder.chmod(0o700)
    for parent, names, _ in os.walk(folder):
        for inner in (Path(parent, name) for name in names):
            if not inner.is_symlink():
                inner.chmod(0o700)
    shutil.rmtree(folder)


def full() -> JudgeError:
    return JudgeError(f"the temporary folder {tempfile.gettempdir()} is full: free it, or {ADVICE}")


def require_room() -> None:
    """Raises if there is no room. It writes, since a quota does not show in the free space."""
    with tempfile.TemporaryFile() as probe:
        probe.write(bytes(PROBE_BYTES))


def is_cramped() -> bool:
    return shutil.disk_usage(tempfile.gettempdir()).free < ROOM_FOR_A_BUILD


def require_executable() -> None:
    folder = tempfile.gettempdir()
    with tempfile.NamedTemporaryFile() as probe:
        os.chmod(probe.name, 0o700)
        if not os.access(probe.name, os.X_OK):
            raise JudgeError(f"programs cannot run in the temporary folder {folder}: {ADVICE}")


def capture_file() -> BinaryIO:
    """A file without a name. A program can seek in it, as in dredd's."""
    with stopping.postponed():
        return tempfile.TemporaryFile(buffering=0)


def new_file(folder: Path) -> Path:
    descriptor, path = tempfile.mkstemp(dir=folder)
    os.close(descriptor)
    return Path(path)


def size_of(file: BinaryIO) -> int:
    return os.fstat(file.fileno()).st_size


def read_at(file: BinaryIO, offset: int, size: int) -> bytes:
    return os.pread(file.fileno(), max(0, min(size, size_of(file) - offset)), offset)


def tail_of(file: BinaryIO, size: int) -> bytes:
    return read_at(file, max(0, size_of(file) - size), size)
