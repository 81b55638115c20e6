"""Chooses the problem, and the cases that a program is checked on."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from harness.cli import case_files
from harness.cli.case_files import CaseFiles
from harness.dredd.compare import compare
from harness.errors import JudgeError, describe
from harness.explain.expected import Agreement, agreement, write_expected
from harness.model.case import Case, read_start
from harness.model.problem import Problem
from harness.problems.count.problem import Count
from harness.problems.dialer.problem import Dialer
from harness.problems.other.problem import OtherChallenge
from harness.text import counted

PROBLEMS: dict[str, Problem] = {problem.name: problem for problem in (Dialer(), Count())}
USUAL = PROBLEMS[Dialer.name]
MAX_ANSWER_BYTES = 64 << 20
MAX_NOTES = 5


class Plan(NamedTuple):
    problem: Problem
    cases: list[Case]
    description: str
    notes: tuple[str, ...] = ()


def given_plan(path: Path, asked: Problem | None, scratch: Path) -> Plan:
    """The user named these cases, so each counts as it is, and one that cannot is an error."""
    found = [case_files.as_plain_utf8(files, scratch) for files in case_files.find(path)]
    cases = [_completed(files, asked or USUAL, scratch) for files in found]
    is_usual = any(not files.expected or _is_clearly_usual(files) for files in found)
    problem = asked or (USUAL if is_usual else OtherChallenge())
    return Plan(problem, cases, f"{counted(len(cases), 'case')} from {path}")


def default_plan(program: Path | None, asked: Problem | None, scratch: Path) -> Plan:
    """The problem's own cases, and those beside the program, which are never an error."""
    notes: list[str] = []
    neighbours = _neighbours(program, scratch, notes)
    problem = asked or _problem_of(neighbours)
    own, joined = problem.cases(scratch), []
    for files in neighbours:
        try:
            joined.append(
                _joined(files, problem, scratch) if own else _completed(files, problem, scratch)
            )
        except _Unusable as error:
            notes.append(f"left out: {error}")
    parts = [counted(len(own), "built-in case")] if own else []
    parts += [f"{counted(len(joined), 'case')} beside the program"] if joined else []
    notes[MAX_NOTES:] = [f"{len(notes) - MAX_NOTES:,} more are left out"] * (len(notes) > MAX_NOTES)
    return Plan(problem, own + joined, " and ".join(parts), tuple(notes))


class _Unusable(JudgeError):
    """A case's own fault, unlike a reference that fails."""


def _neighbours(program: Path | None, scratch: Path, notes: list[str]) -> list[CaseFiles]:
    usable = []
    for files in case_files.find_beside(program) if program else []:
        try:
            plain = case_files.as_plain_utf8(files, scratch)
        except (JudgeError, OSError) as error:
            notes.append(f"left out: {describe(error)}")
            continue
        if plain.expected and not read_start(plain.expected, 4096).strip():
            # Any program that prints nothing would pass it.
            notes.append(f"left out: {files.expected} is empty; --fixtures would use it")
        else:
            usable.append(plain)
    return usable


def _problem_of(neighbours: list[CaseFiles]) -> Problem:
    is_foreign = any(
        files.expected and not USUAL.reads(read_start(files.input)) for files in neighbours
    )
    return OtherChallenge() if is_foreign and not any(map(_is_clearly_usual, neighbours)) else USUAL


def _is_clearly_usual(files: CaseFiles) -> bool:
    """`1 1` giving `1` could be from any challenge."""
    if not files.expected or len(read_start(files.expected, 4096).split()) < 2:
        return False
    return agreement(USUAL, Case(files.name, files.input, files.expected)) is not Agreement.NONE


def _completed(files: CaseFiles, problem: Problem, scratch: Path) -> Case:
    if files.expected:
        return Case(files.name, files.input, files.expected)
    if answered := _answered(files, problem, scratch):
        return answered
    why = f", and {_why_unanswered(problem)}" if problem.reads(read_start(files.input)) else ""
    raise _Unusable(files.no_expected_output(why))


def _joined(files: CaseFiles, problem: Problem, scratch: Path) -> Case:
    """An output beside a program is often that program's own, so only a right one counts."""
    if not files.expected:
        return _completed(files, problem, scratch)
    if not (case := _answered(files, problem, scratch)):
        is_read = problem.reads(read_start(files.input))
        why = _why_unanswered(problem) if is_read else f"it is no input of {problem.title}"
        raise _Unusable(f"{files.given}, since {why}; --fixtures would use it")
    with case.expected.open("rb") as right, files.expected.open("rb") as theirs:
        if compare(right, theirs):
            why = "its expected output is not the right answer"
            raise _Unusable(f"{files.given}, since {why}; --fixtures would use it")
    return case


def _answered(files: CaseFiles, problem: Problem, scratch: Path) -> Case | None:
    data, answer = read_start(files.input), case_files.new_file(scratch)
    if problem.reads(data) and write_expected(problem, data, answer, MAX_ANSWER_BYTES):
        return Case(files.name, files.input, answer)
    return None


def _why_unanswered(problem: Problem) -> str:
    limit = f"{MAX_ANSWER_BYTES >> 20} MiB"
    return f"it is out of range for {problem.title}, or its answer is over {limit}"
