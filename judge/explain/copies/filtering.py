"""What the two ways of trying copies, in a batch and one by one, are given and give back."""

from typing import NamedTuple

from harness.model.outcome import Trial

CONTROL_TESTS = 2
SLACK = 3  # A copy may take this many times the control's time and memory.
UNOPTIMISED = 5  # A batch is not optimised, so its work may take this many times as long.
SECONDS_PER_BYTE = 4e-6


class Task(NamedTuple):
    """Copies to try, with the unedited text that goes first as their control."""

    unedited: str
    known_runs: list[Trial]  # What the unedited text did when it ran as on dredd.
    copies: dict[int, str]
    tests: list[Trial]  # A copy is tried on these, in order, until one fails.
    deadline: float

    @property
    def control_runs(self) -> list[Trial]:
        """The runs that the control must repeat. One that was stopped shows the least."""
        ended = [each for each in self.known_runs if each.is_whole and not each.run.is_runaway]
        return ended[:CONTROL_TESTS] or self.known_runs[:1]

    def seconds_for(self, test: Trial, control_seconds: float) -> float:
        """The control's time, and more for a test that took the program longer than others."""
        quickest = min(each.run.cpu_seconds for each in self.tests)
        work = 0 if test.run.is_runaway else test.run.cpu_seconds - quickest
        return SLACK * control_seconds + UNOPTIMISED * work + SECONDS_PER_BYTE * test.size


class Filtered(NamedTuple):
    passed: dict[int, int]  # For each copy that ran, how many tests it passed.
    doubtful: set[int]  # Their control failed, so their own failure proves nothing.
