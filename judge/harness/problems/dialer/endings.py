"""Hints for a crash or a time-out that trials on Knight's Dialer inputs can confirm."""

from __future__ import annotations

from harness.problems.dialer import reference
from harness.problems.dialer.outputs import FEW_NUMBERS, read_answer
from harness.problems.dialer.reference import Pair
from harness.problems.dialer.trials import Trial, Trials

STOP_AT_END = "Make sure that the read loop stops at end of file."
REPEATS_READ_BYTES = 256 << 10


def ending_hint(failed: Trial, trials: Trials) -> str | None:
    return _endless_read_loop(failed, trials) or _failure_on_five(failed, trials)


def _endless_read_loop(failed: Trial, trials: Trials) -> str | None:
    run = failed.outcome.run
    if not run.timed_out or not run.read_all_input:
        return None
    if _repeats_last_answer(failed):
        return f"It answers the last pair, `{failed.pairs[-1]}`, again and again. {STOP_AT_END}"
    # A loop in the solving, unlike one in the reading, has nothing to do on empty input.
    if run.cpu_seconds > run.seconds / 10 and trials.fails_like(failed, []):
        return f"It reads all of its input and keeps running, even on empty input. {STOP_AT_END}"
    return None


def _repeats_last_answer(failed: Trial) -> bool:
    """A failed read leaves the last pair in its variables."""
    if failed.numbers_due > FEW_NUMBERS or not (last := list(reference.numbers(*failed.pairs[-1]))):
        return False
    due = [line for line in reference.lines(failed.pairs) if line] + 3 * last
    printed = read_answer(failed.pairs, failed.printed[:REPEATS_READ_BYTES]).numbers
    return printed[: len(due)] == due


def _failure_on_five(failed: Trial, trials: Trials) -> str | None:
    """Key 5 is to blame if it fails where all the other keys together do not."""
    for hops in sorted({min(pair.hops, 2) for pair in failed.pairs if pair.start == "5"}):
        if trials.fails_like(failed, [Pair("5", hops)]):
            others = trials.run([Pair(key, hops) for key in reference.MOVES if key != "5"])
            if others and others.ended_normally:
                fails = "never ends" if failed.outcome.run.timed_out else "crashes"
                return (
                    f"It {fails} on `5 {hops}`, but on no other start. Check how you handle key "
                    "5, which has no moves: `5 1` gives `5`, and `5 2` nothing."
                )
    return None
