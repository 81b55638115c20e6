"""Where a program fails and where it does not, by start and by HOPS.

Many pairs go into one run where a pass proves them all. A failure is quoted only for a lone pair.
"""

from __future__ import annotations

from collections.abc import Iterable

from harness.explain.exits import failure_words
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.problem import Trials
from harness.problems.dialer.reference import Pair, input_of
from harness.problems.keypad import KEYS
from harness.text import counted, listed

SMALL_HOPS = 5
MAX_HOPS = 12
STEPS_DOWN = 3


def boundary_hints(pair: Pair, failed: Trial, trials: Trials) -> list[Hint]:
    """`failed` is the run of `pair` alone, which is the least HOPS that fails from its start."""

    def run(keys: Iterable[str], all_hops: Iterable[int]) -> Trial | None:
        return trials.run(input_of(Pair(key, hops) for hops in all_hops for key in keys))

    def passes(keys: Iterable[str], all_hops: Iterable[int]) -> bool:
        trial = run(keys, all_hops)
        return bool(trial and trial.passed)

    if pair.hops > MAX_HOPS:
        return []
    fails = f"{failure_words(failed)} on `{pair}`"
    top = max(SMALL_HOPS, pair.hops)
    tried = f"Tried up to HOPS {top}, it"
    if pair.hops == 1 and passes(KEYS, range(2, top + 1)):
        sentence = f"{tried} fails only when HOPS is 1: it {fails}."
        return [Hint("only-hops-1", sentence)]
    others = run(KEYS.replace(pair.start, ""), range(1, top + 1))
    if others and others.passed:
        sentence = f"{tried} is right from every key but {pair.start}: it {fails}."
        return [Hint("only-some-keys", sentence)]
    for hops in range(pair.hops - 1, max(0, pair.hops - 1 - STEPS_DOWN), -1):
        if passes(KEYS, range(1, hops + 1)):
            reach = f"up to {counted(hops, 'digit')}" if hops > 1 else "when HOPS is 1"
            # Lest the one key that is quoted be taken for the cause.
            too = " It fails from other keys too." if others and not others.run.stop else ""
            return [Hint("right-up-to", f"It is right from every key {reach}, and {fails}.{too}")]
    if not any(trial.passed for trial in trials.seen):
        return []
    right = [key for key in KEYS if key != pair.start and passes(key, range(1, top + 1))]
    if set(right) - {"5"}:
        keys = listed(right)
        return [Hint("only-some-keys", f"{tried} is right from {keys}, but {fails}.")]
    lengths = [
        str(hops) for hops in range(1, top + 1) if hops != pair.hops and passes(KEYS, [hops])
    ]
    if lengths:
        sentence = f"{tried} is right from every key when HOPS is {listed(lengths, 'or')}"
        return [Hint("only-some-hops", f"{sentence}, but {fails}.")]
    return []
