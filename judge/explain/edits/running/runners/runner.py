"""Runs mutants of a Python program, each in a fork of its own.

It runs under the user's python3. batch.py describes what it reads and prints.
"""

import atexit
import gc
import os
import resource
import sys

from harness.languages.python_launcher import execute

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:  # `signal` only adds enums to this, and loading those makes each start a quarter longer.
    import _signal as signal

SPARE_BYTES = 64 << 10


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def run_as_main(words: list[str]) -> object:
    """Does what `python3 WORDS` does, without its slow start and end. Returns the exit code."""
    sys.argv = words
    code = None
    try:
        execute(words[0])
    except SystemExit as ending:
        code = ending.code
    except BaseException:
        code = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        if stream and not stream.closed:
            stream.flush()
    # This closes the files that it left open, which writes them out.
    vars(sys.modules["__main__"]).clear()
    return code


class Runner:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.limits = [float(word) for word in read(f"{folder}/seconds.txt").split()]
        self.output = os.open("../printed", os.O_RDWR | os.O_CREAT)
        self.nowhere = os.open(os.devnull, os.O_WRONLY)
        name, driver, modules, *mutants = read(f"{folder}/mutants.txt").split(b"\0")
        self.mutants = dict(zip(mutants[::2], mutants[1::2]))
        os.mkdir("../mutant")
        self.path = os.path.abspath(f"../mutant/{os.fsdecode(name)}")
        self.words = [os.fsdecode(driver), self.path] if driver else [self.path]
        # Loading the modules once saves each mutant that time.
        for module in modules.decode().split():
            try:  # noqa: SIM105  (contextlib is slow to load)
                __import__(module)
            except ImportError:
                pass
        compile("", "", "exec")  # The first call makes all the types of `ast`, which is slow.
        gc.freeze()

    def do(self, job: str) -> str:
        mutant, first, end = job.split(":")
        with open(self.path, "wb") as file:
            file.write(self.mutants[mutant.encode()])
        passed = 0
        for test in range(int(first), int(end)):
            is_same, is_normal, seconds = self.run(test)
            if not is_same or not is_normal:
                break
            passed += 1
        return f"job {passed} {is_same:d} {is_normal:d} {seconds:f}\n"

    def run(self, test: int) -> tuple[bool, bool, float]:
        expected = read(f"{self.folder}/{test}.out")
        max_bytes = 2 * len(expected) + SPARE_BYTES
        os.ftruncate(self.output, 0)
        os.lseek(self.output, 0, os.SEEK_SET)
        child = os.fork()
        if not child:
            try:
                self.prepare_fork(test, max_bytes)
                os._exit(1 if run_as_main(self.words) else 0)
            finally:
                os._exit(1)
        _, status, usage = os.wait4(child, 0)
        printed = os.pread(self.output, max_bytes, 0).replace(b"\r", b"")
        return printed == expected, status == 0, usage.ru_utime + usage.ru_stime

    def prepare_fork(self, test: int, max_bytes: int) -> None:
        os.dup2(os.open(f"{self.folder}/{test}.in", os.O_RDONLY), 0)
        os.dup2(self.nowhere, 2)
        os.dup2(self.output, 1)
        resource.setrlimit(resource.RLIMIT_FSIZE, (max_bytes, max_bytes))
        signal.setitimer(signal.ITIMER_PROF, self.limits[test])
        signal.alarm(int(5 + 10 * self.limits[test]))  # This ends a mutant that sleeps.


def main() -> None:
    runner, files = Runner(sys.argv[1]), os.listdir()
    for job in sys.argv[2:]:
        os.write(1, runner.do(job).encode())
        if os.listdir() != files:
            break


if __name__ == "__main__":
    main()
