"""Each query alone against queries together: read loops that slip, and state that is kept."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from harness.explain.trials import TrialRunner
from harness.model.hint import Hint
from harness.model.outcome import Trial
from harness.text import quoted, quoted_input, split_lines

MAX_QUERIES = 200
MAX_STUDIED_BYTES = 128 << 10


class Slip(NamedTuple):
    """A read loop's mistake, as the queries that it answers in place of those given."""

    kind: str
    sentence: str
    answered: Callable[[list[bytes]], list[bytes]]


SLIPS = (
    Slip("first-only", "Only the first line is answered", lambda given: given[:1]),
    Slip("last-only", "Only the last line is answered", lambda given: given[-1:]),
    Slip("last-dropped", "The last line is never answered", lambda given: given[:-1]),
    Slip("first-dropped", "The first line is never answered", lambda given: given[1:]),
    Slip("every-other-line", "Every second line is skipped", lambda given: given[::2]),
    Slip(
        "last-twice",
        "The last line is answered twice, as when a read that fails leaves the old values",
        lambda given: given + given[-1:],
    ),
    Slip(
        "first-repeated",
        "Each line is right alone, but every later line gets the first one's answer",
        lambda given: given[:1] * len(given),
    ),
    Slip(
        "results-kept",
        "Each line is right alone, but the answers to earlier lines come again with later ones",
        lambda given: [query for end in range(len(given)) for query in given[: end + 1]],
    ),
    Slip("lines-reordered", "The lines are answered in reverse", lambda given: given[::-1]),
    Slip("lines-reordered", "The lines are answered in sorted order, not as they come", sorted),
    Slip(
        "repeats-dropped",
        "A line that comes again is not answered again",
        lambda given: list(dict.fromkeys(given)),
    ),
)


def query_hints(failed: Trial, smallest: Trial, trials: TrialRunner) -> list[Hint]:
    together = [each for each in (smallest, failed) if len(_queries(each, trials)) > 1]
    if not together:
        return []
    base = together[0]
    hint = _slip(base, trials) or _early_stop(together[-1], trials) or _kept_state(base, trials)
    return [hint] if hint else []


def _queries(trial: Trial, trials: TrialRunner) -> list[bytes]:
    """None of a trial that is too large to study."""
    is_small = max(map(len, (trial.input, trial.expected, trial.printed))) <= MAX_STUDIED_BYTES
    queries = trials.problem.queries(trial.input) if is_small else []
    return queries if len(queries) <= MAX_QUERIES else []


def _filled(text: bytes) -> list[str]:
    """Blank lines are left to the problem's own hints."""
    return list(filter(None, map(str.strip, split_lines(text))))


def _answers(queries: list[bytes], trials: TrialRunner) -> list[str]:
    own = {query: _filled(b"".join(trials.problem.expected(query) or [])) for query in set(queries)}
    return list(chain.from_iterable(own[query] for query in queries))


def _slip(base: Trial, trials: TrialRunner) -> Hint | None:
    """A slip is named only if it alone accounts for every output seen."""

    def fits(slip: Slip, trial: Trial) -> bool:
        if not trial.ended_normally or not (queries := _queries(trial, trials)):
            return True
        return _answers(slip.answered(queries), trials) == _filled(trial.printed)

    if not base.ended_normally or _filled(base.printed) == _filled(base.expected):
        return None
    if not (slips := [slip for slip in SLIPS if fits(slip, base)]):
        return None
    queries = _queries(base, trials)
    for probe in (queries[:1], queries[-1:], [*queries[::-1], *queries]):
        trials.run(b"".join(probe))
    slips = [slip for slip in slips if all(fits(slip, trial) for trial in trials.seen)]
    if len(slips) != 1 or not trials.program:
        return None
    answered = b"".join(slips[0].answered(queries))
    as_if = f"gets the answer to {quoted_input(answered)}"
    return Hint(slips[0].kind, f"{slips[0].sentence}: {quoted_input(base.input)} {as_if}.")


def _early_stop(base: Trial, trials: TrialRunner) -> Hint | None:
    """The query at which the output ends is to blame if it silences one that is right alone."""
    queries, printed, lines = _queries(base, trials), _filled(base.printed), 0
    if not base.ended_normally or printed != _filled(base.expected)[: len(printed)]:
        return None
    for index, query in enumerate(queries):
        if (lines := lines + len(_answers([query], trials))) > len(printed):
            suspects = [each for each in queries[:index] if not _answers([each], trials)] + [query]
            break
    else:
        return None
    passed = (trial for trial in trials.seen if trial.passed and trial.expected.strip())
    good = min(passed, key=lambda trial: len(trial.input), default=None) or trials.run(queries[0])
    if not good or not good.passed or not good.expected.strip():
        return None
    for suspect in suspects[-2:]:
        trial = trials.run(suspect + good.input)
        if trial and trial.ended_normally and not trial.printed.strip():
            return Hint(
                "stops-early",
                f"It stops at {quoted_input(suspect)}, and answers nothing from there on: "
                f"{quoted_input(good.input)} is right alone, but gets no answer after that line.",
            )
    return None


def _kept_state(base: Trial, trials: TrialRunner) -> Hint | None:
    if base.ended_normally and _filled(base.printed) == _filled(base.expected):
        return None
    *earlier, last = _queries(base, trials)
    first = trials.run(b"".join(earlier))
    alone = trials.run(last) if first and first.passed else None
    if not first or not alone or not alone.ended_normally or base.run.stop:
        return None
    before, printed, own = _filled(first.printed), _filled(base.printed), _filled(alone.printed)
    if not base.ended_normally:
        after = "crashes" if alone.passed else ""
    elif printed[: len(before)] != before:
        sentence = (
            f"An answer depends on the lines after it. {quoted_input(first.input)} is right alone, "
            f"but not when {quoted_input(last)} follows."
        )
        return Hint("depends-on-other-lines", sentence) if alone.passed else None
    else:
        after = _difference(own, printed[len(before) :])
    if not after:
        return None
    lines = quoted_input(first.input) if len(earlier) < 4 else f"the {len(earlier)} lines before it"
    opening = "is right alone, but" if alone.passed else "is not answered as it is alone: it"
    return Hint(
        "depends-on-other-lines",
        f"An answer depends on the lines before it. {quoted_input(last)} {opening} {after} after "
        f"{lines}.",
    )


def _difference(alone: list[str], later: list[str]) -> str:
    if alone == later:
        return ""
    if new := [line for line in later if line not in set(alone[:1000])]:
        return f"gives {quoted(new[0])}"
    return f"gives {len(later):,} lines instead of {len(alone):,}" if later else "gives nothing"
