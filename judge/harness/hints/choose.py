"""The one place that decides which hints are shown, and in what order.

1. A hint hides what it makes needless, or unsafe to say. A weak hint hides nothing.
2. The rest are shown strongest first, but a weak hint comes after the imitations.
3. Hints that tie stay in the order in which they were found.
"""

from __future__ import annotations

from typing import Union

from harness.model.hint import Hint, Strength

Label = Union[Strength, str]  # It is a strength, the name of a kind, or WEAK.
WEAK = "any weak hint"

READ_FROM_OUTPUT: set[Label] = {Strength.EDIT, Strength.IMITATION, Strength.BOUNDARY, Strength.SEEN}
ANY_RUN: set[Label] = {Strength.EXPERIMENT, *READ_FROM_OUTPUT}
FAILED_START: set[Label] = {*ANY_RUN, "exception", "exit-code"}

# A hint with a label on the left hides the hints with a label on the right.
HIDES: dict[Label, set[Label]] = {
    Strength.VARIES: ANY_RUN,
    Strength.EXPERIMENT: READ_FROM_OUTPUT,
    Strength.RUNTIME: {Strength.SEEN},
    Strength.EDIT: {Strength.SEEN},
    Strength.IMITATION: {Strength.BOUNDARY, Strength.SEEN},
    Strength.BOUNDARY: {Strength.SEEN},
    # One bug explains all the cases, so these are its side effects.
    "edit-passes": {WEAK, "right-when-checked", "progress", "flood", "not-utf8"},
    "endless-read-loop": {"still-running"},
    "not-the-digits": {"field", "tally"},
    # The program never gets going.
    "syntax": ANY_RUN,
    "cannot-start": ANY_RUN,
    "class-name": FAILED_START,
    "java-package": FAILED_START,
    "java-main": FAILED_START,
    "utf16-source": FAILED_START,
    "counting-function": {"compile-error", "class-name", "java-package"},
    "not-wrapped": {"compile-error", "extension"},
    # No small edit can help.
    "missing-module": {Strength.EDIT},
    "missing-file": {Strength.EDIT},
    "not-a-dialer": {Strength.EDIT},
}


def choose(hints: list[Hint]) -> list[Hint]:
    hidden = hidden_by(hints)
    shown = (hint for hint in hints if hidden.isdisjoint(_labels(hint)))
    return sorted(shown, key=_rank)


def hidden_by(hints: list[Hint]) -> set[Label]:
    hidden: set[Label] = set()
    for hint in hints:
        if not hint.is_weak:
            hidden.update(HIDES.get(hint.strength, ()), HIDES.get(hint.kind, ()))
    return hidden


def source_line(shown: list[Hint]) -> int | None:
    """A weak hint gives its line only if no hint of another kind explains the failure."""
    explaining = (Strength.EXPERIMENT, Strength.IMITATION)
    explained = {hint.kind for hint in shown if hint.strength in explaining}
    for hint in shown:
        is_aside = hint.is_weak and explained and hint.kind not in explained
        if hint.line and not is_aside:
            return hint.line
    return None


def _labels(hint: Hint) -> list[Label]:
    return [hint.strength, hint.kind, WEAK] if hint.is_weak else [hint.strength, hint.kind]


def _rank(hint: Hint) -> tuple[Strength, bool, Strength]:
    place = max(hint.strength, Strength.IMITATION) if hint.is_weak else hint.strength
    return place, hint.is_weak, hint.strength
