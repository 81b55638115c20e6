"""One line on the terminal that says what a long wait is for."""

from __future__ import annotations

import contextlib
import os
import sys
import threading
from collections.abc import Callable, Iterator

from harness.run.system import pause
from harness.text import printable, shortened

QUIET_SECONDS = 1
CLEAR_LINE = "\r\x1b[K"
WIDTH = 70


@contextlib.contextmanager
def waiting_for(what: str) -> Iterator[Callable[[str], None]]:
    """Yields a function that changes the text shown. Print nothing inside the `with`."""
    said = [what]
    if not (sys.stderr and sys.stderr.isatty()) or os.environ.get("TERM") == "dumb":
        yield said.append
        return
    ended = threading.Event()
    ticker = threading.Thread(target=_tick, args=(said, ended))
    ticker.start()
    try:
        yield said.append
    finally:
        ended.set()
        ticker.join()


def _tick(said: list[str], ended: threading.Event) -> None:
    started, is_shown = pause.now(), False
    with contextlib.suppress(OSError):  # A lost terminal is no reason to stop.
        while not ended.wait(QUIET_SECONDS):
            is_shown, what = True, shortened(printable(said[-1]), WIDTH)
            print(
                f"{CLEAR_LINE}{what}: {pause.now() - started:.0f} s",
                end="",
                file=sys.stderr,
                flush=True,
            )
        if is_shown:
            print(CLEAR_LINE, end="", file=sys.stderr, flush=True)
