"""Times a run as an idle machine would: sleeping counts, and waiting for a processor does not."""

from harness.run.system import pause
from harness.run.system.parallel import processors
from harness.run.system.process_table import Process, run_queue_seconds


class Stopwatch:
    def __init__(self) -> None:
        self._started = self._last_observed = pause.now()
        self._queued = self._cpu_seconds = 0.0
        self._thread_waits: dict[str, float] = {}

    @property
    def seconds(self) -> float:
        elapsed = pause.now() - self._started
        # Threads that keep every processor busy wait only for each other, as they would on dredd.
        return min(elapsed, max(elapsed - self._queued, self._cpu_seconds / processors()))

    def observe(self, processes: list[Process]) -> None:
        """Adds the time that the run's processes have waited since the last call."""
        now, waits = pause.now(), run_queue_seconds(processes)
        cpu_seconds = max(self._cpu_seconds, sum(process.cpu_seconds for process in processes))
        if waits:
            self._queued += max(waits[each] - self._thread_waits.get(each, 0) for each in waits)
        elif any(process.is_runnable for process in processes):
            # Without Linux's figures, a runnable process has waited whenever it did not run.
            waited = (now - self._last_observed) - (cpu_seconds - self._cpu_seconds)
            self._queued = max(0, self._queued + waited)
        self._last_observed, self._cpu_seconds, self._thread_waits = now, cpu_seconds, waits
