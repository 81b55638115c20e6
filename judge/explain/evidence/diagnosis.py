"""Diagnoses a failure. Every run that explains one starts here, in the order written."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO

from explain.copies.checked import Checked
from explain.copies.copier import NoCopiesError
from explain.evidence import checked_runs, reruns
from explain.evidence.edit_search import may_an_edit_help, search_for_edits
from explain.evidence.excerpt import wrong_line
from explain.evidence.experiments import channels, layouts, queries
from explain.evidence.fitting import imitations
from explain.evidence.growth import measure_growth
from explain.evidence.more_cases import more_cases
from explain.evidence.printers import start_traced_copy
from explain.evidence.record import failing_record
from explain.evidence.shrink import shrink
from explain.evidence.steps.steps import steps_to_the_failure, without_a_trace
from explain.evidence.trials import Trials
from explain.evidence.where import where_of
from explain.model.diagnosis import Channels, Diagnosis, Experiments
from explain.model.failure import CheckedRun, Failure, Growth, MoreCases
from explain.model.knowledge import Knowledge
from explain.model.outputs import not_blank
from explain.model.steps import WrongLine
from explain.problems.which import knowledge_for
from harness.check.explaining import Graded
from harness.model.case import Case
from harness.model.options import Observer, Options
from harness.model.outcome import Failed, Results, Trial
from harness.model.verdict import SUCCESS
from harness.problems.problem import Agreement, agreement
from harness.run.system import scratch

# After a crash of one of these kinds, there are no steps or far too many.
WITHOUT_STEPS = ("syntax", "recursion", "stack-overflow", "out-of-memory")


class _Troubles:
    """What kept a step of the diagnosis from finishing."""

    def __init__(self) -> None:
        self.judge_errors: list[str] = []
        self.why_no_copies = ""

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Notes a trouble and ends only the block, so that a bug here cannot cost the verdict."""
        try:
            yield
        except NoCopiesError as reason:
            self.why_no_copies = str(reason)
        except Exception as error:
            self.judge_errors.append(repr(error))


def diagnose(
    graded: Graded,
    failed: Failed,
    checked: Checked | None,
    options: Options,
    files: ExitStack,
    observer: Observer,
) -> Iterator[Diagnosis]:
    """The diagnosis as it grows: with the place of the failure, with its causes, with edits."""
    program, results, more = graded.program, graded.results, MoreCases()
    troubles = _Troubles()
    with observer.waiting_for("looking for the wrong line"):
        if program and graded.seeds and not options.is_quick:
            more = more_cases(program, graded.seeds, results.outcomes)
        problem = knowledge_for(graded.problem, failed.case)
        cases = _agreeing_cases(problem, failed.case, results.kept + more.tried)
        trials = Trials(program, problem, cases, is_quick=options.is_quick)
        failure = _failure(checked, results, more, failed, trials, options, files, troubles)
        where = where_of(failure, failed.output, graded.problem, trials)
    errors = troubles.judge_errors
    known = Diagnosis(failure, where, problem, trials.seen, Experiments(), [], None, errors)
    yield known
    # Another run shows nothing about a program whose results vary, or that never starts.
    if not failure.variation and not failure.never_starts:
        with observer.waiting_for("looking for the cause"), troubles.noted():
            tried = _experiments(failure, trials)
            imitated = imitations(failure, problem, trials.seen, tried.has_run_telling_inputs)
            known = known._replace(seen=trials.seen, experiments=tried, imitations=imitated)
    # An edit that mends only one case is a guess, and replaces nothing.
    yield known._replace(is_settled=sum(not each for each in failure.passed.values()) == 1)
    if trials.may_run and may_an_edit_help(failure, known.experiments):
        with observer.waiting_for("trying small edits") as show_progress, troubles.noted():
            search = search_for_edits(failure, trials, options, show_progress)
            known = known._replace(edit_search=search)
        yield known


def _agreeing_cases(problem: Knowledge, failed: Trial, others: tuple[Trial, ...]) -> list[Trial]:
    """The failed case, and the others whose answers the problem does not contradict."""
    cases = [failed]
    for trial in others:
        case = trial.outcome.case
        if case == failed.outcome.case:
            continue
        knows_the_answer = problem.queries(trial.input) and not problem.has_users_reference
        if knows_the_answer and agreement(problem, case) is not Agreement.FULL:
            continue
        cases.append(trial)
    return cases


