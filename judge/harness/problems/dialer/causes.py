"""From a program's answers to the hints about them."""

from __future__ import annotations

from typing import NamedTuple

from harness.problems.dialer import extra_text as extras
from harness.problems.dialer import fit_hints as evidence
from harness.problems.dialer import fitting
from harness.problems.dialer import observations as facts
from harness.problems.dialer.outputs import Answer

SHORT_HOPS = 9


class Reading(NamedTuple):
    hints: list[str]
    is_complete: bool  # every line printed is accounted for


def read(answers: list[Answer]) -> Reading:
    reading = _read(answers)
    # Long numbers bring faults of their own, such as overflow, which must not hide the first.
    short = [each for each in answers if max(pair.hops for pair in each.pairs) <= SHORT_HOPS]
    if not reading.is_complete and len(short) < len(answers):
        of_short = _read(short)
        if of_short.is_complete and of_short.hints:
            return of_short
    return reading


def _read(answers: list[Answer]) -> Reading:
    if not answers:
        return Reading([], is_complete=False)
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
