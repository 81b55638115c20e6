"""Does pieces of work side by side, and never returns while a thread is still at work."""

import os
from _thread import start_new_thread
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from queue import SimpleQueue
from typing import TypeVar

from harness.run.system import stopping

MAX_WORKERS = 4

Item = TypeVar("Item")
Result = TypeVar("Result")


def processors() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def worker_count() -> int:
    return min(MAX_WORKERS, processors())


def in_workers(work: Callable[[Item], bool], items: Iterable[Item], workers: int) -> bool:
    """Starts the items in order, until one's work gives False. It tells whether none did."""
    waiting = deque(items)

    def run_worker(_worker: int) -> bool:
        while True:
            try:
                item = waiting.popleft()
            except IndexError:
                return True
            if not work(item):
                waiting.clear()
                return False

    return all(in_parallel(run_worker, range(min(workers, len(waiting)))))


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The result for each item, each worked out in a new thread."""
    results: dict[int, Result] = {}
    errors: list[BaseException] = []
    ends: SimpleQueue[None] = SimpleQueue()

    def do(index: int) -> None:
        try:
            results[index] = work(items[index])
        except BaseException as error:  # The calling thread raises it below.
            errors.append(error)
        ends.put(None)

    # Each sandboxed run needs a thread, and `threading` would add a wait for it to start.
    with stopping.postponed():
        for index in range(len(items)):
            start_new_thread(do, (index,))
        for _ in items:
            ends.get()
    if errors:
        raise errors[0]
    return [results[index] for index in range(len(items))]
