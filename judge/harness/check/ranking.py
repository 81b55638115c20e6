"""Decides which hints a report has, in which order, and which line it points to first.

1. A hint hides those that it makes needless, or unsafe to say.
2. Of the rest, one guess and two compiler warnings stay.
3. They are shown strongest first. Hints that tie stay in the order in which they were found.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Union

from harness.model.hint import Hint, Strength

Label = Union[Strength, str]  # It is a strength, or the name of a kind.

WARNING, MAX_WARNINGS = "compiler-warning", 2
STEPS = "steps"  # This stands for the table of steps, which is hidden as a hint is.
NOT_SEARCHED: set[Label] = {"cut-short", "no-copies", "edits-not-tried"}
SYMPTOMS: set[Label] = {Strength.SEEN, "exit-code", "signal"}
FROM_THE_OUTPUT: set[Label] = {
    Strength.EDIT,
    Strength.KNOWN_MISTAKE,
    Strength.BOUNDARY,
    Strength.SEEN,
    Strength.GUESS,
}
FROM_ANY_RUN: set[Label] = {Strength.EXPERIMENT, Strength.READ, *FROM_THE_OUTPUT}
AFTER_NO_START: set[Label] = {*FROM_ANY_RUN, "exception"}
# Where one edit fixes every case, these are side effects of that one bug.
SIDE_EFFECTS: set[Label] = {"right-when-checked", "not-utf8", "other-verdict"}

# A hint with a label on the left hides the hints with a label on the right.
HIDES: dict[Label, set[Label]] = {
    Strength.VARIES: FROM_ANY_RUN,
    # Where a sanitizer shows why it varies, the hint is weaker, and an edit may fix that error.
    "varies": FROM_ANY_RUN - {Strength.EDIT},
    Strength.EXPERIMENT: {Strength.READ, *FROM_THE_OUTPUT},
    Strength.READ: {*SYMPTOMS, Strength.ALARM, Strength.GUESS, "bad-number", "unset-memory"},
    Strength.RUNTIME: SYMPTOMS,
    Strength.EDIT: {Strength.READ, Strength.SEEN, Strength.GUESS, *SIDE_EFFECTS},
    Strength.KNOWN_MISTAKE: {Strength.BOUNDARY, Strength.SEEN},
    Strength.BOUNDARY: {Strength.SEEN},
    Strength.GUESS: NOT_SEARCHED,
    "extra-output": {STEPS},
    "unexpected-lines": {"tally"},
    "not-the-digits": {"tally"},
    "counting-function": {"extension"},
    # The program never gets going.
    **dict.fromkeys(("syntax", "cannot-start"), FROM_ANY_RUN),
    **dict.fromkeys(("class-name", "java-package", "java-main", "utf16-source"), AFTER_NO_START),
}
HIDDEN_BY_ANY_CAUSE: set[Label] = {Strength.WEAK_WARNING, STEPS, *NOT_SEARCHED}


def ranked(hints: Sequence[Hint]) -> list[Hint]:
    hidden = _hidden_labels(hints)
    shown = [hint for hint in dict.fromkeys(hints) if hidden.isdisjoint((hint.strength, hint.kind))]
    # Beside an edit that fixes everything, a sanitizer's alarm on another line is a distraction.
    if edited := {hint.line for hint in shown if hint.strength is Strength.EDIT}:
        shown = [x for x in shown if x.strength is not Strength.ALARM or x.line in edited]
    shown.sort(key=lambda hint: hint.strength)

    causes = [hint for hint in shown if hint.is_cause]
    lines = {hint.line for hint in causes}
    guesses = [x for x in shown if x.is_guess and (not causes or not x.line or x.line in lines)]
    best_guess = sorted(guesses, key=lambda hint: not hint.line)[:1]
    # This cause has the compiler's warning in its own sentence.
    told = {hint.line for hint in causes if hint.kind == "unset-memory"}
    warnings = [hint for hint in shown if hint.kind == WARNING and hint.line not in told]
    kept = [*best_guess, *warnings[:MAX_WARNINGS]]
    return [x for x in shown if x in kept or not (x.is_guess or x.kind == WARNING)]


def could_be_shown(label: Label, hints: Sequence[Hint]) -> bool:
    """Whether it is still worth looking for a hint with this label."""
    if label is Strength.GUESS and any(map(_outranks_a_new_guess, ranked(hints))):
        return False
    return label not in _hidden_labels(hints)


def _outranks_a_new_guess(hint: Hint) -> bool:
    """Beside a cause, a guess is seldom worth its wait. One case lets many wrong edits pass."""
    return hint.is_cause or (hint.is_guess and bool(hint.line))


def hint_with_the_line(shown: list[Hint]) -> Hint | None:
    """The hint whose line a student should look at first."""
    causes = [x.kind for x in shown if x.strength in (Strength.EXPERIMENT, Strength.KNOWN_MISTAKE)]
    for hint in shown:
        may_be_harmless = hint.strength in (Strength.ALARM, Strength.NOTE)
        if hint.line and not (may_be_harmless and causes and hint.kind not in causes):
            return hint
    return None


def _hidden_labels(hints: Sequence[Hint]) -> set[Label]:
    hidden: set[Label] = set()
    for hint in hints:
        hidden.update(HIDES.get(hint.strength, ()), HIDES.get(hint.kind, ()))
        if hint.is_cause:
            hidden |= HIDDEN_BY_ANY_CAUSE
    return hidden
