"""Decides whether a program is a Knight's Dialer. docs/judge.md states the rule."""

from __future__ import annotations

from harness.cli.case_files import CaseFiles
from harness.errors import JudgeError
from harness.explain.expected import Agreement, agreement
from harness.model.case import Case, read_start
from harness.model.problem import Problem
from harness.paths import EXAMPLE
from harness.problems.count.problem import Count
from harness.problems.dialer.likeness import (
    STUDIED_BYTES,
    looks_dialled,
    looks_like_a_dialer,
    looks_like_an_answer,
)
from harness.problems.dialer.pairs import parse_pairs
from harness.problems.dialer.problem import Dialer
from harness.problems.other.problem import OtherChallenge
from harness.run import scratch
from harness.run.program import AS_ON_DREDD, Program

DIALER, OTHER = Dialer(), OtherChallenge()
PROBLEMS: dict[str, Problem] = {problem.name: problem for problem in (DIALER, Count(), OTHER)}
EXAMPLE_SECONDS = 3


def which_problem(cases: list[CaseFiles], program: Program | None) -> Problem:
    if not cases or any(map(is_dialer_case, cases)):
        return DIALER
    answered = [(files.input, files.expected) for files in cases if files.expected]
    if not program or not program.build().succeeded:  # the verdict is the same for any problem
        return OTHER if answered else DIALER
    printed = _output_for_example(program)
    if looks_dialled(printed):
        return DIALER
    has_dialers_source = looks_like_a_dialer(program.source.content)
    if not answered:
        return DIALER if has_dialers_source else OTHER
    for question, answer in answered:
        data = read_start(question, STUDIED_BYTES)
        lines = list(filter(bytes.strip, data.splitlines()))
        pairs = [pair for line in lines for pair in parse_pairs(line)]
        if not pairs or 2 * len(pairs) < len(lines):  # a comment or a count may stand among them
            continue
        if has_dialers_source or looks_like_an_answer(read_start(answer, STUDIED_BYTES), pairs):
            if parse_pairs(data) and not printed.strip():
                return DIALER
            raise JudgeError(
                "cannot tell whether this is a Knight's Dialer: its source or its case looks like "
                "one, but its output for the course's example does not. Pass `--problem dialer` "
                "or `--problem other` (for make, `PROBLEM=dialer` or `PROBLEM=other`)"
            )
    return OTHER


def is_dialer_case(files: CaseFiles) -> bool:
    """An answer of one word, like `1` for `1 1`, could be from any challenge."""
    if not files.expected or len(read_start(files.expected, STUDIED_BYTES).split()) < 2:
        return False
    return agreement(DIALER, Case(files.name, files.input, files.expected)) is not Agreement.NONE


def _output_for_example(program: Program) -> bytes:
    limits = program.limits._replace(own_seconds=EXAMPLE_SECONDS, output_bytes=STUDIED_BYTES)
    with scratch.capture_file() as output:
        program.run(EXAMPLE / "input.txt", output, limits, AS_ON_DREDD)
        return scratch.read_at(output, 0, STUDIED_BYTES)
