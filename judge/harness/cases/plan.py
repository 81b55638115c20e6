"""Chooses the cases that a program is checked on."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from harness.cases import plain_files
from harness.cases.contradictions import between_cases, with_the_reference
from harness.cases.pairing import FoundCases, has_a_usual_name
from harness.dredd.compare import compare
from harness.errors import JudgeError, describe
from harness.model.case import NAMINGS, NO_ANSWER, Case, CaseFiles, read_start
from harness.problems.problem import Problem, write_expected
from harness.problems.which import NEEDS_AN_ANSWER, OTHER, which_problem
from harness.run.program import Program
from harness.run.system.scratch import new_file
from harness.text import a_few, counted

MAX_ANSWER_BYTES = 64 << 20
MAX_NOTES = 5
FIXTURES_ADVICE = "--fixtures would use it"


class Plan(NamedTuple):
    problem: Problem
    cases: list[Case]
    description: str
    notes: tuple[str, ...] = ()
    unanswered: tuple[Case, ...] = ()  # These have no answer, so only a crash or a hang fails.
    uses_cases_beside: bool = False
    unused: tuple[Path, ...] = ()  # No case uses these, and no note names them.
    is_assumed: bool = False  # Nothing but the lack of a sample has chosen the problem.
    copied_by_hand: Mapping[Path, CaseFiles] = {}  # The key is the path of the case's input.
    # Each of these is a sentence, if something is wrong with the cases.
    contradiction: str = ""
    paste_error: str = ""
    unchecked: str = ""


class _Unusable(JudgeError):
    """The case itself cannot be used. A reference that fails raises a plain JudgeError."""


def given_plan(found: FoundCases, path: Path, problem: Problem, scratch: Path) -> Plan:
    """The cases that the user named. One that cannot be checked prevents a pass."""
    cases, notes, unchecked = list[Case](), list[str](), list[str]()
    for files in found.cases:
        try:
            cases.append(_completed(files, problem, scratch, notes))
        except _Unusable as error:
            unchecked.append(f"{error}. {NEEDS_AN_ANSWER}" if problem is OTHER else str(error))
            if problem is OTHER and has_a_usual_name(files.given_input):
                cases.append(_case(files, NO_ANSWER))
    if found.lost_cases:
        names = a_few([str(each) for each in found.lost_cases])
        unchecked.append(
            f"some files are named like a case, but belong to none: {names}. Rename them or move "
            f"them away. A case is {NAMINGS}"
        )
    answered, unanswered = _by_answer(cases)
    description = f"{counted(len(answered), 'case')} from {path}"
    if unanswered:
        description += f" and {counted(len(unanswered), 'input')} without an answer"
    contradiction = _against_the_reference(found.cases, problem, scratch, notes)
    return Plan(
        problem=problem,
        cases=answered,
        description=description,
        notes=_first_few(notes),
        unanswered=unanswered,
        unused=tuple(found.others),
        contradiction=contradiction,
        unchecked="".join(unchecked[:1]),
    )


def default_plan(
    beside: FoundCases,
    program: Program | None,
    asked: Problem | None,
    scratch: Path,
    note: Callable[[str], None],
) -> Plan:
    """The problem's own cases, and those beside the program."""
    notes: list[str] = []
    usable, errors = _usable_cases(beside.cases, scratch, note)
    problem = asked or which_problem(usable, program)
    own, cases = problem.cases(scratch), []
    for files in usable:
        try:
            cases.append(_case_beside(files, problem, scratch, notes, is_known=bool(own)))
        except _Unusable as error:
            errors.setdefault(files.name, str(error))
    notes += (f"left out: {error}" for error in errors.values())
    joined, unanswered = _by_answer(cases)
    contradiction = _against_the_reference(usable, problem, scratch, notes)
    return Plan(
        problem=problem,
        cases=own + joined,
        description=_description(len(own), len(joined), len(unanswered)),
        notes=_first_few(notes),
        unanswered=unanswered,
        uses_cases_beside=bool(joined),
        unused=tuple(beside.others),
        is_assumed=not asked and not usable,
        copied_by_hand={} if own else {files.input: files for files in usable},
        contradiction=contradiction or between_cases(joined),
        unchecked=_first_unchecked(beside.cases, errors, joined, problem),
    )


