"""Decides which problem a program is for.

With no case beside it, it is tried as a Knight's Dialer. It is one if a case holds a dialer's
answer, or if it prints a knight's numbers for the course's example. A broken dialer may print none:
if its code holds the keypad, or its case looks like a dialer's, it is taken for one, or the user is
asked.
"""

from __future__ import annotations

import re
from pathlib import Path

from harness.errors import JudgeError
from harness.model.case import Case, CaseFiles, read_start
from harness.model.hint import Hint
from harness.model.results import RecordedRun
from harness.model.source import Source
from harness.paths import EXAMPLE
from harness.problems.count import Count
from harness.problems.dialer import KNIGHT_MOVES, Dialer, Pair, parse_pairs
from harness.problems.pasted import pasted_function
from harness.problems.problem import Agreement, OtherChallenge, Problem, agreement
from harness.run.compiler import find_in_code
from harness.run.program import AS_ON_DREDD, Program
from harness.run.system import scratch

DIALER, COUNT, OTHER = Dialer(), Count(), OtherChallenge()
DEFAULT: Problem = DIALER
PROBLEMS: dict[str, Problem] = {problem.name: problem for problem in (DIALER, COUNT, OTHER)}
# Another challenge's program may hang on the example, so it gets less time than a likely dialer.
EXAMPLE_SECONDS, UNLIKELY_SECONDS = 3.0, 0.75

ADD_A_SAMPLE = "Get it with `knight-check --sample PAGE`, where PAGE is the challenge's address"
NEEDS_AN_ANSWER = (
    "Add the expected output, or pass `--sample PAGE` or `--reference`. For a Knight's Dialer, "
    "pass `--problem dialer`"
)
CANNOT_TELL = (
    "cannot tell whether this is a Knight's Dialer: its code or its case looks like one, but its "
    "output for the course's example does not. Pass `--problem dialer` or `--problem other` (for "
    "make, `PROBLEM=dialer` or `PROBLEM=other`)"
)
READ_BYTES = 16 << 10
MODULUS = r"1[_']?000[_']?000[_']?007|(?:1e9|10 ?\*\* ?9) ?\+ ?7"
LONG_NUMBER = "[0-9]{3,}"
# A challenge on a chessboard or on a phone shares one of these, so the code needs two.
SIGNS = (
    r"-2, ?-?1\b|-1, ?-?2\b",  # That is a knight's step.
    r"(?i)\b7\W*8\W*9\W+(none\W+|1\W+)?0\b",  # That is the keypad's bottom.
    r"\b(0\W*3\W*9|3\W*9\W*0|9\W*3\W*0)\b",  # These are the moves from key 4.
    r"\b(0\W*1\W*7|1\W*7\W*0|7\W*1\W*0)\b",  # These are the moves from key 6.
    r"\b2\W*7\W*9\W+3\W*4\W*8\b|\b7\W*9\W+4\W*8\b",  # These are from keys 2 and 3.
    r"\b7\W*2\W*6\W+8\W*1\W*3\b|\b2\W*6\W+1\W*3\b",  # These are from keys 7 and 8.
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
    has_dialers_source = _has_a_dialers_code(program)
    is_unlikely = answered and not has_dialers_source
    printed = _output_for_example(program, UNLIKELY_SECONDS if is_unlikely else EXAMPLE_SECONDS)
    if looks_dialled(printed):
        return True
    if not answered:
        return has_dialers_source
    for question, answer in answered:
        data = read_start(question, READ_BYTES)
        if _may_be_a_dialers_case(data, read_start(answer, READ_BYTES), has_dialers_source):
            if parse_pairs(data) and not printed.strip():
                return True
            raise JudgeError(CANNOT_TELL, "which-problem")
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


def _output_for_example(program: Program, seconds: float) -> bytes:
    limits = program.limits.within(seconds)._replace(output_bytes=READ_BYTES)
    with scratch.capture_file() as output:
        program.run(EXAMPLE / "input.txt", output, limits, AS_ON_DREDD)
        return scratch.read_at(output, 0, READ_BYTES)


def may_be_a_dialer(
    program: Program | None, failed: RecordedRun, others: tuple[RecordedRun, ...]
) -> bool:
    """Whether a failing program's output or code suggests a dialer."""
    right = {word for word in failed.expected[:READ_BYTES].split() if len(word) > 2}
    if right.intersection(re.findall(rb"[0-9]+", failed.printed[:READ_BYTES])):
        return True
    if any(looks_dialled(recorded.printed) for recorded in (failed, *others)):
        return True
    return program is not None and _has_a_dialers_code(program)


def looks_dialled(output: bytes) -> bool:
    """Whether a third of its longer numbers, and at least two, follow a knight's moves."""
    lines = output[:READ_BYTES].decode("latin-1").splitlines()
    # `6 0 4` and `[6, 0, 4]` are each one number.
    found = (
        re.findall(LONG_NUMBER, line) or re.findall(LONG_NUMBER, re.sub("[^0-9]", "", line))
        for line in lines
    )
    numbers = {number for on_line in found for number in on_line}
    return sum(map(_is_dialled, numbers)) >= max(2, len(numbers) / 3)


def looks_like_an_answer(output: bytes, pairs: list[Pair]) -> bool:
    """Whether two of its numbers are right for one of the pairs."""
    words = set(output.decode("latin-1").split())
    right = (word for word in words if len(word) > 1 and Pair(word[0], len(word)) in pairs)
    return sum(map(_is_dialled, right)) >= 2


def _is_dialled(number: str) -> bool:
    return all(a + b in KNIGHT_MOVES for a, b in zip(number, number[1:]))


def _has_a_dialers_code(program: Program) -> bool:
    return not pasted_function(program.source) and len(find_in_code(program, _keypad_signs)) >= 2


def _keypad_signs(code: str) -> list[str]:
    if re.search(MODULUS, code):  # A solution of the counting problem has the same signs.
        return []
    return [sign for sign in SIGNS if re.search(sign, code)]
