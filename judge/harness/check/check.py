"""One check, from a source or a saved output to its findings, and what it asks of an explainer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Optional

from harness.cases.seeds import Seeds
from harness.cases.slips import without_slips
from harness.check.case_runs import run_cases
from harness.check.other_tools import tool_note
from harness.check.own_hints import own_hints
from harness.check.planner import Planner
from harness.check.verdicts import Decision, decide, doubt_about, without_a_verdict
from harness.dredd.languages import BY_EXTENSION
from harness.dredd.requirements import missing_modules, upload_warnings
from harness.model.findings import Findings, Heading, Steps, Where
from harness.model.hint import Hint
from harness.model.options import Observer, Options
from harness.model.outcome import Failed, Results
from harness.model.source import Source
from harness.problems.problem import Problem
from harness.problems.which import wrong_problem
from harness.run import grader
from harness.run.compiler import Compiled, read_build, require_true_failure
from harness.run.program import Program
from harness.run.system import scratch
from harness.run.system.process import tidy_folder


class Graded(NamedTuple):
    program: Program | None  # A saved output has none.
    problem: Problem
    results: Results
    hints: list[Hint]  # These are the harness's own.
    seeds: Seeds | None = None


class Explanation(NamedTuple):
    hints: list[Hint]
    hint_with_the_line: Hint | None = None  # Its line is the one to look at first.
    where: Where | None = None
    steps: Steps | None = None
    is_settled: bool = False  # What follows can only add guesses and notes.


# It yields an explanation after each stage, and the last one is complete.
Explain = Callable[[Graded], Iterator[Explanation]]
# It gets the program before any case runs, so that its own build can run beside dredd's.
Explainer = Callable[[Optional[Program], Options, Observer], Explain]


def check_source(
    argument: str | None, planner: Planner, observer: Observer, explainer: Explainer | None
) -> tuple[Heading, Findings]:
    given = planner.load(argument)
    source = planner.problem.runnable(given) if planner.problem else given
    other_problem = wrong_problem(given, planner.problem)
    with tidy_folder() as folder, ExitStack() as files:
        with observer.waiting_for("compiling"):
            program, explain = _started(source, planner, folder), None
            if explainer and program and not other_problem:
                explain = explainer(program, planner.options, observer)
            compiled = _compiled(program)
        with observer.waiting_for("preparing the cases"):
            plan = planner.plan_for(source, None if other_problem else program, folder)
        title = source.name if argument else source.label
        heading = planner.heading(source.label, title, plan, program)
        observer.announce(heading)

        results = Results([], plan.cases)
        if program and not compiled.has_failed:
            with observer.waiting_for("preparing the cases"):
                plan = without_slips(plan, program)
            if plan.why_no_verdict:
                return heading, without_a_verdict(plan.why_no_verdict)
            results = run_cases(program, plan, planner.seeds, files, observer, planner.options)
            if doubt := doubt_about(plan, program, results):
                graded = Graded(program, plan.problem, results, upload_warnings(source))
                return heading, _withheld(doubt, graded, explain)
            observer.show_cases(results.outcomes)
        decision = decide(source, program, results)

        hints = own_hints(source, compiled, results, other_problem)
        graded = Graded(program, plan.problem, results, hints, planner.seeds)
        return heading, _findings(decision, graded, compiled, explain, observer)


def check_output(
    argument: str, planner: Planner, observer: Observer, explainer: Explainer | None
) -> tuple[Heading, Findings]:
    """Checks a saved output, which needs no build and no run. `-` is standard input."""
    plan = planner.plan_for_an_output()
    name = "standard input" if argument == "-" else argument
    with open(0 if argument == "-" else argument, "rb") as saved, scratch.capture_file() as output:
        heading = planner.heading(name, name, plan, None)
        observer.announce(heading)

        trial = grader.as_trial(grader.grade_saved(saved, plan.cases[0], output), output)
        failed = None if trial.passed else Failed(trial, output, trial)
        results = Results([trial.outcome], [], failed)
        if doubt := plan.why_no_verdict or doubt_about(plan, None, results):
            return heading, without_a_verdict(doubt)
        observer.show_cases(results.outcomes)

        graded = Graded(None, plan.problem, results, [])
        explain = explainer(None, planner.options, observer) if explainer else None
        return heading, _findings(
            decide(None, None, results), graded, Compiled(), explain, observer
        )


def _started(source: Source, planner: Planner, folder: Path) -> Program | None:
    """The program, with its build under way. A source in an unknown language has none."""
    if source.extension not in BY_EXTENSION:
        return None
    program = Program(source, folder, planner.limits, confinement=planner.confinement_for(source))
    for name, text in missing_modules(source).items():
        (program.folder / name).write_text(text, encoding="utf-8")
    program.start_build()
    return program


def _compiled(program: Program | None) -> Compiled:
    if not program:
        return Compiled()
    if not (build := program.build()).succeeded:
        require_true_failure(program, build)
    return read_build(program)


def _withheld(doubt: str, graded: Graded, explain: Explain | None) -> Findings:
    """No verdict and no cause of a failure, but the warnings that hold all the same."""
    hints = graded.hints
    if explain and not graded.results.failed:
        hints = list(explain(graded))[-1].hints
    return without_a_verdict(doubt)._replace(
        hints=hints,
        hint_with_the_line=_first_with_a_line(hints),
        unanswered=graded.results.unanswered,
    )


def _first_with_a_line(hints: list[Hint]) -> Hint | None:
    return next((hint for hint in hints if hint.line), None)


def _findings(
    decision: Decision,
    graded: Graded,
    compiled: Compiled,
    explain: Explain | None,
    observer: Observer,
) -> Findings:
    program, results = graded.program, graded.results
    findings = Findings(
        verdict=decision.verdict,
        status=decision.status,
        error=decision.error,
        outcomes=results.outcomes,
        not_run=[case.name for case in results.not_run],
        generated=results.generated,
        unanswered=results.unanswered,
        compiler_message=compiled.message if compiled.has_failed else "",
        hints=graded.hints,
        hint_with_the_line=_first_with_a_line(graded.hints),
    )
    if program:
        note = tool_note(program, decision.verdict, compiled.message, results)
        findings = findings._replace(tool_note=note)
    if not explain or compiled.has_failed:
        return findings
    for explanation in explain(graded):
        findings = findings._replace(
            compiler_message=compiled.message if explanation.where else "",
            hints=explanation.hints,
            hint_with_the_line=explanation.hint_with_the_line,
            where=explanation.where,
            steps=explanation.steps,
        )
        observer.show_so_far(findings, is_settled=explanation.is_settled)
    return findings