def _first_unchecked(
    beside: list[CaseFiles], errors: dict[str, str], joined: list[Case], problem: Problem
) -> str:
    """Why a case's answer is left out, unless the judge knows that answer itself."""
    left_out = errors.keys() - {case.name for case in joined}
    for files in beside:
        if not files.given_answer or files.name not in left_out:
            continue
        can_be_asked = not problem.has_users_reference and files.input.is_file()
        if not can_be_asked or problem.expected(read_start(files.input)) is None:
            return f"a case was not checked: {errors[files.name]}. Fix it or move it away"
    return ""


def _case_beside(
    files: CaseFiles, problem: Problem, scratch: Path, notes: list[str], *, is_known: bool
) -> Case:
    if is_known and files.expected:
        return _if_right(files, files.expected, problem, scratch)
    # A problem that the judge knows would have answered any input that is legal.
    if problem is OTHER and not files.expected:
        return _case(files, NO_ANSWER)
    return _completed(files, problem, scratch, notes)


def _case(files: CaseFiles, expected: Path) -> Case:
    # An input without an answer may be illegal, so the user must be able to find its file.
    name = str(files.given_input) if expected == NO_ANSWER else files.name
    seconds = plain_files.seconds_in(files.limit_file) if files.limit_file else None
    return Case(name, files.input, expected, seconds=seconds)


def _by_answer(cases: list[Case]) -> tuple[list[Case], tuple[Case, ...]]:
    answered = [case for case in cases if case.has_answer]
    return answered, tuple(case for case in cases if not case.has_answer)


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


def _usable_cases(
    beside: list[CaseFiles], scratch: Path, note: Callable[[str], None]
) -> tuple[list[CaseFiles], dict[str, str]]:
    """The usable cases, and the errors by case name. An input may be usable without its answer."""
    usable, errors = [], dict[str, str]()
    for whole in beside:
        for files in (whole, whole._replace(expected=None)):
            try:
                usable.append(plain_files.as_copied_by_hand(files, scratch, note))
                break
            except (JudgeError, OSError) as error:
                errors.setdefault(files.name, describe(error))
    return usable, errors


def _completed(files: CaseFiles, problem: Problem, scratch: Path, notes: list[str]) -> Case:
    if files.expected:
        return _case(files, files.expected)
    try:
        answered = _answered(files.input, problem, scratch)
    except JudgeError as error:  # The user's reference has failed.
        notes.append(f"{files.name} has no answer, since {error}")
        return _case(files, NO_ANSWER)
    if answered:
        return _case(files, answered)
    why = f", and {_why_unanswered(problem)}" if problem.reads(read_start(files.input)) else ""
    raise _Unusable(f"{files.given_input} has no expected output{why}")


def _against_the_reference(
    found: list[CaseFiles], problem: Problem, scratch: Path, notes: list[str]
) -> str:
    """How the user's reference contradicts a saved answer, if it does."""
    if not problem.has_users_reference:
        return ""
    for files in found:
        if not files.expected:
            continue
        try:
            answer = _answered(files.input, problem, scratch)
        except JudgeError as error:
            notes.append(f"case {files.name}: its expected output is used, since {error}")
            continue
        if answer and (words := with_the_reference(files.name, files.expected, answer)):
            return words
    return ""


def _if_right(files: CaseFiles, expected: Path, problem: Problem, scratch: Path) -> Case:
    """The case, if its output is right. One beside a program is often that program's own."""
    answer = _answered(files.input, problem, scratch)
    if answer:
        with answer.open("rb") as right, expected.open("rb") as theirs:
            if not compare(right, theirs):
                return _case(files, answer)
        why = "its expected output is not the right answer"
    elif problem.reads(read_start(files.input)):
        why = _why_unanswered(problem)
    else:
        why = f"it is no input of {problem.title}"
    raise _Unusable(f"{files.given_input}, since {why}; {FIXTURES_ADVICE}")


def _answered(question: Path, problem: Problem, scratch: Path) -> Path | None:
    data, answer = read_start(question), new_file(scratch)
    is_known = problem.reads(data) and write_expected(problem, data, answer, MAX_ANSWER_BYTES)
    return answer if is_known else None


def _why_unanswered(problem: Problem) -> str:
    limit = f"{MAX_ANSWER_BYTES >> 20} MiB"
    return f"it is out of range for {problem.title}, or its answer is over {limit}"
