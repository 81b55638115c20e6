"""Runs copies of a Python program, each in a fork, so that Python starts only once.

It runs under the user's python3. harness/edits/batch.py describes what it reads and prints.
"""

import contextlib
import importlib
import json
import os
import resource
import runpy
import signal
import sys
import tempfile
import threading
from pathlib import Path


def run_copy(text: str, driver: str, output: int, case: list[str]) -> None:
    os.dup2(os.open(case[0], os.O_RDONLY), 0)
    os.dup2(output, 1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    sys.argv = [driver, "copy.py"] if driver else ["copy.py"]
    Path("copy.py").write_bytes(text.encode("utf-8", "surrogateescape"))
    resource.setrlimit(resource.RLIMIT_FSIZE, (os.path.getsize(case[1]) + 1,) * 2)
    signal.setitimer(signal.ITIMER_PROF, float(case[2]))
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as ending:
        if ending.code:
            raise
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    for stream in (sys.stdout, sys.__stdout__):
        if stream and not stream.closed:
            stream.flush()


def passes(text: str, driver: str, case: list[str]) -> bool:
    with tempfile.TemporaryFile(buffering=0) as output:
        if not (child := os.fork()):
            try:
                run_copy(text, driver, output.fileno(), case)
                os._exit(0)
            finally:
                os._exit(1)
        status = os.waitpid(child, 0)[1]
        output.seek(0)
        return status == 0 and output.read() == Path(case[1]).read_bytes()


def main() -> None:
    given = json.loads(Path("copies.json").read_bytes())
    for module in ("pkgutil", *given["modules"]):  # so that no copy has to load them
        with contextlib.suppress(ImportError):
            importlib.import_module(module)
    cases = [line.split() for line in Path("cases.txt").read_text().splitlines()]
    for number in sys.argv[1:]:
        passed = 0
        while passed < len(cases) and passes(given[number], given["driver"], cases[passed]):
            passed += 1
        os.write(1, f"copy {number} passed {passed} done\n".encode())


if __name__ == "__main__":
    main()
