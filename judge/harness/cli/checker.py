"""Holds what the command line chose, and checks each program with it."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from pathlib import Path

from harness.cli import case_files, sources
from harness.cli.arguments import Arguments
from harness.cli.check import Builds, ShowCases, check_saved, check_source
from harness.cli.plan import Plan, default_plan, given_plan
from harness.cli.progress import waiting_for
from harness.cli.seeds import SEEDS, Seeds
from harness.cli.which_problem import DIALER, OTHER, PROBLEMS, is_dialer_case, which_problem
from harness.dredd.languages import BY_EXTENSION
from harness.errors import JudgeError
from harness.model.findings import Explanation, Findings, Heading
from harness.model.hint import Hint
from harness.model.problem import Problem
from harness.model.verdict import SUCCESS
from harness.problems.count.pasted import pasted_function
from harness.problems.count.problem import Count
from harness.problems.other.problem import OtherChallenge
from harness.run import environment, process, strays
from harness.run.checked import Checked
from harness.run.helper import Helper
from harness.run.program import Program
from harness.run.scratch import scratch_folder
from harness.run.toolchain import difference_from_dredd
from harness.run.watch import Limits

# It is told what is about to be checked, and returns what to call once the cases have run.
Announce = Callable[[Heading], ShowCases]


def tidy_folder() -> contextlib.AbstractContextManager[Path]:
    """No process outlives it."""
    return scratch_folder(before_removal=process.kill_all)


class Checker:
    def __init__(self, arguments: Arguments, scratch: Path) -> None:
        strays.adopt_orphans()
        environment.set_limits()
        self.scratch, self.explains = scratch, not arguments.no_explain
        self.is_unconfined = arguments.unconfined
        self.limits = Limits(arguments.timeout, arguments.memory or process.default_memory_limit())
        self.problem: Problem | None = PROBLEMS.get(arguments.problem)
        self.seeds: Seeds | None = None
        if arguments.reference:
            reference = self._helper("reference", arguments.reference)
            self.problem = OtherChallenge(reference)
            if arguments.generator:
                generator = self._helper("generator", arguments.generator)
                self.seeds = Seeds(generator, reference, scratch)
        self.fixtures: Path | None = arguments.fixtures
        self._given_plans: dict[Problem, Plan] = {}
        with waiting_for("preparing the cases"):
            found = case_files.find(self.fixtures) if self.fixtures else []
            self.given = [case_files.as_plain_utf8(files, scratch) for files in found]
            self._is_given_a_dialer_case = not self.problem and any(map(is_dialer_case, self.given))

    def check(self, argument: str | None, announce: Announce) -> tuple[Heading, Findings]:
        source = sources.load(argument)
        pasted = None if isinstance(self.problem, Count) else pasted_function(source)
        with tidy_folder() as folder:
            program = builds = None
            if source.extension in BY_EXTENSION:
                program = Program((self.problem or DIALER).runnable(source), folder, self.limits)
                program.start_build()
                builds = Builds(
                    program,
                    Checked(program) if self.explains and not pasted else None,
                    self.is_unconfined,
                )
            with waiting_for("preparing the cases"):
                evidence = None if pasted else program
                plan = self._given_plan(evidence) or default_plan(
                    source.path, evidence, self.problem, folder
                )
            if not plan.cases and not self.seeds:
                raise JudgeError("--reference needs inputs: give --generator or --fixtures")
            heading = self._heading(source.label, source.name if argument else source.label, plan)
            if program:
                heading = heading._replace(toolchain=difference_from_dredd(program.language))
            findings = check_source(source, builds, plan, self.seeds, announce(heading))
        if pasted and findings.verdict != SUCCESS:
            sentence = (
                f"It only defines `{pasted}`, as on LeetCode, but was checked as a whole program. "
                "Check it with `--problem count` (for make, `PROBLEM=count`)."
            )
            findings = findings._replace(
                explanation=Explanation([Hint("counting-function", sentence)])
            )
        return heading, findings

    def check_output(self, argument: str, announce: Announce) -> tuple[Heading, Findings]:
        if not self.given and self.problem not in (None, DIALER):
            raise JudgeError("--output needs one case: give it with --fixtures")
        example = DIALER.cases(self.scratch)[:1]
        plan = self._given_plan(None) or Plan(DIALER, example, "the course's example")
        if len(plan.cases) > 1:
            raise JudgeError(f"--output needs one case, but there are {plan.description}")
        name = "standard input" if argument == "-" else argument
        with open(0 if argument == "-" else argument, "rb") as saved:
            heading = self._heading(name, name, plan)
            return heading, check_saved(saved, plan, announce(heading), explains=self.explains)

    def _given_plan(self, program: Program | None) -> Plan | None:
        """An input without an output gets the dialer's answer only if the program is a dialer."""
        if not self.fixtures:
            return None
        if self.problem:
            problem = self.problem
        elif self._is_given_a_dialer_case:
            problem = DIALER
        else:
            bare = [files for files in self.given if not files.expected]
            problem = which_problem(bare, program) if bare else OTHER
        if problem not in self._given_plans:
            plan = given_plan(self.given, self.fixtures, problem, self.scratch)
            self._given_plans[problem] = plan
        return self._given_plans[problem]

    def _helper(self, role: str, argument: str) -> Helper:
        with waiting_for(f"compiling the {role}"):
            return Helper(role, sources.load(argument), self.scratch, self.limits)

    def _heading(self, source: str, title: str, plan: Plan) -> Heading:
        parts = [plan.description, f"up to {SEEDS} generated inputs" if self.seeds else ""]
        cases = " and ".join(filter(None, parts))
        problem = plan.problem
        is_chosen = not self.given and problem is not (self.problem or DIALER)
        return Heading(source, title, problem.name, problem.title, cases, plan.notes, is_chosen)
