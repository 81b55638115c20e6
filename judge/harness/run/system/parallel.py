"""Does pieces of work side by side, and never returns while a thread is still at work."""

import os
from collections.abc import Callable, Sequence
from threading import Thread
from typing import TypeVar

from harness.run.system import stopping

MAX_LANES = 4

Item = TypeVar("Item")
Result = TypeVar("Result")


def lane_count() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    processors = len(allowed(0)) if allowed else os.cpu_count() or 1
    return min(MAX_LANES, processors)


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
