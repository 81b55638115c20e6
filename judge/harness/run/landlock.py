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
from collections.abc import Iterable
from pathlib import Path

with contextlib.suppress(ImportError):  # Some builds of Python lack it.
    import ctypes

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_FOR_VERSION = 1
PATH_BENEATH = 1
PR_SET_NO_NEW_PRIVS = 38

WRITE_FILE = 1 << 1
MAKE_AND_REMOVE = sum(1 << bit for bit in range(4, 13))
MOVE = 1 << 13
TRUNCATE = 1 << 14
UNIX_SOCKET = 1 << 16
TCP, UDP = 0b0011, 0b1100
ABSTRACT_SOCKETS_AND_SIGNALS = 0b11

# The first version of Landlock that can block each of these.
TRUNCATION_SINCE, TCP_SINCE, SIGNALS_SINCE, UDP_SINCE = 3, 4, 6, 10
# A kernel refuses a right that it does not know, so each is listed under its first version.
FILE_RIGHTS = {1: WRITE_FILE | MAKE_AND_REMOVE, 2: MOVE, TRUNCATION_SINCE: TRUNCATE, 9: UNIX_SOCKET}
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


def restrict_this_thread(folders: Iterable[Path], open_files: Iterable[int]) -> None:
    """Lets this thread write only below these folders, to these files and to /dev/null."""
    file_rights = _known(FILE_RIGHTS)
    blocked = struct.pack("=QQQ", file_rights, _known(NETWORK_RIGHTS), _known(SCOPES))
    with contextlib.ExitStack() as stack:

        def closed_later(descriptor: int) -> int:
            stack.callback(os.close, descriptor)
            return descriptor

        ruleset = closed_later(_call("syscall", CREATE_RULESET, blocked, len(blocked), 0))
        for folder in folders:
            _allow(ruleset, closed_later(os.open(folder, os.O_RDONLY)), file_rights)
        for file in (closed_later(os.open(os.devnull, os.O_RDONLY)), *open_files):
            _allow(ruleset, file, file_rights & (WRITE_FILE | TRUNCATE))
        _call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        _call("syscall", RESTRICT_SELF, ruleset, 0)


def _known(rights: dict[int, int]) -> int:
    newest = version()
    return sum(bits for since, bits in rights.items() if since <= newest)


def _allow(ruleset: int, descriptor: int, rights: int) -> None:
    _call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)


def _call(name: str, *arguments: int | bytes) -> int:
    function = getattr(_c_library(), name)
    result = function(*(ctypes.c_long(x) if isinstance(x, int) else x for x in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return int(result)


@functools.cache
def _c_library() -> ctypes.CDLL:
    if "ctypes" not in sys.modules:
        raise OSError(errno.ENOSYS, "this Python has no ctypes module")
    return ctypes.CDLL(None, use_errno=True)
