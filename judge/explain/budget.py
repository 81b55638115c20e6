"""The one deadline for explaining, and every time limit that the explainer sets.

Each run and each build for an explanation goes through a Budget. A search tries a fixed list, the
likeliest first, so machines that finish it give the same report.
"""

from __future__ import annotations

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from harness.errors import JudgeError, OutOfTimeError
from harness.model.case import Case
from harness.model.results import RecordedRun, Run, Stop
from harness.run import grader
from harness.run.program import AS_ON_DREDD, Program, Setup
from harness.run.system import pause
from harness.run.system.watch import Limits

VARIABLE = "KNIGHT_EDIT_SECONDS"
DEFAULT_SECONDS = 5.0
CLOSING_SECONDS = 0.2  # Ending the last runs and printing the report take up to this long.

# A piece of work may use at most this share of the whole budget.
SMALL_SHARE, LARGE_SHARE = 0.25, 0.6
RESERVED_SHARE = 0.25  # Trying mutants leaves this much, to confirm one or else to trace the run.
MIN_RESERVED_SHARE = 0.12  # This is enough in a language that is quick to build and to start.

SLACK = 4  # A run may take this many times the time or the memory of a similar one.
MIN_RUN_SECONDS = 0.3
INSTRUMENTED_SECONDS, INSTRUMENTED_SLOWDOWN = 1.5, 10
HANG_SECONDS = 0.5  # A run that is known not to end is watched for this long,
SAMPLING_SECONDS = 0.5  # and then asked where it is for this long.
GROWTH_SECONDS = 1.0  # Measuring how a program's time grows stops at a run of this length.
MAX_TRACED_SECONDS = 0.03  # A compiled program that works for longer takes millions of steps.

# These limit a mutant's processor time in a batch, which is not optimised.
UNOPTIMISED_SLOWDOWN = 5
SECONDS_PER_BYTE = 4e-6
BASELINE_SECONDS = 2  # The baseline gets this on top, since nothing has been measured yet.
RETRY_SECONDS = 0.05  # A second run, on other uninitialised memory, gets this on top.
MIN_MUTANT_SECONDS = 0.01  # This is multiplied by the language's `start_up`.


def seconds_like(known_seconds: float) -> float:
    """The limit for a run that is like one which took this long."""
    return max(MIN_RUN_SECONDS, SLACK * known_seconds)


def instrumented_seconds(plain: Run) -> float:
    """The limit for a run with sanitizers, marks or a trace."""
    if plain.is_runaway:
        return HANG_SECONDS
    return INSTRUMENTED_SECONDS + INSTRUMENTED_SLOWDOWN * plain.seconds


def chosen_seconds() -> float:
    """The user's budget. 0 stands for the default one, without the search for an edit."""
    try:
        seconds = float(os.environ.get(VARIABLE) or DEFAULT_SECONDS)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise JudgeError(f"{VARIABLE} must be a number of seconds, such as 20", "usage")
    return seconds


class Budget:
    def __init__(self, chosen: float, quickest_run: float = 0) -> None:
        """`quickest_run` is the least time that any run of the program can be expected to take."""
        self.allows_edits = chosen > 0
        self.seconds = chosen or DEFAULT_SECONDS
        self.deadline = pause.now() + max(self.seconds - CLOSING_SECONDS, self.seconds / 2)
        self.quickest_run = quickest_run
        self.has_timed_out = False  # Some work was stopped or left out for lack of time.

    def at_most(self, share: float) -> contextlib.AbstractContextManager[None]:
        """Limits a block to a share of the whole budget."""
        return self._until(pause.now() + share * self.seconds)

    def leaving(self, share: float) -> contextlib.AbstractContextManager[None]:
        """Ends a block while a share of the whole budget is still left."""
        return self._until(self.deadline - share * self.seconds)

    @contextlib.contextmanager
    def _until(self, deadline: float) -> Iterator[None]:
        outer, self.deadline = self.deadline, min(self.deadline, deadline)
        try:
            yield
        finally:
            self.deadline = outer

    def has_time(self, seconds: float = 0) -> bool:
        """Whether a run of the program that takes this long can still end in time."""
        fits = pause.now() + max(seconds, self.quickest_run) < self.deadline
        self.has_timed_out |= not fits
        return fits

    def build(self, program: Program) -> bool:
        """Waits for a build, and tells whether it has succeeded in time."""
        try:
            return program.build(self.deadline).succeeded
        except JudgeError:
            self.has_timed_out = True
            return False

    def run(
        self, program: Program, case_input: Path, output: BinaryIO, limits: Limits, setup: Setup
    ) -> Run:
        """Program.run, which raises OutOfTimeError if the deadline prevents or ends the run."""
        if not self.has_time():
            raise OutOfTimeError
        run = program.run(case_input, output, limits._replace(deadline=self.deadline), setup)
        if run.stop is Stop.TIME and run.seconds < limits.seconds:
            self.has_timed_out = True
            raise OutOfTimeError
        return run

    def try_case(
        self, program: Program, case: Case, limits: Limits, setup: Setup = AS_ON_DREDD
    ) -> RecordedRun | None:
        """A graded run, or None if it could not be made or judged."""
        return grader.try_case(program, case, limits, setup, self.run)
