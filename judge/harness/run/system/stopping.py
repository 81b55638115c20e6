"""Ends the judge on a signal such as Ctrl-C, at a moment when that is safe.

Python raises a handler's exception wherever the main thread happens to be. If that is between
starting a thread and waiting for it, the thread goes on writing while its folder is removed.
"""

import contextlib
import signal
import threading
from collections.abc import Iterator

WAKE_SIGNAL = signal.SIGURG  # Without a handler it is ignored.


class _State:
    signal_number = 0
    postponements = 0


def request(signal_number: int) -> None:
    """Ends the judge, now or when that is safe. A signal's handler calls this once at most."""
    _State.signal_number = signal_number
    if not _State.postponements:
        exit_if_requested()


def wake_main_thread() -> None:
    """Interrupts its wait, so that it handles a signal that came just before, or to another thread.

    Python would otherwise leave that signal until the wait ends.
    """
    if main := threading.main_thread().ident:
        signal.pthread_kill(main, WAKE_SIGNAL)


def is_requested() -> bool:
    return bool(_State.signal_number)


def exit_if_requested() -> None:
    if _State.signal_number:
        raise SystemExit(128 + _State.signal_number)


@contextlib.contextmanager
def postponed() -> Iterator[None]:
    """Makes an exit wait for this block. A signal still ends every running program at once."""
    if threading.get_ident() != threading.main_thread().ident:
        yield
        return
    _State.postponements += 1
    try:
        yield
    finally:
        _State.postponements -= 1
        if not _State.postponements:
            exit_if_requested()
