"""What the runtime says about a failure: in its own traceback, or in a checked run."""

from __future__ import annotations

from typing import NamedTuple

from harness.explain import tracebacks
from harness.explain.checked_runs import examine_failure
from harness.explain.faults import OUT_OF_MEMORY, RECURSION, Fault, fault_hint
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.run.checked import Checked
from harness.run.program import Program


class Builds(NamedTuple):
    program: Program
    checked: Checked


class Runtime:
    def __init__(self, builds: Builds | None, failed: Trial) -> None:
        self.builds, self.failed = builds, failed
        self.traceback = tracebacks.read(builds.program, failed.run) if builds else None
        self.fault = self.traceback  # the best that is known so far

    @property
    def is_telling(self) -> bool:
        """Otherwise all that it can add is where a program that does not end happened to be."""
        has_checks = self.builds and self.builds.checked.recipe.compile
        return bool(has_checks or self.failed.has_crashed)

    def hints(self, opening: str = "") -> list[Hint]:
        """Makes the checked run, unless the traceback has the line already."""
        if not self.builds:
            return []
        found = None
        if not (self.traceback and self.traceback.line):
            found = examine_failure(self.builds.checked, self.failed)
        faults = [self.traceback] if self.traceback else []
        if isinstance(found, Fault):
            # It comes first, since dredd's build may show only where the fault led.
            self.fault = found
            faults = [found, *(fault for fault in faults if fault.kind == RECURSION != found.kind)]
        # Without a line, a lack of memory is told with how the run ended.
        told = (fault for fault in faults if fault.line or fault.kind != OUT_OF_MEMORY)
        hints = [fault_hint(fault, self.builds.program.source, opening) for fault in told]
        return [*hints, found] if isinstance(found, Hint) else hints

    def own_errors(self, errors: str) -> str:
        """Standard error, without a traceback that a hint tells in full."""
        return errors[: self.traceback.start] if self.traceback and self.traceback.line else errors
