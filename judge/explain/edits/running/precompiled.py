"""Compiles once what every batch of a C or C++ program needs: its headers, and the runner.

In C++, reading the headers would otherwise be most of each batch's build.
"""

from __future__ import annotations

import re

from explain.builds.rebuilder import Rebuilder
from explain.edits.running.packing import quick_compile, runner
from explain.source.tokens import Tokens
from harness.model.source import Source
from harness.run.program import Program
from harness.text import encode


class Precompiled:
    def __init__(self, rebuilder: Rebuilder) -> None:
        """Starts the builds in the background."""
        source, self.budget = rebuilder.original.source, rebuilder.budget
        headers = encode(_headers(source.wrapped(source.text)))
        self.headers = _started(rebuilder, Source("headers.h", headers))
        self.runner = _started(rebuilder, runner("runner.c"))

    def flags(self) -> str:
        """Waits for the builds, and gives what a batch adds to its compiler's command."""
        self.budget.build(self.runner)
        self.budget.build(self.headers)  # If this fails, the compiler reads them as they are.
        return f" -include {_folder_of(self.headers)}/headers.h {_folder_of(self.runner)}/runner.o"


def _started(rebuilder: Rebuilder, source: Source) -> Program:
    command = quick_compile(rebuilder.original).replace("-o NAME", "-c")
    program = rebuilder.program(source._replace(language=rebuilder.original.language), command)
    program.start_build()
    return program


def _folder_of(program: Program) -> str:
    """Its folder, as another build sees it. A full path may hold a space."""
    return f"../../{program.folder.relative_to(program.scratch)}"


def _headers(text: str) -> str:
    """The includes, with the other directives, which decide what is included and how."""
    directives = (text[start:end] for start, end in Tokens(text, is_python=False).directives)
    return "".join(f"{each}\n" for each in directives if not re.match(r"#\s*pragma", each))
