"""Studies a failure: shrinks its smallest case, runs it again, and reads what went wrong."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from harness.copies.copier import NoCopiesError
from harness.evidence import checked_runs, growth, reruns
from harness.evidence.evidence import Study, Subject
from harness.evidence.excerpt import wrong_line
from harness.evidence.printers import TracedCopy, start_traced_copy
from harness.evidence.record import failing_record
from harness.evidence.shrink import shrink
from harness.evidence.steps.choice import chosen_steps
from harness.evidence.steps.leading import leading_to
from harness.evidence.trials import Trials
from harness.evidence.where import where_of
from harness.model.failure import Failure
from harness.model.options import Options
from harness.model.outcome import Trial
from harness.model.problem import Problem, UnknownProblem
from harness.model.results import Failed, Results
from harness.model.verdict import OUTPUT_FORMAT_ERROR, SUCCESS
from harness.problems.answers import Agreement, agreement
from harness.run.system import scratch

Value = TypeVar("Value")


def study(
    subject: Subject,
    problem: Problem,
    results: Results,
    failed: Failed,
    files: ExitStack,
    options: Options,
) -> Study:
    case, troubles = failed.smallest, list[str]()
    trials = _trials(subject, problem.for_failure(case), case, results.kept + results.more.tried)

    def attempt(step: Callable[[], Value], otherwise: Value) -> Value:
        try:
            return step()
        except Exception as error:  # A bug in the judge must not cost the verdict.
            troubles.append(repr(error))
            return otherwise

    trials.follow(options)
    untraced: tuple[TracedCopy | None, str] = (None, "")
    traced, why_no_copies = attempt(lambda: _start_traced_copy(case, trials), untraced)
    smallest, is_minimal = attempt(lambda: shrink(case, trials), (case, False))
    output = failed.output
    if smallest is not case:
        output = files.enter_context(scratch.capture_file())
        output.write(smallest.printed)
    passed = {each.case: each.verdict == SUCCESS for each in results.outcomes}
    passed.update((each.outcome.case, each.passed) for each in results.more.tried)
    failure = Failure(
        smallest=smallest,
        output=output,
        case=case,
        deciding=failed.deciding,
        is_minimal=is_minimal,
        source=subject.program.source if subject.program else None,
        passed={**passed, **dict.fromkeys(results.not_run)},
        more=results.more,
        why_no_copies=why_no_copies,
        crash=trials.crash_of(smallest),
        deciding_crash=trials.crash_of(failed.deciding),
    )
    failure = attempt(lambda: _with_more_runs(failure, subject, trials), failure)
    if traced and not failure.variation:
        failure = attempt(lambda: _with_printing(failure, traced), failure)
    failure = attempt(lambda: _with_steps(failure, trials), failure)
    return Study(failure, trials, where_of(failure, failed.output, problem, trials), troubles)


def _with_printing(failure: Failure, traced: TracedCopy) -> Failure:
    try:
        return failure._replace(
            printing=traced.printing(failure.smallest, [*failure.passed], failure.more.untried)
        )
    except NoCopiesError as reason:
        return failure._replace(why_no_copies=str(reason))


def _with_steps(failure: Failure, trials: Trials) -> Failure:
    difference, printing = failure.smallest.outcome.difference, failure.printing
    wrong = wrong_line(difference, failure.output) - 1 if difference else None
    record = None
    if not failure.is_shrunk and not failure.variation:
        record = failing_record(failure.case, wrong, printing, trials)
    steps = None
    if printing and failure.source and wrong is not None:
        events = leading_to(printing, wrong, record.lines_before if record else 0)
        steps = chosen_steps(events, printing, failure.source)
    return failure._replace(record=record, steps=steps)


def _trials(subject: Subject, problem: Problem, case: Trial, kept: tuple[Trial, ...]) -> Trials:
    """A problem's knowledge says nothing about a case that expects something else."""
    agreed = agreement(problem, case.outcome.case)
    is_the_files_fault = case.outcome.verdict == OUTPUT_FORMAT_ERROR
    if agreed is Agreement.NONE or (agreed is not Agreement.FULL and is_the_files_fault):
        problem = UnknownProblem()

    def agrees(other: Trial) -> bool:
        is_known = problem.queries(other.input) and not problem.has_users_reference
        return not is_known or agreement(problem, other.outcome.case) is Agreement.FULL

    others = [each for each in kept if each.outcome.case != case.outcome.case and agrees(each)]
    return Trials(subject.program, problem, [case, *others])


def _start_traced_copy(case: Trial, trials: Trials) -> tuple[TracedCopy | None, str]:
    """It also says why no copy may run, if that is so."""
    if not trials.program or trials.is_quick:
        return None, ""
    try:
        return start_traced_copy(trials.program, case, is_confined=trials.confines_copies), ""
    except NoCopiesError as reason:
        return None, str(reason)


def _with_more_runs(failure: Failure, subject: Subject, trials: Trials) -> Failure:
    if not subject.program or not subject.checked:
        return failure
    smallest = failure.smallest
    repeated = failure.case if failure.case.is_whole else smallest  # A huge case is slow to rerun.
    series = trials.problem.series(smallest.input) if smallest.run.stop else []
    return failure._replace(
        variation=reruns.variation(subject.program, repeated),
        growth=growth.measure(series, trials),
        checked=checked_runs.examine_failure(subject.checked, smallest, failure.crash),
    )
