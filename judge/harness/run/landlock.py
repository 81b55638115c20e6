"""Linux's Landlock, with which a thread gives up rights for itself and for all that it starts.

The numbers are those of the kernel's include/uapi/linux/landlock.h.
"""

from __future__ import annotations

import contextlib
import errno
import functools
import os
import struct
import sys
import weakref
from collections.abc import Callable, Iterable
from pathlib import Path

with contextlib.suppress(ImportError):  # Some builds of Python lack it.
    import ctypes

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_FOR_VERSION = 1
PATH_BENEATH = 1
PR_SET_NO_NEW_PRIVS = 38
O_PATH = 0o10000000  # This is from fcntl.h. conda's Python 3.12.3 has no name for it.

MAX_OPEN_PATHS = 128

WRITE_FILE, READ_FILE = 1 << 1, 1 << 2
MAKE_AND_REMOVE = sum(1 << bit for bit in range(4, 13))
MOVE = 1 << 13
TRUNCATE = 1 << 14
UNIX_SOCKET = 1 << 16
ON_A_FILE = READ_FILE | WRITE_FILE | TRUNCATE
FIRST_RIGHTS = READ_FILE | WRITE_FILE | MAKE_AND_REMOVE
TCP, UDP = 0b0011, 0b1100
ABSTRACT_SOCKETS_AND_SIGNALS = 0b11

# The first version of Landlock that can block each of these.
TRUNCATION_SINCE, TCP_SINCE, SIGNALS_SINCE, UDP_SINCE = 3, 4, 6, 10
# A kernel refuses a right that it does not know, so each is listed under its first version.
FILE_RIGHTS = {1: FIRST_RIGHTS, 2: MOVE, TRUNCATION_SINCE: TRUNCATE, 9: UNIX_SOCKET}
NETWORK_RIGHTS = {TCP_SINCE: TCP, UDP_SINCE: UDP}
SCOPES = {SIGNALS_SINCE: ABSTRACT_SOCKETS_AND_SIGNALS}


@functools.cache
def version() -> int:
    """Landlock's version. Raises OSError if this system has none."""
    reported = _call("syscall", CREATE_RULESET, 0, 0, ASK_FOR_VERSION)
    if reported >= SIGNALS_SINCE and _refuses_scopes():  # RHEL 9.7 does.
        return SIGNALS_SINCE - 1
    return reported


def _refuses_scopes() -> bool:
    blocked = struct.pack("=QQQ", 0, 0, ABSTRACT_SOCKETS_AND_SIGNALS)
    try:
        os.close(_call("syscall", CREATE_RULESET, blocked, len(blocked), 0))
    except OSError as error:
        return error.errno == errno.EINVAL
    return False


class OpenPath:
    """A path that stays open for as long as something refers to it."""

    def __init__(self, path: Path) -> None:
        self.descriptor = os.open(path, O_PATH | os.O_NOFOLLOW)
        weakref.finalize(self, os.close, self.descriptor)


# Every run may read the same few dozen paths, so they are opened only once.
kept_open = functools.lru_cache(MAX_OPEN_PATHS)(OpenPath)


def restrict_this_thread(
    readable: Iterable[Path], writable: Iterable[Path], open_files: Iterable[int]
) -> None:
    """Lets this thread use only what lies at or below these paths, these files and /dev/null."""
    file_rights = _known(FILE_RIGHTS)
    blocked = struct.pack("=QQQ", file_rights, _known(NETWORK_RIGHTS), _known(SCOPES))
    ruleset = _call("syscall", CREATE_RULESET, blocked, len(blocked), 0)
    try:
        for path in readable:
            _allow_path(ruleset, kept_open, path, READ_FILE)
        for path in (*writable, Path(os.devnull)):
            rights = file_rights if path.is_dir() else file_rights & ON_A_FILE
            _allow_path(ruleset, OpenPath, path, rights)
        for file in open_files:
            _allow(ruleset, file, file_rights & ON_A_FILE)
        _call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        _call("syscall", RESTRICT_SELF, ruleset, 0)
    finally:
        os.close(ruleset)


def _allow_path(ruleset: int, opener: Callable[[Path], OpenPath], path: Path, rights: int) -> None:
    with contextlib.suppress(OSError):  # A path that is gone or out of reach stays refused.
        opened = opener(path)
        _allow(ruleset, opened.descriptor, rights)


def _known(rights: dict[int, int]) -> int:
    newest = version()
    return sum(bits for since, bits in rights.items() if since <= newest)


def _allow(ruleset: int, descriptor: int, rights: int) -> None:
    _call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)


def _call(name: str, *arguments: int | bytes) -> int:
    words = [ctypes.c_long(x) if isinstance(x, int) else x for x in arguments]
    result = getattr(_c_library(), name)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return int(result)


@functools.cache
def _c_library() -> ctypes.CDLL:
    if "ctypes" not in sys.modules:
        raise OSError(errno.ENOSYS, "this Python has no ctypes module")
    # None of these calls blocks. PyDLL keeps the GIL, which saves a change of threads for each.
    return ctypes.PyDLL(None, use_errno=True)
