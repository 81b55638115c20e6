"""Chooses the cases that a program is checked on."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from harness.check import case_files
from harness.check.case_files import Found
from harness.check.disputes import Dispute, dispute_over
from harness.dredd.compare import compare
from harness.errors import JudgeError, describe
from harness.model.case import NO_ANSWER, Case, CaseFiles, read_start
from harness.model.outcome import Difference
from harness.model.problem import Problem
from harness.problems.answers import write_expected
from harness.problems.which import NEEDS_AN_ANSWER, OTHER, which_problem
from harness.run.program import Program
from harness.run.system.scratch import new_file
from harness.text import counted

MAX_ANSWER_BYTES = 64 << 20
MAX_NOTES = 5
MAX_UNANSWERED = 20
FIXTURES_ADVICE = "--fixtures would use it"


class Plan(NamedTuple):
    problem: Problem
    cases: list[Case]
    description: str
    notes: tuple[str, ...] = ()
    unanswered: tuple[Case, ...] = ()  # These have no answer, so they cannot change the verdict.
    uses_cases_beside: bool = False
    unused: tuple[Path, ...] = ()  # No case uses these, and no note names them.
    disputes: tuple[Dispute, ...] = ()


class _Unusable(JudgeError):
    """A case's own fault, unlike a reference that fails."""


def given_plan(found: Found, path: Path, problem: Problem, scratch: Path) -> Plan:
    """The cases that the user named. Each counts, and one that cannot is an error."""
    cases, notes, left_out = list[Case](), list[str](), list[Path]()
    for files in found.cases:
        try:
            cases.append(_completed(files, problem, scratch, notes))
        except _Unusable as error:
            if files.is_required:
                advice = f". {NEEDS_AN_ANSWER}" if problem is OTHER else ""
                raise JudgeError(f"{error}{advice}") from None
            left_out.append(files.given_input)
    cases, disputes = _checked_by_reference(cases, found.cases, problem, scratch, notes)
    answered, unanswered, too_many = _by_answer(cases)
    description = f"{counted(len(answered), 'case')} from {path}"
    if unanswered:
        description += f" and {counted(len(unanswered), 'input')} without an answer"
    return Plan(
        problem=problem,
        cases=answered,
        description=description,
        notes=_first_few(notes),
        unanswered=unanswered,
        unused=(*left_out, *too_many, *found.others),
        disputes=disputes,
    )


def default_plan(
    beside: Found,
    program: Program | None,
    asked: Problem | None,
    scratch: Path,
    note: Callable[[str], None],
    *,
    runs_unanswered: bool,
) -> Plan:
    """The problem's own cases, and those beside the program."""
    notes: list[str] = []
    usable, unusable = _sorted_out(beside.cases, scratch, notes, note)
    problem = asked or which_problem(usable + unusable, program)
    own, cases = problem.cases(scratch), []
    for files in usable:
        # A problem that the judge knows would have answered any input that is legal.
        if problem is OTHER and runs_unanswered and not files.expected:
            cases.append(Case(files.name, files.input, NO_ANSWER))
            continue
        try:
            if own and files.expected:
                cases.append(_if_right(files, files.expected, problem, scratch))
            else:
                cases.append(_completed(files, problem, scratch, notes))
        except _Unusable as error:
            notes.append(f"left out: {error}")
    cases, disputes = _checked_by_reference(cases, usable, problem, scratch, notes)
    joined, unanswered, too_many = _by_answer(cases)
    description = _description(len(own), len(joined), len(unanswered))
    return Plan(
        problem=problem,
        cases=own + joined,
        description=description,
        notes=_first_few(notes),
        unanswered=unanswered,
        uses_cases_beside=bool(joined),
        unused=(*too_many, *beside.others),
        disputes=disputes,
    )


def _by_answer(cases: list[Case]) -> tuple[list[Case], tuple[Case, ...], list[Path]]:
    """Those with an answer, the first few without one, and the inputs of the rest."""
    answered = [case for case in cases if case.has_answer]
    unanswered = [case for case in cases if not case.has_answer]
    rest = [case.input for case in unanswered[MAX_UNANSWERED:]]
    return answered, tuple(unanswered[:MAX_UNANSWERED]), rest


