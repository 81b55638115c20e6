"""Holds what all the sources of one command share, and makes the plan for each."""

from __future__ import annotations

import os
from pathlib import Path

from harness.check import case_files, sources
from harness.check.case_files import Found
from harness.check.plan import Plan, default_plan, given_plan
from harness.check.seeds import SEEDS, Seeds
from harness.check.tool_notes import tool_summary
from harness.errors import JudgeError
from harness.model.findings import Heading
from harness.model.options import Observer, Options
from harness.model.problem import Problem
from harness.model.source import Source
from harness.problems import which
from harness.problems.other import OtherChallenge
from harness.run.helper import Helper
from harness.run.program import Program
from harness.run.system import process
from harness.run.system.watch import Limits
from harness.text import a_few, counted


class Planner:
    def __init__(self, options: Options, scratch: Path, observer: Observer) -> None:
        self.options, self.scratch, self.observer = options, scratch, observer
        memory = options.memory_bytes or process.default_memory_limit()
        self.limits = Limits(options.seconds, memory)
        self.problem: Problem | None = which.PROBLEMS.get(options.problem or "")
        self.seeds: Seeds | None = None
        reference = self._helper("reference", options.reference) if options.reference else None
        if reference:
            self.problem = OtherChallenge(reference)
        if options.generator:
            self.problem = self.problem or which.OTHER
            self.seeds = Seeds(self._helper("generator", options.generator), reference, scratch)
        self._given_plans: dict[Problem, Plan] = {}
        with observer.waiting_for("preparing the cases"):
            found = case_files.find(options.fixtures) if options.fixtures else Found([], [])
            plain = [case_files.as_plain_utf8(each, scratch, observer.note) for each in found.cases]
            self.given = Found(plain, found.others)
            self._given_problem = self.problem or which.problem_of_cases(plain)

    def plan_for(self, source: Source, program: Program | None, folder: Path) -> Plan:
        """A source's plan. The program may be run, to tell which problem it is for."""
        plan = self._given_plan(program) or default_plan(
            self._cases_beside(source),
            program,
            self.problem,
            folder,
            self.observer.note,
            runs_unanswered=self.options.explains,
        )
        has_a_useful_input = plan.unanswered and not self.options.reference
        if not plan.cases and not has_a_useful_input and not self.seeds:
            raise JudgeError(self._why_no_cases(plan))
        return plan

    def _cases_beside(self, source: Source) -> Found:
        """The cases beside a source, unless a whole class is graded on the built-in ones."""
        has_built_in_cases = self.problem and not isinstance(self.problem, OtherChallenge)
        if not source.path or (self.options.is_a_class and has_built_in_cases):
            return Found([], [])
        return case_files.find_beside(source.path)

    def _why_no_cases(self, plan: Plan) -> str:
        if self.options.reference and plan.unanswered:
            return plan.notes[0]
        if self.options.reference:
            return "--reference needs inputs: give --generator or --fixtures"
        who = "it" if self.problem else f"{which.NOT_THE_DEFAULT}, so it"
        lack = "there is no input.txt beside it"
        if plan.notes:
            lack = plan.notes[0].removeprefix("left out: ")
        elif plan.unused:
            lack += f", and {_not_used(plan.unused)}"
        return f"{who} needs a case of its own, but {lack}. {which.NEEDS_AN_ANSWER}"

    def plan_for_an_output(self) -> Plan:
        if not self.given.cases and self.problem not in (None, which.DEFAULT):
            raise JudgeError("--output needs one case: give it with --fixtures")
        example = which.DEFAULT.cases(self.scratch)[:1]
        plan = self._given_plan(None) or Plan(which.DEFAULT, example, "the course's example")
        if len(plan.cases) > 1:
            raise JudgeError(f"--output needs one case, but there are {plan.description}")
        return plan

    def heading(self, source: str, title: str, plan: Plan, program: Program | None) -> Heading:
        parts = [plan.description, f"up to {SEEDS} generated inputs" if self.seeds else ""]
        notes = plan.notes
        if self.options.is_a_class and plan.uses_cases_beside and not self.options.has_rows:
            notes += (f"it was graded on cases of its own: {plan.description}",)
        return Heading(
            source=source,
            title=title,
            problem_name=plan.problem.name,
            problem=plan.problem.title,
            cases=" and ".join(filter(None, parts)),
            notes=notes,
            unused=_not_used(plan.unused),
            uses_cases_beside=plan.uses_cases_beside,
            has_only_users_cases=isinstance(plan.problem, OtherChallenge) and bool(program),
            reference=self.options.reference or "",
            generator=self.options.generator or "",
            toolchain=tool_summary(program) if program else "",
        )

    def _given_plan(self, program: Program | None) -> Plan | None:
        """The plan for `--fixtures`.

        A known problem answers an input without an output only if the program is for that problem.
        """
        if not self.options.fixtures:
            return None
        problem = self._given_problem
        if not problem:
            bare = [files for files in self.given.cases if not files.expected]
            problem = which.which_problem(bare, program) if bare else which.OTHER
        if problem not in self._given_plans:
            plan = given_plan(self.given, self.options.fixtures, problem, self.scratch)
            self._given_plans[problem] = plan
        return self._given_plans[problem]

    def _helper(self, role: str, argument: str) -> Helper:
        with self.observer.waiting_for(f"compiling the {role}"):
            return Helper(role, sources.load(argument), self.scratch, self.limits)


def _not_used(paths: tuple[Path, ...]) -> str:
    if not paths:
        return ""
    folders = sum(path.is_dir() for path in paths)
    counts = (len(paths) - folders, "file"), (folders, "folder")
    what = " and ".join(counted(number, noun) for number, noun in counts if number)
    top = Path(os.path.commonpath([path.absolute().parent for path in paths]))
    names = a_few([str(path.absolute().relative_to(top)) for path in paths])
    return f"{what} {'are' if len(paths) > 1 else 'is'} not used: {names}"
