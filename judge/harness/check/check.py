"""One check, from a source or a saved output to its findings, and what it asks of an explainer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple, Optional

from harness.cases.seeds import Seeds
from harness.check.basic_hints import basic_hints
from harness.check.evidence import run_everything
from harness.check.other_tools import tool_note
from harness.check.planner import Planner
from harness.check.ranking import hint_with_the_line, ranked
from harness.check.verdicts import FAILED, Evidence, decide
from harness.dredd import file_names
from harness.languages.languages import BY_EXTENSION
from harness.model.findings import Findings, Heading, Reason, Steps, Where
from harness.model.hint import Hint
from harness.model.options import Observer, Options
from harness.model.results import NO_VERDICT, FailingCases, Results
from harness.model.source import Source
from harness.problems.problem import Problem
from harness.problems.which import may_be_a_dialer, wrong_problem
from harness.run import grader
from harness.run.compiler import Compilation, read_build, require_true_failure
from harness.run.program import Program
from harness.run.system import scratch
from harness.run.system.process import temporary_folder

# After these reasons for no verdict, a failure is still the program's own, and is explained.
ABOUT_THE_ERROR = ("limit", "other-version")


class ExplainRequest(NamedTuple):
    program: Program | None  # A saved output has none.
    problem: Problem
    results: Results
    hints: list[Hint]  # These are the harness's own.
    seeds: Seeds | None = None
    needs_only_the_place: bool = False  # The program may be right, so no cause is looked for.


class Explanation(NamedTuple):
    hints: list[Hint]  # These are not ranked yet.
    where: Where | None = None
    steps: Steps | None = None
    remark: str = ""


# It yields an explanation whenever it has learnt more, and the last one is complete.
Explain = Callable[[ExplainRequest], Iterator[Explanation]]
# It gets the program before any case runs, so that its own build can run beside dredd's.
Explainer = Callable[[Optional[Program], Options, Observer], Explain]


def check_source(
    given: Source, planner: Planner, observer: Observer, explainer: Explainer | None
) -> tuple[Heading, Findings]:
    source = planner.problem.runnable(given) if planner.problem else given
    other_problem = wrong_problem(given, planner.problem)
    with temporary_folder() as folder, ExitStack() as files:
        with observer.waiting_for("compiling"):
            program, explain = _started(source, planner, folder), None
            if explainer and program and not other_problem:
                explain = explainer(program, planner.options, observer)
            compiled = _compiled(program)
        with observer.waiting_for("preparing the cases"):
            plan = planner.plan_for(source, None if other_problem else program, folder)
        title = source.name if planner.options.sources else source.label
        heading = planner.heading(source.label, title, plan, program)
        observer.announce(heading)

        evidence = Evidence(plan, Results([], plan.cases), source, compiled)
        if program:
            evidence = evidence._replace(
                tool=program.tool,
                limits=program.limits,
                is_sandboxed=bool(program.sandbox),
                is_leetcode_answer=bool(other_problem),
            )
        if program and not compiled.has_failed:
            has_rows = planner.options.has_rows
            evidence = run_everything(
                evidence, program, planner.seeds, files, observer, has_rows=has_rows
            )

        hints = basic_hints(source, compiled, evidence.results, other_problem)
        request = ExplainRequest(program, plan.problem, evidence.results, hints, planner.seeds)
        return heading, _findings(evidence, request, explain, observer)


def check_output(
    argument: str, planner: Planner, observer: Observer, explainer: Explainer | None
) -> tuple[Heading, Findings]:
    """Checks a saved output, which needs no build and no run. `-` is standard input."""
    plan = planner.plan_for_an_output()
    name = "standard input" if argument == "-" else argument
    with open(0 if argument == "-" else argument, "rb") as saved, scratch.capture_file() as output:
        heading = planner.heading(name, name, plan, None)
        observer.announce(heading)

        recorded = grader.as_recorded(grader.grade_saved(saved, plan.cases[0], output), output)
        failed = None if recorded.passed else FailingCases(recorded, output, recorded)
        results = Results([recorded.graded], [], failed)
        request = ExplainRequest(None, plan.problem, results, [])
        explain = explainer(None, planner.options, observer) if explainer else None
        is_no_dialer = bool(plan.is_assumed and failed and not may_be_a_dialer(None, recorded, ()))
        evidence = Evidence(plan, results, is_no_dialer=is_no_dialer)
        return heading, _findings(evidence, request, explain, observer)


def without_a_verdict(reason: Reason) -> Findings:
    return Findings(NO_VERDICT, FAILED, graded_runs=[], not_run=[], hints=[], reason=reason)


def _started(source: Source, planner: Planner, folder: Path) -> Program | None:
    """The program, with its build under way. A source that dredd cannot build has none."""
    if source.extension not in BY_EXTENSION or file_names.obstacle(source):
        return None
    program = Program(source, folder, planner.limits, sandbox=planner.sandbox_for(source))
    stubs = program.language.tool.stubs(source) if program.language.tool else {}
    for name, text in stubs.items():
        (program.folder / name).write_text(text, encoding="utf-8")
    program.start_build()
    return program


def _compiled(program: Program | None) -> Compilation:
    if not program:
        return Compilation()
    if not (build := program.build()).succeeded:
        require_true_failure(program, build)
    return read_build(program)


def _findings(
    evidence: Evidence, request: ExplainRequest, explain: Explain | None, observer: Observer
) -> Findings:
    verdict, status, reason = decide(evidence)
    results, compiled = evidence.results, evidence.compiled
    if reason and reason.kind not in ABOUT_THE_ERROR:
        return _withheld(reason, request, explain)
    observer.show_cases(results.graded_runs)
    findings = Findings(
        verdict=verdict,
        status=status,
        reason=reason,
        graded_runs=results.graded_runs,
        not_run=[case.name for case in results.not_run],
        generated=results.generated,
        unanswered=results.unanswered,
        compiler_message=compiled.message if compiled.has_failed else "",
        hints=[],
        tool_note=tool_note(request.program, verdict, compiled.message),
    )
    findings = _with_hints(findings, request.hints)
    if not explain or compiled.has_failed:
        return findings
    observer.keep(findings)
    for explanation in explain(request):
        findings = _with_hints(findings, explanation.hints)._replace(
            compiler_message=compiled.message if explanation.where else "",
            where=explanation.where,
            steps=explanation.steps,
            remark=explanation.remark,
        )
        observer.keep(findings)
    return findings


def _withheld(reason: Reason, request: ExplainRequest, explain: Explain | None) -> Findings:
    """No verdict and no cause of a failure, but the warnings that hold for a pass."""
    results, hints = request.results, []
    if explain and request.program and not results.failed:
        hints = list(explain(request))[-1].hints
    elif explain and reason.kind == "blank-lines":
        where = list(explain(request._replace(needs_only_the_place=True)))[-1].where
        if where and where.printed_at:
            reason = reason._replace(sentence=f"{reason.sentence} (line {where.printed_at} does)")
    findings = _with_hints(without_a_verdict(reason), hints)
    return findings._replace(unanswered=results.unanswered, generated=results.generated)


def _with_hints(findings: Findings, hints: list[Hint]) -> Findings:
    shown = ranked(hints)
    return findings._replace(hints=shown, hint_with_the_line=hint_with_the_line(shown))
