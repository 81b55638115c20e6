"""Holds what all the sources of one command share, and makes the plan for each."""

from __future__ import annotations

import os
from functools import partial
from pathlib import Path

from harness.cases import pairing, plain_files
from harness.cases.pairing import FoundCases
from harness.cases.plan import Plan, default_plan, given_plan
from harness.cases.seeds import SEEDS, Seeds
from harness.check import sources
from harness.errors import JudgeError
from harness.languages.languages import DREDD_SECONDS
from harness.model.findings import Heading
from harness.model.options import Observer, Options
from harness.model.source import Source
from harness.paths import user_path
from harness.problems import which
from harness.problems.problem import OtherChallenge, Problem
from harness.run import sandbox
from harness.run.helper import Helper
from harness.run.program import Program
from harness.run.sandbox import Sandbox
from harness.run.system import process
from harness.run.system.watch import Limits
from harness.text import a_few, counted


class Planner:
    def __init__(self, options: Options, scratch: Path, observer: Observer) -> None:
        self.options, self.scratch, self.observer = options, scratch, observer
        memory = options.memory_bytes or process.default_memory_limit()
        self.limits = Limits(options.seconds or DREDD_SECONDS, memory)
        self.uses_sandbox = _has_a_sandbox(options, scratch)
        self.problem: Problem | None = which.PROBLEMS.get(options.problem or "")
        self.seeds: Seeds | None = None
        self._given_plans: dict[Problem, Plan] = {}
        self._beside: dict[Path, FoundCases] = {}
        # Every case is found, and if need be copied, before any program runs.
        with observer.waiting_for("preparing the cases"):
            self.given = self._given_cases()
            if not options.fixtures:
                for argument in options.sources:
                    self._cases_in(sources.folder_of(argument))
        self._start_helpers()
        self._given_problem = self.problem or which.problem_of_cases(self.given.cases)

    def load(self, argument: str | None) -> Source:
        """The source. In a class it must be a program.*, as the course's client sends no other."""
        if self.options.has_several_submissions:
            return sources.load(argument)
        helpers = [user_path(x) for x in (self.options.reference, self.options.generator) if x]
        return sources.load(argument, partial(sources.only_source_in, helpers=helpers))

    def sandbox_for(self, source: Source) -> Sandbox | None:
        """A sandbox that hides every source and every case."""
        if not self.uses_sandbox:
            return None
        options = self.options
        named = [*(options.sources or ["."]), options.reference, options.generator]
        paths = [source.path, options.fixtures, *map(user_path, filter(None, named))]
        for found in (self.given, self._cases_beside(source), *self._beside.values()):
            for files in found.cases:
                paths += [files.given_input, files.given_answer]
        return sandbox.hiding(filter(None, paths))

    def _given_cases(self) -> FoundCases:
        if not self.options.fixtures:
            return FoundCases([], [])
        found = self._safe(pairing.find(self.options.fixtures))
        note = self.observer.note
        cases = [plain_files.as_plain_utf8(each, self.scratch, note) for each in found.cases]
        if self.options.seconds:
            cases = [each._replace(limit_file=None) for each in cases]
        return found._replace(cases=cases)

    def _cases_in(self, folder: Path) -> FoundCases:
        if folder not in self._beside:
            self._beside[folder] = self._safe(pairing.find_beside(folder))
        return self._beside[folder]

    def _safe(self, found: FoundCases) -> FoundCases:
        """The cases, out of reach of a program that writes over its own expected output."""
        is_safe = self.uses_sandbox and sandbox.blocks_truncation()
        return found if is_safe else plain_files.copied(found, self.scratch)

    def _start_helpers(self) -> None:
        options = self.options
        reference = self._helper("reference", options.reference) if options.reference else None
        if reference:
            self.problem = OtherChallenge(reference)
        if options.generator:
            self.problem = self.problem or which.OTHER
            generator = self._helper("generator", options.generator)
            self.seeds = Seeds(generator, reference, self.scratch)

    def plan_for(self, source: Source, program: Program | None, folder: Path) -> Plan:
        """A source's plan. The program may be run, to tell which problem it is for."""
        plan = self._given_plan(program) or default_plan(
            self._cases_beside(source), program, self.problem, folder, self.observer.note
        )
        has_a_useful_input = plan.unanswered and not self.options.reference
        if not plan.cases and not has_a_useful_input and not self.seeds:
            raise self._no_cases(plan)
        return plan

    def _cases_beside(self, source: Source) -> FoundCases:
        """The cases beside a source, unless others are given, or a class gets the built-in ones."""
        has_built_in_cases = self.problem and not isinstance(self.problem, OtherChallenge)
        has_other_cases = self.options.fixtures or (
            self.options.has_several_submissions and has_built_in_cases
        )
        if not source.path or has_other_cases:
            return FoundCases([], [])
        return self._cases_in(source.path.parent)

    def _no_cases(self, plan: Plan) -> JudgeError:
        if plan.unchecked:
            return JudgeError(plan.unchecked, "unchecked-case")
        if self.options.reference and plan.unanswered:
            return JudgeError(plan.notes[0], "helper-failed")
        if self.options.reference:
            return JudgeError("--reference needs inputs: give --generator or --fixtures", "usage")
        if plan.notes:
            why = plan.notes[0].removeprefix("left out: ")
            return JudgeError(f"{why}. {which.NEEDS_AN_ANSWER}", "no-sample")
        unused = f", and {_not_used(plan.unused)}" if plan.unused else ""
        sentence = f"there is no sample beside the program{unused}. {which.ADD_A_SAMPLE}"
        return JudgeError(sentence, "no-sample")

    def plan_for_an_output(self) -> Plan:
        if not self.given.cases and self.problem not in (None, which.DEFAULT):
            raise JudgeError("--output needs one case: give it with --fixtures", "usage")
        example = which.DEFAULT.cases(self.scratch)[:1]
        plan = self._given_plan(None) or Plan(
            which.DEFAULT, example, "the course's example", is_assumed=not self.problem
        )
        if not plan.cases:
            raise self._no_cases(plan)
        if len(plan.cases) > 1:
            raise JudgeError(f"--output needs one case, but there are {plan.description}", "usage")
        return plan

    def heading(self, source: str, title: str, plan: Plan, program: Program | None) -> Heading:
        parts = [plan.description, f"up to {SEEDS} generated inputs" if self.seeds else ""]
        notes, options = plan.notes, self.options
        if options.has_several_submissions and plan.uses_cases_beside and not options.has_rows:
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
            is_assumed=plan.is_assumed,
            has_only_users_cases=isinstance(plan.problem, OtherChallenge) and bool(program),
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
            source = sources.load(argument)
            return Helper(role, source, self.scratch, self.limits, self.sandbox_for(source))


def _has_a_sandbox(options: Options, scratch: Path) -> bool:
    """Whether runs are sandboxed. One's own program may do without that, but not a class."""
    if not options.uses_sandbox:
        return False
    failure = sandbox.self_test(scratch)
    if failure and options.has_several_submissions:
        raise JudgeError(
            f"this machine cannot keep the programs away from your files ({failure}). "
            "If you trust them all, pass --unconfined"
        )
    return not failure


def _not_used(paths: tuple[Path, ...]) -> str:
    if not paths:
        return ""
    folders = sum(path.is_dir() for path in paths)
    counts = (len(paths) - folders, "file"), (folders, "folder")
    what = " and ".join(counted(number, noun) for number, noun in counts if number)
    top = Path(os.path.commonpath([path.absolute().parent for path in paths]))
    names = a_few([str(path.absolute().relative_to(top)) for path in paths])
    return f"{what} {'are' if len(paths) > 1 else 'is'} not used: {names}"
