"""Runs copies of a Python program in one process, since even a fork takes longer than most copies.

It runs under the user's python3. harness/edits/batch.py describes what it reads and prints.
"""

import contextlib
import importlib
import json
import os
import signal
import sys
import tempfile
import threading
from pathlib import Path

REPORT = os.dup(1)
RECURSION_LIMIT = sys.getrecursionlimit()


def interrupt(_number: int, _frame: object) -> None:
    raise KeyboardInterrupt


def set_timers(seconds: float) -> None:
    """The first timer interrupts a copy. If it goes on or sleeps, the others end the runner."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_VIRTUAL, 2 * seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds and 5 + 10 * seconds)


def run_copy(text: str, driver: str) -> None:
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    with open(1, "w", closefd=False) as sys.stdout:
        if driver:
            Path("copy.py").write_bytes(os.fsencode(text))
        sys.argv = [driver, "copy.py"] if driver else ["copy.py"]
        try:
            exec(
                Path(driver).read_bytes() if driver else os.fsencode(text), {"__name__": "__main__"}
            )
        except SystemExit as ending:
            if ending.code:
                raise
        for thread in threading.enumerate()[1:]:
            thread.join()


def passes(text: str, driver: str, case: list[str]) -> bool:
    expected = Path(case[1]).read_bytes()
    with open(case[0], "rb") as given, tempfile.TemporaryFile() as output:
        os.dup2(given.fileno(), 0)
        os.dup2(output.fileno(), 1)
        signal.signal(signal.SIGPROF, interrupt)
        with contextlib.suppress(BaseException):
            try:
                set_timers(float(case[2]))
                run_copy(text, driver)
            finally:
                set_timers(0)
            return os.pread(output.fileno(), len(expected) + 1, 0) == expected
    return False


def main() -> None:
    given = json.loads(Path("copies.json").read_bytes())
    for module in given["modules"]:  # so that no copy is charged for loading them
        with contextlib.suppress(ImportError):
            importlib.import_module(module)
    cases = [line.split() for line in Path("cases.txt").read_text().splitlines()]
    for number in sys.argv[1:]:
        passed = 0
        while passed < len(cases) and passes(given[number], given["driver"], cases[passed]):
            passed += 1
        if threading.active_count() > 1:  # a thread cannot be stopped
            os._exit(1)
        os.write(REPORT, f"copy {number} passed {passed} done\n".encode())


if __name__ == "__main__":
    main()
