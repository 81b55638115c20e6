"""One line on the terminal that says what a long wait is for."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
from collections.abc import Iterator

from harness.run import pause
from harness.text import printable, shortened

QUIET_SECONDS = 1
CLEAR_LINE = "\r\x1b[K"
WIDTH = 70


@contextlib.contextmanager
def waiting_for(what: str) -> Iterator[None]:
    """Nothing may be printed within it."""
    if not (sys.stderr and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        yield
        return
    ended = threading.Event()
    ticker = threading.Thread(target=_tick, args=(shortened(printable(what), WIDTH), ended))
    ticker.start()
    try:
        yield
    finally:
        ended.set()
        ticker.join()


def _tick(what: str, ended: threading.Event) -> None:
    started, is_shown = pause.now(), False
    with contextlib.suppress(OSError):  # a lost terminal is no reason to stop
        while not ended.wait(QUIET_SECONDS):
            is_shown = True
            print(
                f"{CLEAR_LINE}{what}: {pause.now() - started:.0f} s",
                end="",
                file=sys.stderr,
                flush=True,
            )
        if is_shown:
            print(CLEAR_LINE, end="", file=sys.stderr, flush=True)
