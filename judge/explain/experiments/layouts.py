"""Experiments that change the input's lines."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from explain.facts import Facts, tested
from explain.rerunner import Rerunner
from harness.model.hint import Hint
from harness.model.results import RecordedRun
from harness.text import quoted_input

MAX_BASES = 8
SMALL_BYTES = 4 << 10


class Layout(NamedTuple):
    kind: str
    change: str  # It completes "It is right when ...".
    conclusion: str
    lines: Callable[[list[bytes]], list[bytes]]


LAYOUTS = (
    Layout(
        "fields-swapped",
        "the fields of each line are swapped",
        "Check the order in which it reads them",
        lambda lines: [b" ".join(reversed(line.split())) for line in lines],
    ),
    Layout(
        "count-first",
        "a count of lines comes first",
        "The real input has no such line",
        lambda lines: [b"%d" % len(lines), *lines],
    ),
    Layout(
        "two-lines-each",
        "every line is given twice",
        "Check whether it reads two lines for each answer",
        lambda lines: [line for line in lines for _ in range(2)],
    ),
)


def other_layout(facts: Facts, rerunner: Rerunner) -> list[Hint]:
    failed = facts.smallest
    if not rerunner.may_run or failed.is_nearly_right:
        return []
    if not (failed.input.strip() and failed.expected.strip()) or _reads_well(facts, rerunner):
        return []
    bases = _bases(facts)
    for layout in LAYOUTS:
        if all(_is_right_with(layout, base, rerunner) for base in bases):
            hint = Hint(layout.kind, f"It is right when {layout.change}. {layout.conclusion}.")
            return [tested(hint, (base.input for base in bases if not base.is_nearly_right))]
    return []


def _bases(facts: Facts) -> list[RecordedRun]:
    """The inputs that a change must fix, since one can come right by chance."""
    cases = facts.cases
    small = [case for case in cases if case.size < SMALL_BYTES and case.input.strip()]
    by_input = {base.input: base for base in (facts.smallest, facts.case, *small)}
    return list(by_input.values())[:MAX_BASES]


def _is_right_with(layout: Layout, base: RecordedRun, rerunner: Rerunner) -> bool:
    data = b"".join(line + b"\n" for line in layout.lines(base.input.splitlines()))
    recorded = base if data == base.input else rerunner.vary(base, data)
    return bool(recorded and recorded.is_nearly_right)


def _reads_well(facts: Facts, rerunner: Rerunner) -> bool:
    """Whether it starts most cases well, or passes several queries."""
    failed = facts.smallest
    if failed.run.is_runaway:  # It has not been shrunk, so it gets one small input here.
        for data in islice(rerunner.problem.smaller(failed.input), 1):
            rerunner.run(data)
    for each in rerunner.seen:
        is_a_small_pass = each.passed and each.size < SMALL_BYTES and each.expected.strip()
        if is_a_small_pass and len(set(rerunner.problem.queries(each.input))) > 1:
            return True
    good_starts = 0
    for case in facts.cases:
        has_right_start = case.printed.split(None, 1)[:1] == case.expected.split(None, 1)[:1]
        is_a_list = rerunner.problem.answers_are_lists and case.ended_normally
        good_starts += case.passed or (is_a_list and has_right_start)
    return 2 * good_starts >= len(facts.cases)


def early_stop(facts: Facts, rerunner: Rerunner) -> Iterator[Hint]:
    """A hint if one query silences another, which is right after other queries."""
    failed = facts.smallest
    passed = [each for each in rerunner.seen if each.passed and each.expected.strip()]
    queries = rerunner.problem.queries(failed.input) if failed.size < SMALL_BYTES else []
    if not passed or not queries or not _is_silent(failed):
        return
    good = min(passed, key=lambda each: each.size).input
    twice = rerunner.run(2 * good)
    if twice and twice.passed and _is_silent(rerunner.run(queries[0] + good)):
        yield Hint(
            "stops-early",
            f"It stops at {quoted_input(queries[0])}, and answers nothing from there on: "
            f"{quoted_input(good)} is right alone, but gets no answer after that line.",
        )


def _is_silent(recorded: RecordedRun | None) -> bool:
    return bool(recorded and recorded.ended_normally and not recorded.printed.strip())
