"""Explains a check within its budget: it gathers the facts, and then asks each finder for hints."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from explain.budget import VARIABLE, Budget, chosen_seconds
from explain.builds.sanitizer_build import SanitizerBuild
from explain.crashes.messages import read_traceback
from explain.crashes.sanitizer_runs import error_in_a_pass, missing_checks
from explain.languages import support_for
from explain.rerunner import CannotRebuildError
from harness.check.check import Explain, ExplainRequest, Explanation
from harness.check.ranking import STEPS, could_be_shown, ranked
from harness.model.hint import Hint, Strength
from harness.model.options import Observer, Options
from harness.model.results import FailingCases
from harness.run.program import Program
from harness.text import listed, one_line

STEPS_ALONE, STEPS_BESIDE_A_GUESS = 13, 9  # The table of steps takes at most this many rows.


def explainer(program: Program | None, options: Options, observer: Observer) -> Explain:
    """Starts the sanitizer build beside dredd's, and returns the function that explains."""
    seconds = chosen_seconds()
    sanitizer = SanitizerBuild(program) if program else None
    if program and sanitizer and sanitizer.recipe.has_sanitizers and not program.build().succeeded:
        sanitizer.program.cancel_build()

    def explain(request: ExplainRequest) -> Iterator[Explanation]:
        results = request.results
        ended = (each.run.seconds for each in results.graded_runs if not each.run.stop)
        budget = Budget(seconds, quickest_run=min(ended, default=0))
        if results.failed:
            with observer.waiting_for("looking for the cause (Ctrl-C ends the report)"):
                yield from _explain_a_failure(request, results.failed, sanitizer, options, budget)
        elif sanitizer:
            with observer.waiting_for("looking for memory errors"):
                hints = [*request.hints, *error_in_a_pass(sanitizer, results, budget)]
            hints += missing_checks(sanitizer)
            if budget.has_timed_out:
                hints.append(_timed_out("The search for memory errors ran out of time", budget))
            yield Explanation(hints)

    return explain


def _explain_a_failure(
    request: ExplainRequest,
    failed: FailingCases,
    sanitizer: SanitizerBuild | None,
    options: Options,
    budget: Budget,
) -> Iterator[Explanation]:
    from explain.features import Features  # A pass need not load these two.
    from explain.records.cases import first_facts

    hints = list(request.hints)
    facts, rerunner = first_facts(request, failed, options, budget, read_traceback)
    features = Features(sanitizer, request.seeds, failed.output, options)
    for investigate, share in features.investigations(request.needs_only_the_place):
        with budget.at_most(share), _noting_errors(hints):
            facts = investigate(facts, rerunner)
    yield Explanation(hints, facts.where)
    if request.needs_only_the_place:
        return

    for strength, find, share in features.finders(facts):
        if could_be_shown(strength, hints):
            with budget.at_most(share), _noting_errors(hints):
                hints += [hint.at_most(strength) for hint in find(facts, rerunner)]
            yield Explanation(hints, facts.where)

    steps = None
    with _noting_errors(hints):
        steps = features.trace(facts, rerunner, max_height=_room_for_steps(hints))
    remark = ""
    has_found_nothing = all(x.strength in (Strength.SEEN, Strength.NOTE) for x in ranked(hints))
    if budget.has_timed_out:
        hints.append(_timed_out("The search for a cause ran out of time", budget))
    elif rerunner.may_run and has_found_nothing:
        remark = f"No cause was found. {_what_it_lacks(request.program)}".strip()
    yield Explanation(hints, facts.where, steps, remark)


def _room_for_steps(hints: list[Hint]) -> int:
    if not could_be_shown(STEPS, hints):
        return 0
    return STEPS_BESIDE_A_GUESS if any(x.is_guess for x in ranked(hints)) else STEPS_ALONE


def _what_it_lacks(program: Program | None) -> str:
    """A sentence on the features that the program's language does not get, if there are any."""
    if not program:
        return ""
    support = support_for(program.language)
    features = {"trace": support.tracer, "edits": support.mutation}
    lacking = [feature for feature, has_it in features.items() if not has_it]
    return f"{program.language.name} gets no {listed(lacking, 'or')}." if lacking else ""


def _timed_out(opening: str, budget: Budget) -> Hint:
    sentence = f"{opening}. `{VARIABLE}={4 * budget.seconds:g}` gives it more."
    return Hint("cut-short", sentence, strength=Strength.NOTE)


@contextlib.contextmanager
def _noting_errors(hints: list[Hint]) -> Iterator[None]:
    """Turns an exception into a note, so that a bug in one feature cannot stop the report."""
    try:
        yield
    except CannotRebuildError as reason:
        sentence = f'The report has no "printed by", steps or edits, since {reason}.'
        hints.append(Hint("no-copies", sentence, strength=Strength.NOTE))
    except Exception as error:
        sentence = one_line(f"A part of the judge failed, so a hint may be missing ({error!r}).")
        hints.append(Hint("judge-error", sentence, strength=Strength.NOTE))
