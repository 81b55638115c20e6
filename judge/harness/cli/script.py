"""How a command prints, and how it ends."""

import contextlib
import io
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from harness.errors import JudgeError, describe
from harness.model.results import NO_VERDICT, SUCCESS
from harness.report.style import wrapped
from harness.run.system import stopping
from harness.text import printable

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
NO_VERDICT_CODE = 2


def exit_code(result: str) -> int:
    return {SUCCESS.result: 0, NO_VERDICT.result: NO_VERDICT_CODE}.get(result, 1)


def run_script(main: Callable[[], int], name: str = "") -> NoReturn:
    """Exits with main's code, with 2 and a message if it cannot work, or with 128 + a signal."""
    try:
        for number in STOP_SIGNALS:
            handle(number, _stop)
        signal.signal(stopping.WAKE_SIGNAL, lambda *_: None)
        _prepare_streams()
        code = main()
    except BrokenPipeError:
        code = 128 + signal.SIGPIPE
    except (JudgeError, OSError) as error:
        code = NO_VERDICT_CODE
        complain(describe(error), name)
    # Python's own exit would try a failed write again, and print a traceback.
    os._exit(code)


def handle(number: int, handler: Callable[[int, object], None]) -> None:
    """Sets a signal's handler, unless the signal is ignored, as under nohup."""
    if signal.getsignal(number) != signal.SIG_IGN:
        signal.signal(number, handler)


def say(text: str, end: str = "\n") -> None:
    try:
        print(text, end=end, flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise JudgeError(f"cannot write to standard output: {error.strerror}") from None


def warn(text: str) -> None:
    with contextlib.suppress(OSError, AttributeError):  # There is nowhere else to say it.
        sys.stderr.write(f"{printable(text)}\n")
        sys.stderr.flush()


def complain(text: str, name: str = "") -> None:
    for line in wrapped(f"{name or Path(sys.argv[0]).name}: {text}", "").split("\n"):
        warn(line)


def _prepare_streams() -> None:
    if not sys.stdout:
        raise JudgeError("standard output is closed")
    # Otherwise the next file opened would take a closed stream's number.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(descriptor)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _stop(number: int, _frame: object) -> None:
    # A second Ctrl-C must not cut the cleaning up short.
    for other in STOP_SIGNALS:
        signal.signal(other, signal.SIG_IGN)
    stopping.request(number)
