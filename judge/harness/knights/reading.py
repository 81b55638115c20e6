"""From a program's answers to the hints about them."""

from __future__ import annotations

from typing import NamedTuple

from harness.knights import evidence, extras, facts, fitting
from harness.knights.answers import Answer


class Reading(NamedTuple):
    hints: list[str]
    is_complete: bool  # every line printed is accounted for


def read(answers: list[Answer]) -> Reading:
    answers, hints = extras.remove_extras(answers)
    if hint := extras.other_text_hint(answers):
        # Text can hide numbers and blank lines, so nothing more is certain.
        return Reading([*hints, hint], is_complete=False)
    fits = fitting.simplest_fits(answers)
    if not fits and (found := extras.remove_counts(answers)):
        answers, hint = found
        hints.append(hint)
        fits = fitting.simplest_fits(answers)
    if fits:
        # What was removed may have brought blank lines of its own.
        return Reading(hints + evidence.hints_of(fits, answers, blanks=not hints), is_complete=True)
    return Reading(hints or facts.plain_facts(answers), is_complete=bool(hints))