def _failure(
    checked_build: Checked | None,
    results: Results,
    more: MoreCases,
    failed: Failed,
    trials: Trials,
    options: Options,
    files: ExitStack,
    troubles: _Troubles,
) -> Failure:
    case, passed = failed.case, _passed_by_case(results, more)
    traced = None
    with troubles.noted():  # It is built in the background, while the case is shrunk.
        traced = start_traced_copy(trials, case, None, options)

    smallest, is_minimal = case, False
    with troubles.noted():
        smallest, is_minimal = shrink(case, trials)
    output = failed.output
    if smallest is not case:
        output = files.enter_context(scratch.capture_file())
        output.write(smallest.printed)

    variation, growth, checked = "", None, CheckedRun()
    with troubles.noted():
        variation, growth, checked = _run_again(checked_build, case, smallest, trials)
        if crash_line := _crash_line(smallest, checked, trials):
            traced = start_traced_copy(trials, smallest, crash_line, options)

    wrong, record = _wrong_line(smallest, output), None
    printing, steps, shows_all = None, None, options.shows_all_steps
    if not variation:
        with troubles.noted():
            record = failing_record(smallest, wrong.filled_before, trials)
    if traced and not variation:
        with troubles.noted():
            printing = traced.printing(smallest, list(passed), more.untried)
            steps = steps_to_the_failure(
                traced, smallest, wrong, record, printing, shows_all=shows_all
            )
    if not steps and not troubles.why_no_copies:
        steps = without_a_trace(trials, smallest, varies=bool(variation), shows_all=shows_all)

    return Failure(
        smallest=smallest,
        output=output,
        case=case,
        deciding=failed.deciding,
        is_minimal=is_minimal,
        program=trials.program,
        passed=passed,
        more=more,
        variation=variation,
        crash=trials.crash_of(smallest),
        deciding_crash=trials.crash_of(failed.deciding),
        checked=checked,
        growth=growth,
        printing=printing,
        wrong=wrong,
        record=record,
        steps=steps,
        why_no_copies=troubles.why_no_copies,
    )


def _passed_by_case(results: Results, more: MoreCases) -> dict[Case, bool | None]:
    passed: dict[Case, bool | None] = {}
    for outcome in results.outcomes:
        passed[outcome.case] = outcome.verdict == SUCCESS
    for trial in more.tried:
        passed[trial.outcome.case] = trial.passed
    for case in results.not_run:
        passed[case] = None
    return passed


def _run_again(
    build: Checked | None, case: Trial, smallest: Trial, trials: Trials
) -> tuple[str, Growth | None, CheckedRun]:
    """Whether its results vary, how its time grows, and what a checked run shows."""
    if not build:
        return "", None, CheckedRun()
    # A huge case is slow to run again.
    variation = reruns.variation(build.plain, case if case.is_whole else smallest)
    growth = None
    if smallest.run.stop:
        growth = measure_growth(trials.problem.series(smallest.input), trials)
    checked = checked_runs.examine_failure(build, smallest, trials.crash_of(smallest))
    return variation, growth, checked


def _crash_line(trial: Trial, checked: CheckedRun, trials: Trials) -> int | None:
    """The line of a crash that can have steps."""
    fault = checked.fault or trials.crash_of(trial)
    return fault.line if trial.has_crashed and fault and fault.kind not in WITHOUT_STEPS else None


def _wrong_line(trial: Trial, output: BinaryIO) -> WrongLine:
    lines = trial.printed.splitlines(keepends=True)
    difference = trial.outcome.difference
    index = wrong_line(difference, output) - 1 if difference else len(lines)
    return WrongLine(index, len(not_blank(b"".join(lines[:index]))))


def _experiments(failure: Failure, trials: Trials) -> Experiments:
    """Runs every experiment. They share one budget of runs, so the most telling go first."""
    failed = failure.smallest
    hang_on_empty_input = queries.hang_on_empty_input(failed, trials)
    tidying = layouts.tidying_that_passes(failure, trials)
    other_channels = channels.other_channels(failure, trials)
    layout = layouts.layout_that_passes(failure, trials)

    has_a_layout = bool(layout and not layout.is_guess)
    is_explained = bool(tidying) or has_a_layout or other_channels != Channels()
    is_explained = is_explained or failure.has_only_extra_output
    return Experiments(
        tidying=tidying,
        layout=layout,
        channels=other_channels,
        have_found_the_answer=is_explained,
        hang_on_empty_input=hang_on_empty_input,
        repeated_query=queries.repeated_query(failed, trials.problem),
        # Once the answer is found, these runs could add nothing.
        has_run_telling_inputs=not is_explained and queries.run_telling_inputs(failure, trials),
        silenced=None if is_explained else queries.silenced(failed, trials),
    )