def _description(own: int, joined: int, unanswered: int) -> str:
    parts = [
        (own, counted(own, "built-in case")),
        (joined, f"{counted(joined, 'case')} beside the program"),
        (unanswered, f"{counted(unanswered, 'input')} without an answer"),
    ]
    return " and ".join(words for count, words in parts if count)


def _first_few(notes: list[str]) -> tuple[str, ...]:
    if len(notes) <= MAX_NOTES:
        return tuple(notes)
    return (*notes[:MAX_NOTES], f"and {len(notes) - MAX_NOTES:,} more like these")


def _sorted_out(
    beside: list[CaseFiles], scratch: Path, notes: list[str], note: Callable[[str], None]
) -> tuple[list[CaseFiles], list[CaseFiles]]:
    """The usable cases, and the inputs whose expected output is not usable."""
    usable, unusable = [], []
    for files in beside:
        try:
            plain = case_files.as_plain_utf8(files, scratch, note)
            if plain.expected and not read_start(plain.expected, 4096).strip():
                # Any program that prints nothing would pass it.
                raise JudgeError(f"{files.given_answer} is empty; {FIXTURES_ADVICE}")
            usable.append(plain)
        except (JudgeError, OSError) as error:
            notes.append(f"left out: {describe(error)}")
            if files.input.is_file() and files.input.stat().st_size:
                unusable.append(files._replace(expected=None))
    return usable, unusable


def _completed(files: CaseFiles, problem: Problem, scratch: Path, notes: list[str]) -> Case:
    if files.expected:
        return Case(files.name, files.input, files.expected)
    try:
        answered = _answered(files.input, problem, scratch)
    except JudgeError as error:  # The user's reference has failed.
        notes.append(f"{files.name} has no answer, since {error}")
        return Case(files.name, files.input, NO_ANSWER)
    if answered:
        return Case(files.name, files.input, answered)
    why = f", and {_why_unanswered(problem)}" if problem.reads(read_start(files.input)) else ""
    raise _Unusable(case_files.no_expected_output(files) + why)


def _checked_by_reference(
    cases: list[Case], found: list[CaseFiles], problem: Problem, scratch: Path, notes: list[str]
) -> tuple[list[Case], tuple[Dispute, ...]]:
    """The cases, with the reference's answer where it contradicts one, and those disputes."""
    if not problem.has_users_reference:
        return cases, ()
    saved = {files.expected for files in found}
    checked, disputes = [], []
    for case in cases:
        try:
            answer = _answered(case.input, problem, scratch) if case.expected in saved else None
        except JudgeError as error:
            notes.append(f"case {case.name}: its expected output is used, since {error}")
            answer = None
        if answer and (dispute := dispute_over(case, answer)):
            disputes.append(dispute)
            notes.append(dispute.note)
            case = case._replace(expected=answer)
        checked.append(case)
    return checked, tuple(disputes)


def _if_right(files: CaseFiles, expected: Path, problem: Problem, scratch: Path) -> Case:
    """The case, if its output is right. One beside a program is often that program's own."""
    answer = _answered(files.input, problem, scratch)
    if answer and not _difference(answer, expected):
        return Case(files.name, files.input, answer)
    if answer:
        why = "its expected output is not the right answer"
    elif problem.reads(read_start(files.input)):
        why = _why_unanswered(problem)
    else:
        why = f"it is no input of {problem.title}"
    raise _Unusable(f"{files.given_input}, since {why}; {FIXTURES_ADVICE}")


def _difference(answer: Path, expected: Path) -> Difference | None:
    with answer.open("rb") as right, expected.open("rb") as theirs:
        return compare(right, theirs)


def _answered(question: Path, problem: Problem, scratch: Path) -> Path | None:
    data, answer = read_start(question), new_file(scratch)
    is_known = problem.reads(data) and write_expected(problem, data, answer, MAX_ANSWER_BYTES)
    return answer if is_known else None


def _why_unanswered(problem: Problem) -> str:
    limit = f"{MAX_ANSWER_BYTES >> 20} MiB"
    return f"it is out of range for {problem.title}, or its answer is over {limit}"
