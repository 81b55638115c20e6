"""What the scripts share: their arguments, their errors and how they end."""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from harness.text import printable

PROJECT = Path(__file__).resolve().parents[3]
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
LONGEST_TIMEOUT = 86_400


class JudgeError(Exception):
    """A script cannot do its job. This is never a verdict."""


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise JudgeError(f"{message}; see --help")

    def read_command_line(self) -> argparse.Namespace:
        """A file whose name begins with a dash is an operand, not an unknown flag."""
        words = sys.argv[1:]
        dashed = {word for word in words if word[:1] == "-" and Path(word).suffix}
        return self.parse_intermixed_args(
            [f"./{word}" if word in dashed and os.path.isfile(word) else word for word in words]
        )


def seconds(text: str) -> float:
    try:
        if 0 < float(text) <= LONGEST_TIMEOUT:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"`{text}` is not a time from 0 to {LONGEST_TIMEOUT} seconds")


def run_script(main: Callable[[], int]) -> NoReturn:
    """Exit with main's code, with 2 and one line if it cannot work, or with 128 + a signal."""
    for number in STOP_SIGNALS:
        signal.signal(number, _stop)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        code = main()
        sys.stdout.flush()
    except BrokenPipeError:
        code = 128 + signal.SIGPIPE
    except (JudgeError, OSError) as error:
        code = 2
        print(f"{Path(sys.argv[0]).name}: {printable(describe(error))}", file=sys.stderr)
    # Python's own exit would retry a failed write with a traceback, and takes 10 ms.
    os._exit(code)


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


def _stop(number: int, _frame: object) -> NoReturn:
    # A second Ctrl-C must not cut the cleaning up short.
    for other in STOP_SIGNALS:
        signal.signal(other, signal.SIG_IGN)
    sys.exit(128 + number)
