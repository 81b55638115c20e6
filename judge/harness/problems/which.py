"""Decides which problem a program is for.

With no case beside it, it is tried as a Knight's Dialer. It is one if a case holds a dialer's
answer, or if it prints a knight's numbers for the course's example. A broken dialer may print none:
if its source or its case still looks like a dialer's, it is taken for one, or the user is asked.
"""

from __future__ import annotations

from pathlib import Path

from harness.errors import JudgeError
from harness.model.case import Case, CaseFiles, read_start
from harness.model.hint import Hint
from harness.model.source import Source
from harness.paths import EXAMPLE
from harness.problems.count import Count
from harness.problems.dialer import Dialer, parse_pairs
from harness.problems.likeness import (
    READ_BYTES,
    looks_dialled,
    looks_like_a_dialer,
    looks_like_an_answer,
)
from harness.problems.pasted import pasted_function
from harness.problems.problem import Agreement, OtherChallenge, Problem, agreement
from harness.run.program import AS_ON_DREDD, Program
from harness.run.system import scratch

DIALER, COUNT, OTHER = Dialer(), Count(), OtherChallenge()
DEFAULT: Problem = DIALER
PROBLEMS: dict[str, Problem] = {problem.name: problem for problem in (DIALER, COUNT, OTHER)}
EXAMPLE_SECONDS = 3

ADD_A_SAMPLE = "Get it with `knight-check --sample PAGE`, where PAGE is the challenge's address"
NEEDS_AN_ANSWER = (
    "Get the sample with `knight-check --sample PAGE`, add the expected output, or pass "
    "--reference. For a Knight's Dialer, pass `--problem dialer`"
)
CANNOT_TELL = (
    "cannot tell whether this is a Knight's Dialer: its source or its case looks like one, but its "
    "output for the course's example does not. Pass `--problem dialer` or `--problem other` (for "
    "make, `PROBLEM=dialer` or `PROBLEM=other`)"
)


def which_problem(cases: list[CaseFiles], program: Program | None) -> Problem:
    if not cases or problem_of_cases(cases):
        return DIALER
    answered = [(files.input, files.expected) for files in cases if files.expected]
    if not program or not program.build().succeeded:  # The verdict is the same for any problem.
        return OTHER if answered else DIALER
    return DIALER if _is_a_dialer(program, answered) else OTHER


def problem_of_cases(cases: list[CaseFiles]) -> Problem | None:
    """The problem that the expected outputs alone show, if any."""
    return DIALER if any(map(_is_dialer_case, cases)) else None


def wrong_problem(source: Source, problem: Problem | None) -> Hint | None:
    """A hint for an answer that is pasted from LeetCode, but is checked as another problem."""
    name = None if problem is COUNT else pasted_function(source)
    if not name:
        return None
    return Hint(
        "counting-function",
        f"It only defines `{name}`, as on LeetCode, but was checked as a whole program. Check it "
        "with `--problem count` (for make, `PROBLEM=count`).",
    )


def _is_a_dialer(program: Program, answered: list[tuple[Path, Path]]) -> bool:
    printed = _output_for_example(program)
    if looks_dialled(printed):
        return True
    has_dialers_source = looks_like_a_dialer(program.source.content)
    if not answered:
        return has_dialers_source
    for question, answer in answered:
        data = read_start(question, READ_BYTES)
        if _may_be_a_dialers_case(data, read_start(answer, READ_BYTES), has_dialers_source):
            if parse_pairs(data) and not printed.strip():
                return True
            raise JudgeError(CANNOT_TELL)
    return False


def _may_be_a_dialers_case(question: bytes, answer: bytes, has_dialers_source: bool) -> bool:
    lines = list(filter(bytes.strip, question.splitlines()))
    pairs = [pair for line in lines for pair in parse_pairs(line)]
    if not pairs or 2 * len(pairs) < len(lines):  # A comment or a count may stand among them.
        return False
    return has_dialers_source or looks_like_an_answer(answer, pairs)


def _is_dialer_case(files: CaseFiles) -> bool:
    """Whether a case holds a dialer's answer. One word could be from any challenge."""
    if not files.expected or len(read_start(files.expected, READ_BYTES).split()) < 2:
        return False
    return agreement(DIALER, Case(files.name, files.input, files.expected)) is not Agreement.NONE


def _output_for_example(program: Program) -> bytes:
    limits = program.limits._replace(own_seconds=EXAMPLE_SECONDS, output_bytes=READ_BYTES)
    with scratch.capture_file() as output:
        program.run(EXAMPLE / "input.txt", output, limits, AS_ON_DREDD)
        return scratch.read_at(output, 0, READ_BYTES)
