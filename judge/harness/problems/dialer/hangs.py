"""For a program that does not end: an endless read loop, slowness, or a pair that it sticks on."""

from __future__ import annotations

from harness.explain import growth
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.model.problem import Trials
from harness.problems.dialer import reference
from harness.problems.dialer.boundary import boundary_hints
from harness.problems.dialer.outputs import FEW_NUMBERS, MAX_PAIRS, read_answer
from harness.problems.dialer.pairs import parse_pairs
from harness.problems.dialer.reference import Pair, input_of
from harness.text import quoted_input

REPEATS_READ_BYTES = 256 << 10
ANSWER_GROWTH = 2.3
MAX_SUSPECTS = 12
MIN_TIMED_HOPS = 6


def read_loop_hints(failed: Trial, trials: Trials) -> list[Hint]:
    run, pairs = failed.run, parse_pairs(failed.input)
    if not run.stop or run.input_offset != len(failed.input) or not 0 < len(pairs) <= MAX_PAIRS:
        return []
    if _repeats_last_answer(failed, pairs):
        sentence = f"It answers the last pair, `{pairs[-1]}`, again and again"
        return [
            Hint("endless-read-loop", f"{sentence}: its read loop misses the end of the input.")
        ]
    if any(not trial.run.stop for trial in trials.seen) or run.cpu_seconds < run.seconds / 10:
        return []
    # A loop in the solving has nothing to do on empty input. A slow start has not read yet.
    least = trials.run(input_of([Pair("5", 1)]))
    empty = trials.run(b"") if least and least.run.stop and least.run.input_offset else None
    if not empty or not empty.run.stop:
        return []
    return [
        Hint(
            "endless-read-loop",
            f"It reads all of its input and runs on, and even on empty input it is still busy "
            f"after {empty.run.own_seconds:.1f} s. Check that its read loop stops at end of file.",
        )
    ]


def slowness_hints(failed: Trial, trials: Trials) -> list[Hint]:
    pair = max(parse_pairs(failed.input), key=reference.count, default=None)
    if not failed.run.stop or not pair or pair.hops < MIN_TIMED_HOPS:
        return []
    timed = growth.measure(_series(pair), trials)
    if not timed:
        return []
    sentence = (
        f"It is right as far as it was timed, up to {quoted_input(timed.last_right.input)}, but "
        f"each digit costs {timed.words(timed.factor)} times more, where the answer grows "
        f"{ANSWER_GROWTH} times."
    )
    return [Hint("too-slow", sentence)]


def stuck_pair_hints(failed: Trial, trials: Trials) -> list[Hint]:
    suspects = sorted(
        set(parse_pairs(failed.input)), key=lambda pair: (reference.count(pair), pair)
    )
    stuck = next((pair for pair in suspects[:MAX_SUSPECTS] if _sticks_on(pair, trials)), None)
    for hops, data in enumerate(_series(stuck) if stuck else [], 1):
        if stuck and (trial := trials.run(data)) and not trial.passed:
            return boundary_hints(Pair(stuck.start, hops), trial, trials)
    return []


def _series(pair: Pair) -> list[bytes]:
    return [input_of([Pair(pair.start, hops)]) for hops in range(1, pair.hops + 1)]


def _sticks_on(pair: Pair, trials: Trials) -> bool:
    trial = trials.run(input_of([pair]))
    return bool(trial and trial.run.stop)


def _repeats_last_answer(failed: Trial, pairs: list[Pair]) -> bool:
    """A failed read leaves the last pair in its variables."""
    if sum(map(reference.count, pairs)) > FEW_NUMBERS or not reference.count(pairs[-1]):
        return False
    expected = [number for pair in (*pairs, *3 * pairs[-1:]) for number in reference.numbers(*pair)]
    printed = read_answer(pairs, failed.printed[:REPEATS_READ_BYTES]).numbers
    return printed[: len(expected)] == expected
