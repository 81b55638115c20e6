"""Studies a failure: shrinks its smallest case, runs it again, and reads what went wrong."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from harness.copies.copier import NoCopiesError
from harness.evidence import checked_runs, growth, reruns
from harness.evidence.evidence import Study, Subject
from harness.evidence.printers import MarkedCopy, start_marked_copy
from harness.evidence.shrink import shrink
from harness.evidence.trials import Trials
from harness.evidence.where import narrowed, whole_case, with_writers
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
    trials = _trials(subject, problem.for_failure(case), case, results.kept)

    def attempt(step: Callable[[], Value], otherwise: Value) -> Value:
        try:
            return step()
        except Exception as error:  # A bug in the judge must not cost the verdict.
            troubles.append(repr(error))
            return otherwise

    trials.follow(options)
    unmarked: tuple[MarkedCopy | None, str] = (None, "")
    marked, why_no_copies = attempt(lambda: _start_marked_copy(case, trials), unmarked)
    smallest, is_minimal = attempt(lambda: shrink(case, trials), (case, False))
    output = failed.output
    if smallest is not case:
        output = files.enter_context(scratch.capture_file())
        output.write(smallest.printed)
    passed = {each.case: each.verdict == SUCCESS for each in results.outcomes}
    failure = Failure(
        smallest=smallest,
        output=output,
        case=case,
        deciding=failed.deciding,
        source=subject.program.source if subject.program else None,
        passed={**passed, **dict.fromkeys(results.not_run)},
        why_no_copies=why_no_copies,
        crash=trials.crash_of(smallest),
        deciding_crash=trials.crash_of(failed.deciding),
    )
    failure = attempt(lambda: _with_more_runs(failure, subject, trials), failure)
    if marked and not failure.variation:
        printing = attempt(lambda: marked.printing(smallest, failure.passed), None)
        failure = failure._replace(printing=printing)
    whole = whole_case(case, failed.output, problem, trials)
    where = attempt(lambda: narrowed(whole, failure, is_minimal, trials), whole)
    return Study(failure, trials, with_writers(where, failure), troubles)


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


def _start_marked_copy(case: Trial, trials: Trials) -> tuple[MarkedCopy | None, str]:
    """It also says why no copy may run, if that is so."""
    if not trials.program or trials.is_quick:
        return None, ""
    try:
        return start_marked_copy(trials.program, case, is_confined=trials.confines_copies), ""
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
