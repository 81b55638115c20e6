"""Does pieces of work side by side, and never returns while a thread is still at work."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from threading import Thread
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

    def do(index: int) -> None:
        try:
            results[index] = work(items[index])
        except BaseException as error:  # The calling thread raises it below.
            errors.append(error)

    threads = [Thread(target=do, args=(index,)) for index in range(len(items))]
    with stopping.postponed():
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    if errors:
        raise errors[0]
    return [results[index] for index in range(len(items))]
