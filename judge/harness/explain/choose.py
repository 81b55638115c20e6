"""The one rule that decides which hints are shown, and in what order."""

from __future__ import annotations

from collections.abc import Iterable

from harness.model.hint import Hint
from harness.model.hint import Strength as S

FROM_OUTPUT = {S.EDIT, S.IMITATION, S.BOUNDARY, S.SEEN}
# What a hint of each strength makes needless, or unsafe to say.
HIDES = {
    S.VARIES: {S.EXPERIMENT, *FROM_OUTPUT},
    S.TRAP: {S.EXPERIMENT, S.RUNTIME, S.ALARM, S.EXIT, *FROM_OUTPUT},
    S.EXPERIMENT: FROM_OUTPUT,
    S.RUNTIME: {S.SEEN, S.EXIT},
    S.EDIT: {S.SEEN},
    S.IMITATION: {S.BOUNDARY, S.SEEN},
    S.ALARM: {S.SEEN},
}


def choose(hints: list[Hint]) -> list[Hint]:
    shown = (hint for hint in hints if not _is_hidden(hint.strength, hints))
    return sorted(shown, key=lambda hint: hint.strength)


def is_needed(strength: S, found: list[Hint]) -> bool:
    """Whether a finder is worth running. Of each strength but a note, the first to speak wins."""
    is_taken = strength is not S.NOTE and any(hint.strength is strength for hint in found)
    return not is_taken and not _is_hidden(strength, found)


def source_line(shown: list[Hint]) -> int | None:
    """An alarm, or an edit that only helps, may be chance if the output has another cause."""
    explained = {hint.kind for hint in shown if hint.strength in (S.EXPERIMENT, S.IMITATION)}
    for hint in shown:
        is_weak = hint.strength in (S.ALARM, S.PARTIAL_EDIT)
        is_aside = is_weak and explained and hint.kind not in explained
        if hint.line and not is_aside:
            return hint.line
    return None


def _is_hidden(strength: S, hints: Iterable[Hint]) -> bool:
    return any(strength in HIDES.get(hint.strength, ()) for hint in hints if not hint.is_thin)
