"""Holds what the command line chose, and checks each program with it."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from harness.cli import sources
from harness.cli.arguments import Arguments
from harness.cli.case_runs import OnOutcome
from harness.cli.check import check_saved, check_source
from harness.cli.plan import PROBLEMS, USUAL, Plan, default_plan, given_plan
from harness.cli.progress import waiting_for
from harness.cli.seeds import SEEDS, Seeds
from harness.errors import JudgeError
from harness.model.findings import Findings, Heading
from harness.model.problem import Problem
from harness.paths import EXAMPLE
from harness.problems.other.problem import OtherChallenge
from harness.run import environment, process, strays
from harness.run.helper import Helper
from harness.run.scratch import scratch_folder
from harness.run.watch import Limits

# Told what is about to be checked, it returns what is to be told each outcome.
Announce = Callable[[Heading, Plan], OnOutcome]


@contextlib.contextmanager
def tidy_folder() -> Iterator[Path]:
    """No process outlives it."""
    with scratch_folder() as folder:
        try:
            yield folder
        finally:
            process.kill_all()


class Checker:
    def __init__(self, arguments: Arguments, scratch: Path) -> None:
        strays.adopt_orphans()
        environment.set_limits()
        self.scratch = scratch
        self.limits = Limits(arguments.timeout, arguments.memory or process.default_memory_limit())
        self.problem: Problem | None = PROBLEMS.get(arguments.problem)
        self.seeds: Seeds | None = None
        if arguments.reference:
            reference = self._helper("reference", arguments.reference)
            self.problem = OtherChallenge(reference)
            if arguments.generator:
                generator = self._helper("generator", arguments.generator)
                self.seeds = Seeds(generator, reference, scratch)
        with waiting_for("preparing the cases"):
            self.given = arguments.fixtures and given_plan(
                arguments.fixtures, self.problem, scratch
            )

    def check(self, argument: str | None, announce: Announce) -> tuple[Heading, Findings]:
        source = sources.load(argument)
        with tidy_folder() as folder:
            with waiting_for("preparing the cases"):
                plan = self.given or default_plan(source.path, self.problem, folder)
            if not plan.cases and not self.seeds:
                raise JudgeError("--reference needs inputs: give --generator or --fixtures")
            title = source.label if argument is None else source.name
            heading = self._heading(source.label, title, plan)
            show = announce(heading, plan)
            return heading, check_source(source, plan, self.seeds, folder, self.limits, show)

    def check_output(self, argument: str, announce: Announce) -> tuple[Heading, Findings]:
        if not self.given and self.problem not in (None, USUAL):
            raise JudgeError("--output needs one case: give it with --fixtures")
        plan = self.given or given_plan(EXAMPLE, USUAL, self.scratch)._replace(
            description="the course's example"
        )
        if len(plan.cases) > 1:
            raise JudgeError(f"--output needs one case, but there are {plan.description}")
        name = "standard input" if argument == "-" else argument
        with open(0 if argument == "-" else argument, "rb") as saved:
            heading = self._heading(name, name, plan)
            return heading, check_saved(saved, plan, announce(heading, plan))

    def _helper(self, role: str, argument: str) -> Helper:
        with waiting_for(f"compiling the {role}"):
            return Helper(role, sources.load(argument), self.scratch, self.limits)

    def _heading(self, source: str, title: str, plan: Plan) -> Heading:
        parts = [plan.description, f"up to {SEEDS} generated inputs" if self.seeds else ""]
        cases = " and ".join(filter(None, parts))
        problem = plan.problem
        is_chosen = not self.given and problem is not (self.problem or USUAL)
        return Heading(source, title, problem.name, problem.title, cases, plan.notes, is_chosen)
