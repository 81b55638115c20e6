"""Chooses the cases that a program is checked on."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from harness.cli import case_files
from harness.cli.case_files import CaseFiles
from harness.cli.which_problem import OTHER, which_problem
from harness.dredd.compare import compare
from harness.errors import JudgeError, describe
from harness.explain.expected import write_expected
from harness.model.case import Case, read_start
from harness.model.outcome import Difference
from harness.model.problem import Problem
from harness.model.verdict import WRONG_ANSWER
from harness.run.program import Program
from harness.text import counted

MAX_ANSWER_BYTES = 64 << 20
MAX_NOTES = 5
FIXTURES_ADVICE = "--fixtures would use it"
NEEDS_AN_ANSWER = (
    "Add the expected output, or pass --reference; for a Knight's Dialer, pass `--problem dialer`"
)


class Plan(NamedTuple):
    problem: Problem
    cases: list[Case]
    description: str
    notes: tuple[str, ...] = ()


class _Unusable(JudgeError):
    """A case's own fault, unlike a reference that fails."""


def given_plan(found: list[CaseFiles], path: Path, problem: Problem, scratch: Path) -> Plan:
    """The user named these cases, so each counts, and one that cannot is an error."""
    notes: list[str] = []
    try:
        cases = [_completed(files, problem, scratch, notes) for files in found]
    except _Unusable as error:
        raise JudgeError(f"{error}. {NEEDS_AN_ANSWER}" if problem is OTHER else error) from None
    return Plan(problem, cases, f"{counted(len(cases), 'case')} from {path}", _first_few(notes))


def default_plan(
    path: Path | None, program: Program | None, asked: Problem | None, scratch: Path
) -> Plan:
    """The problem's own cases, and those beside the program."""
    notes: list[str] = []
    usable, unusable = _neighbours(path, scratch, notes)
    problem = asked or which_problem(usable + unusable, program)
    own, joined = problem.cases(scratch), []
    for files in usable:
        try:
            if own and files.expected:
                joined.append(_if_right(files, files.expected, problem, scratch))
            else:
                joined.append(_completed(files, problem, scratch, notes))
        except _Unusable as error:
            notes.append(f"left out: {error}")
    if problem is OTHER and not joined:
        how = "it" if asked else "this program does not look like a Knight's Dialer, so it"
        lack = notes[0].removeprefix("left out: ") if notes else "there is no input.txt beside it"
        raise JudgeError(f"{how} needs a case of its own, but {lack}. {NEEDS_AN_ANSWER}")
    parts = [counted(len(own), "built-in case")] if own else []
    parts += [f"{counted(len(joined), 'case')} beside the program"] if joined else []
    return Plan(problem, own + joined, " and ".join(parts), _first_few(notes))


def _first_few(notes: list[str]) -> tuple[str, ...]:
    if len(notes) <= MAX_NOTES:
        return tuple(notes)
    return (*notes[:MAX_NOTES], f"and {len(notes) - MAX_NOTES:,} more like these")


def _neighbours(
    program: Path | None, scratch: Path, notes: list[str]
) -> tuple[list[CaseFiles], list[CaseFiles]]:
    """The usable cases, and the inputs whose expected output is not usable."""
    usable, unusable = [], []
    for files in case_files.find_beside(program) if program else []:
        try:
            plain = case_files.as_plain_utf8(files, scratch)
            if plain.expected and not read_start(plain.expected, 4096).strip():
                # Any program that prints nothing would pass it.
                raise JudgeError(f"{files.expected} is empty; {FIXTURES_ADVICE}")
            usable.append(plain)
        except (JudgeError, OSError) as error:
            notes.append(f"left out: {describe(error)}")
            if files.input.is_file() and files.input.stat().st_size:
                unusable.append(files._replace(expected=None))
    return usable, unusable


def _completed(files: CaseFiles, problem: Problem, scratch: Path, notes: list[str]) -> Case:
    if files.expected:
        case = Case(files.name, files.input, files.expected)
        return _checked_by_reference(case, problem, scratch, notes)
    if answered := _answered(files.input, problem, scratch):
        return Case(files.name, files.input, answered)
    why = f", and {_why_unanswered(problem)}" if problem.reads(read_start(files.input)) else ""
    raise _Unusable(files.no_expected_output(why))


def _checked_by_reference(case: Case, problem: Problem, scratch: Path, notes: list[str]) -> Case:
    """The expected output may be one that a wrong program saved."""
    if not problem.has_users_reference:
        return case
    try:
        answer = _answered(case.input, problem, scratch)
    except JudgeError as error:
        notes.append(f"case {case.name}: its expected output is used, since {error}")
        return case
    difference = answer and _difference(answer, case.expected)
    if not answer or not difference or difference.verdict != WRONG_ANSWER:
        return case
    notes.append(
        f"case {case.name}: the reference contradicts its expected output, and the reference's "
        "answer is used"
    )
    return case._replace(expected=answer)


def _if_right(files: CaseFiles, expected: Path, problem: Problem, scratch: Path) -> Case:
    """An output beside a program is often that program's own, so only a right one counts."""
    answer = _answered(files.input, problem, scratch)
    if answer and not _difference(answer, expected):
        return Case(files.name, files.input, answer)
    if answer:
        why = "its expected output is not the right answer"
    elif problem.reads(read_start(files.input)):
        why = _why_unanswered(problem)
    else:
        why = f"it is no input of {problem.title}"
    raise _Unusable(f"{files.given}, since {why}; {FIXTURES_ADVICE}")


def _difference(answer: Path, expected: Path) -> Difference | None:
    with answer.open("rb") as right, expected.open("rb") as theirs:
        return compare(right, theirs)


def _answered(question: Path, problem: Problem, scratch: Path) -> Path | None:
    data, answer = read_start(question), case_files.new_file(scratch)
    is_known = problem.reads(data) and write_expected(problem, data, answer, MAX_ANSWER_BYTES)
    return answer if is_known else None


def _why_unanswered(problem: Problem) -> str:
    limit = f"{MAX_ANSWER_BYTES >> 20} MiB"
    return f"it is out of range for {problem.title}, or its answer is over {limit}"
