"""The sanitizer build, which stops at a memory error or undefined behaviour and names its line.

In a language without sanitizers, it is the plain program, set up to print its stack on a signal.
"""

from __future__ import annotations

import re

from explain.budget import Budget
from explain.builds.headers import fewer_headers
from explain.languages import (
    ALL_SANITIZERS,
    FILL_WITH_PATTERN,
    FILL_WITH_ZEROS,
    SANITIZER_OPTIONS,
    WITHOUT_ADDRESS,
    Recipe,
    support_for,
)
from harness.errors import JudgeError
from harness.model.case import Case
from harness.model.results import RecordedRun
from harness.run.installed import usual_tool
from harness.run.program import Program, Setup

MEMORY_BYTES = 1 << 30
CANNOT_START = (
    rb"ReserveShadowMemoryRange|Shadow memory range|ASan runtime does not come first"
    rb"|error while loading shared libraries|Library not loaded|AddressSanitizer: CHECK failed"
    rb"|(?:AddressSanitizer:DEADLYSIGNAL\n){3}|Interceptors are not working"
)


class SanitizerBuild:
    def __init__(self, plain: Program, recipe: Recipe | None = None) -> None:
        self.plain = plain
        self.recipe = recipe or support_for(plain.language).recipe
        self.program = plain
        if self.recipe.compile:
            # Homebrew's `gcc-13` has no sanitizers, and the usual compiler of a Mac has.
            usual = usual_tool(plain.language)
            is_better = usual.version and not plain.tool.folder
            self.program = plain.rebuilt(self.recipe.compile, usual if is_better else None)
            self.program.variables.update(fewer_headers(plain))
        self.has_started = self.is_broken = False
        if self.recipe.has_sanitizers:  # Any verdict needs this build, so it starts at once.
            self.program.start_build()

    @property
    def command(self) -> str:
        return self.program.compile_command

    @property
    def lacks_address_checks(self) -> bool:
        return self.recipe.has_sanitizers and ALL_SANITIZERS not in self.command

    @property
    def has_the_same_compiler(self) -> bool:
        return self.program.tool == self.plain.tool

    def is_built(self, budget: Budget) -> bool:
        """Waits for the build."""
        if budget.build(self.program):
            return True
        try:
            message = self.program.build().message
        except JudgeError:  # It ran out of time.
            return False
        if FILL_WITH_PATTERN in self.command and FILL_WITH_PATTERN in message:  # GCC 11 lacks it.
            self.program = self.program.rebuilt(self.command.replace(FILL_WITH_PATTERN, ""))
        elif "CPATH" in self.program.variables:  # The source needs a header that was left out.
            self.program = self.program.rebuilt(self.command)
            del self.program.variables["CPATH"]
        elif not self.has_the_same_compiler:
            self.program = self.plain.rebuilt(self.recipe.compile)
        else:
            return False
        return self.is_built(budget)

    def with_zeros(self) -> SanitizerBuild | None:
        """The same build, but with zeros in the memory that the program does not set."""
        if FILL_WITH_PATTERN not in self.command:
            return None
        variables = dict(self.recipe.variables)
        variables["ASAN_OPTIONS"] += ":malloc_fill_byte=0"
        command = self.command.replace(FILL_WITH_PATTERN, FILL_WITH_ZEROS)
        return SanitizerBuild(
            self.plain, self.recipe._replace(compile=command, variables=variables)
        )

    def optimised(self) -> SanitizerBuild:
        """A build with the C library's checks, which AddressSanitizer would take over.

        LeakSanitizer is there only to print the stack at an abort.
        """
        command = self.command.replace(ALL_SANITIZERS, "-fsanitize=leak").replace("-g1", "-g -O2")
        variables = {"LSAN_OPTIONS": SANITIZER_OPTIONS["ASAN_OPTIONS"]}
        return SanitizerBuild(
            self.plain, self.recipe._replace(compile=command, variables=variables)
        )

    def run(self, case: Case, seconds: float, budget: Budget) -> RecordedRun | None:
        """A sanitizer run, or None if that build cannot be made or started in time."""
        recorded = self._run(case, seconds, budget)
        if not recorded and not budget.has_time():
            return None
        if not self.has_started and not _has_started(recorded) and ALL_SANITIZERS in self.command:
            # AddressSanitizer is missing on some systems, and on others hangs before `main`.
            first = self.program
            self.program = self.program.rebuilt(
                self.command.replace(ALL_SANITIZERS, WITHOUT_ADDRESS)
            )
            second = self._run(case, seconds, budget)
            if _has_started(second) or not recorded:
                recorded = second
            else:  # It is the program itself that never gets going.
                self.program = first
        self.has_started, self.is_broken = bool(recorded), not recorded and budget.has_time()
        return recorded

    def _run(self, case: Case, seconds: float, budget: Budget) -> RecordedRun | None:
        if not self.is_built(budget):
            return None
        program = self.program
        limits = program.limits._replace(
            seconds=seconds,
            memory_bytes=min(MEMORY_BYTES, program.limits.memory_bytes),
            dump_signal=self.recipe.dump_signal,
        )
        setup = Setup(variables=self.recipe.variables, dumps_its_stack=True)
        recorded = budget.try_case(program, case, limits, setup)
        if recorded and re.search(CANNOT_START, recorded.run.errors):
            return None
        return recorded


def _has_started(recorded: RecordedRun | None) -> bool:
    return bool(
        recorded and (not recorded.run.stop or recorded.run.input_offset or recorded.printed)
    )
