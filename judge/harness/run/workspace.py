"""The folder in which a program runs, as it was after the build."""

import contextlib
import itertools
import os
import shutil
import stat
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from harness.model.case import read_start
from harness.run.system.scratch import remove_folder

MAX_FILES_KEPT = 4
KEPT_FILE_BYTES = 256 << 10

Listing = dict[str, tuple[int, int, int]]

_numbers: dict[Path, Iterator[int]] = defaultdict(itertools.count)


class Workspace:
    """The program sees only copies, so it can spoil neither a case nor its next run.

    Copying a build costs more than many a run, so a folder that is found unchanged is kept.
    """

    def __init__(self, built: Path) -> None:
        # A run's HOME and TMPDIR is named by a number, which leaves room for a socket's name.
        scratch = built.parent.parent
        self.built, self.home = built, scratch / f"{next(_numbers[scratch]):x}"
        self.folder = self.home / "run"
        self._is_fresh = False
        self._listing: Listing = {}

    def prepare(self, case_input: Path, files: Mapping[str, bytes]) -> Path:
        """Makes the folder fresh, and gives a copy of the input."""
        if not self._is_fresh or files:
            remove_folder(self.home)
            shutil.copytree(self.built, self.folder, copy_function=_link_or_copy)
            for name, content in files.items():
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).write_bytes(content)
            for path in (*self.folder.iterdir(), self.folder):
                os.utime(path, ns=(0, 0), follow_symlinks=False)  # Any write then shows.
            self._listing = _listing(self.folder)
        self._is_fresh = not files
        copy = self.home.with_suffix(".in")
        copy.unlink(missing_ok=True)
        shutil.copyfile(case_input, copy)
        os.utime(copy, ns=(0, 0))  # Any read then shows, on most file systems.
        return copy

    def written(self) -> tuple[tuple[str, bytes], ...]:
        """The name and the start of the files that the run made or changed."""
        listing = _listing(self.folder)
        if listing != self._listing or os.listdir(self.home) != ["run"]:
            self._is_fresh = False
        files = []
        for name, about in sorted(listing.items()):
            if about != self._listing.get(name) and stat.S_ISREG(about[0]):
                with contextlib.suppress(OSError):
                    files.append((name, read_start(self.folder / name, KEPT_FILE_BYTES)))
            if len(files) == MAX_FILES_KEPT:
                break
        return tuple(files)


def _link_or_copy(built: str, copy: str) -> None:
    """Copies a file, or links an executable one, since macOS is slow to start a new one."""
    if os.stat(built).st_mode & stat.S_IXUSR:
        os.symlink(built, copy)
    else:
        shutil.copy(built, copy)


def _listing(folder: Path) -> Listing:
    try:
        stats = {name: os.lstat(f"{folder}/{name}") for name in (".", *os.listdir(folder))}
    except OSError:  # The program removed or locked its folder.
        return {}
    return {name: (each.st_mode, each.st_size, each.st_mtime_ns) for name, each in stats.items()}
