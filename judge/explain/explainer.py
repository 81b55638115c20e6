"""Runs down the list of features, and chooses which hints are shown.

1. A hint hides what it makes needless, or unsafe to say. A guess hides only a later guess at
   the same line.
2. The rest are shown strongest first.
3. Hints that tie stay in the order in which they were found.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Union

from explain.builds.checked_build import CheckedBuild
from explain.crashes.checked_runs import fault_in_a_pass, missing_checks
from explain.crashes.messages import read_traceback
from explain.failure import NO_COPIES, Failure, Feature, NoCopiesError
from harness.check.check import Explain, Explanation, Graded
from harness.model.hint import Hint, Strength
from harness.model.options import Observer, Options
from harness.model.outcome import Failed
from harness.run.program import Program
from harness.text import one_line

Label = Union[Strength, str]  # It is a strength, or the name of a kind.
MENDS: set[Label] = {Strength.EDIT, Strength.GUESS}
READ_FROM_OUTPUT: set[Label] = {*MENDS, Strength.IMITATION, Strength.BOUNDARY, Strength.SEEN}
ANY_RUN: set[Label] = {Strength.EXPERIMENT, *READ_FROM_OUTPUT}
FAILED_START: set[Label] = {*ANY_RUN, "exception"}
SYMPTOMS: set[Label] = {Strength.SEEN, "exit-code", "signal"}

# Where one edit mends every case, these are side effects of that one bug.
SIDE_EFFECTS: set[Label] = {"right-when-checked", "not-utf8", "other-verdict"}

# A hint with a label on the left hides the hints with a label on the right.
HIDES: dict[Label, set[Label]] = {
    Strength.VARIES: ANY_RUN,
    Strength.EXPERIMENT: READ_FROM_OUTPUT,
    Strength.READ: {*SYMPTOMS, Strength.ALARM, Strength.GUESS, "bad-number", "unset-memory"},
    Strength.RUNTIME: SYMPTOMS,
    Strength.EDIT: {Strength.ALARM, Strength.SEEN, Strength.GUESS, *SIDE_EFFECTS},
    Strength.IMITATION: {Strength.BOUNDARY, Strength.SEEN},
    Strength.BOUNDARY: {Strength.SEEN},
    "unexpected-lines": {"tally"},
    "not-the-digits": {"tally"},
    # The program never gets going.
    "syntax": ANY_RUN,
    "cannot-start": ANY_RUN,
    "class-name": FAILED_START,
    "java-package": FAILED_START,
    "java-main": FAILED_START,
    "utf16-source": FAILED_START,
}


def explainer(program: Program | None, options: Options, observer: Observer) -> Explain:
    """Makes the checked build beside dredd's, and gives the function that explains the result."""
    checked = CheckedBuild(program) if program else None
    if program and checked and checked.recipe.has_sanitizers and not program.build().succeeded:
        checked.program.cancel_build()

    def explain(graded: Graded) -> Iterator[Explanation]:
        if failed := graded.results.failed:
            yield from _explain_a_failure(graded, failed, checked, options, observer)
        elif checked:
            with observer.waiting_for("looking for memory errors"):
                faults = fault_in_a_pass(checked, graded.results)
                hints = choose([*graded.hints, *faults, *missing_checks(checked)])
            yield Explanation(hints, hint_with_the_line(hints))

    return explain


def _explain_a_failure(
    graded: Graded,
    failed: Failed,
    checked: CheckedBuild | None,
    options: Options,
    observer: Observer,
) -> Iterator[Explanation]:
    from explain.features import stages  # A pass need not load these two.
    from explain.records.cases import failure_of

    with observer.waiting_for("gathering the cases"):
        failure = failure_of(graded, failed, options, read_traceback)
    for stage in stages(checked, graded.seeds):
        with observer.waiting_for(stage.doing):
            for feature in stage.features:
                failure = _after(feature, failure)
        hints = choose(failure.hints)
        is_settled = stage.is_followed_by_guesses and failure.is_the_only_one
        yield Explanation(
            hints, hint_with_the_line(hints), failure.where, failure.steps, is_settled
        )
    if failure.output is not failed.output:
        failure.output.close()


def _after(feature: Feature, failure: Failure) -> Failure:
    """The failure after a feature. A bug in one must not cost the verdict, or another feature."""
    try:
        return feature(failure)
    except NoCopiesError as reason:
        if failure.has_no_copies:
            return failure
        sentence = f'The report has no "printed by", steps or edits, since {reason}.'
        hint = Hint(NO_COPIES, sentence)
    except Exception as error:
        sentence = f"A part of the judge failed, so a hint may be missing ({error!r})."
        hint = Hint("judge-error", one_line(sentence))
    return failure.with_hints(Strength.NOTE, [hint])


def choose(hints: Sequence[Hint]) -> list[Hint]:
    hidden: set[Label] = set()
    for hint in hints:
        hidden.update(HIDES.get(hint.strength, ()), HIDES.get(hint.kind, ()))
    shown: list[Hint] = []
    for hint in hints:
        if hidden.isdisjoint((hint.strength, hint.kind)) and not _repeats_a_guess(hint, shown):
            shown.append(hint)
    return sorted(shown, key=lambda hint: hint.strength)


def _repeats_a_guess(hint: Hint, earlier: list[Hint]) -> bool:
    guessed_lines = {each.line for each in earlier if each.is_guess and each.line}
    return hint.is_guess and hint.line in guessed_lines


def hint_with_the_line(shown: list[Hint]) -> Hint | None:
    """The hint whose line a student should look at first."""
    causes = [x.kind for x in shown if x.strength in (Strength.EXPERIMENT, Strength.IMITATION)]
    for hint in shown:
        if not hint.line:
            continue
        may_be_harmless = hint.strength in (Strength.ALARM, Strength.NOTE)
        if may_be_harmless and causes and hint.kind not in causes:
            continue  # The failure has another cause.
        return hint
    return None
