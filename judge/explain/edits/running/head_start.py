"""Prepares the batches of a C or C++ program while another build leaves a processor idle.

It compiles the runner, which all batches share. It also finds the first round's mutants that do not
compile. There nearly always are some, and they would cost that round a second build.
"""

from __future__ import annotations

from functools import cached_property

from explain.budget import RETRY_SECONDS, SLACK
from explain.builds.rebuilder import Rebuilder
from explain.edits.running.batch import Batch
from explain.edits.running.one_by_one import Task
from explain.edits.running.packing import quick_compile, runner
from explain.languages import Mutation


class HeadStart:
    def __init__(self, rebuilder: Rebuilder, mutation: Mutation, texts: list[str]) -> None:
        """Starts the builds in the background."""
        original, self.budget, self.texts = rebuilder.original, rebuilder.budget, texts
        source = runner("runner.c")._replace(language=original.language)
        flags = f"-c -DSLACK={SLACK} -DRETRY_SECONDS={RETRY_SECONDS}"
        self.runner = rebuilder.program(source, quick_compile(original).replace("-o NAME", flags))
        self.runner.start_build()
        task = Task(original.source.text, [], dict(enumerate(texts)), [])
        self.batch = Batch(rebuilder, mutation, task, 1, " -fsyntax-only")
        self.syntax_check = self.batch.start_build()

    def flags(self) -> str:
        """Waits for the runner, and gives what a batch adds to its compiler's command."""
        self.budget.build(self.runner)
        # A full path may hold a space.
        return f" ../../{self.runner.folder.relative_to(self.runner.scratch)}/runner.o"

    @cached_property
    def broken(self) -> set[str]:
        """Waits for the syntax check, and gives the texts that do not compile."""
        self.batch.finish_build(self.syntax_check)
        kept = {mutant.number for mutant in self.batch.mutants} | self.batch.inconclusive
        return {text for number, text in enumerate(self.texts) if number not in kept}
