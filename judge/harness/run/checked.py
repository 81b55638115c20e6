"""A second way to run a program, in which it stops at a fault and says where."""

from __future__ import annotations

import signal
from collections.abc import Mapping
from typing import NamedTuple

from harness.errors import JudgeError
from harness.run.program import Program

# -g1 has the line numbers, and is quicker to build than -g.
SANITIZE = "-g1 -fsanitize=address,undefined -o NAME FILE -lm"
LIBRARY_CHECKS = "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"
SHORT_FRAMES = "stack_trace_format='    #%n %S'"
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": f"detect_leaks=0:handle_abort=1:{SHORT_FRAMES}",
    "UBSAN_OPTIONS": f"halt_on_error=1:print_stacktrace=1:{SHORT_FRAMES}",
}
ABORT = signal.SIGABRT, 5.0


class Recipe(NamedTuple):
    compile: str = ""  # none if dredd's build serves
    variables: Mapping[str, str] = {}
    last_words: tuple[int, float] | None = None
    also_on_a_pass: bool = False


RECIPES = {
    "C": Recipe(f"gcc -std=gnu17 {SANITIZE}", SANITIZER_OPTIONS, ABORT, True),
    "C++": Recipe(f"g++ -std=gnu++17 {LIBRARY_CHECKS} {SANITIZE}", SANITIZER_OPTIONS, ABORT, True),
    "Rust": Recipe("rustc -C debug-assertions -C debuginfo=1 FILE", {"RUST_BACKTRACE": "1"}),
    "Python": Recipe("", {"PYTHONFAULTHANDLER": "1"}, ABORT),
    "JavaScript": Recipe("", {"NODE_OPTIONS": "--trace-sigint"}, (signal.SIGINT, 0.3)),
    "Java": Recipe(
        "", {"JAVA_TOOL_OPTIONS": "-XX:+DisplayVMOutputToStderr"}, (signal.SIGQUIT, 0.3)
    ),
}


class Checked:
    def __init__(self, program: Program) -> None:
        """A build that is needed whatever the verdict starts now, beside dredd's."""
        self.recipe = RECIPES.get(program.language.name, Recipe())
        self.program = program
        if self.recipe.compile:
            self.program = Program(program.source, program.scratch, program.limits)
        self._is_built: bool | None = None if self.recipe.compile else True
        if self.recipe.also_on_a_pass:
            self.program.start_build(self.recipe.compile)

    def is_built(self) -> bool:
        """Waits for the build."""
        if self._is_built is None:
            try:
                self.program.start_build(self.recipe.compile)
                self._is_built = self.program.build().succeeded
            except JudgeError:  # the verdict does not depend on this build
                self._is_built = False
        return self._is_built
