"""Finds out whether a program fails only because of how a sample was copied."""

from __future__ import annotations

import unicodedata
from pathlib import Path

from harness.cases.plan import Plan
from harness.model.case import MAX_HELD_INPUT, Case, CaseFiles, read_start
from harness.model.results import RecordedRun, Results
from harness.run import grader
from harness.run.program import Program
from harness.run.system.scratch import new_file
from harness.text import common_length, encode, escape, split_lines

# A browser or an editor puts the first characters for the second.
PLAIN = str.maketrans(
    "\u00a0\u202f\u2212\u2013\u2014\u2018\u2019\u201c\u201d",
    "  ---''\"\"",
)
ADVICE = (
    "Copying often adds that, and the program passes without it. Fix the file. If the challenge "
    "really has it, give the case with --fixtures, which compares exactly"
)


def without_paste_errors(plan: Plan, program: Program) -> Plan:
    """The plan, with the paste error if that is all that fails a case.

    If the program is wrong too, the case is tidied, so that the report is about the program.
    """
    tidied: dict[Case, Case] = {}
    for case in (*plan.cases, *plan.unanswered):
        if files := plan.copied_by_hand.get(case.input):
            tidied[case], paste_error = _tidied_case(case, files, program)
            if paste_error:
                return plan._replace(paste_error=f"{paste_error}. {ADVICE}")
    return plan._replace(cases=[tidied.get(case, case) for case in plan.cases])


def _tidied_case(case: Case, files: CaseFiles, program: Program) -> tuple[Case, str]:
    """The case to grade, and the paste error without which the program passes it."""
    if case.size > MAX_HELD_INPUT:
        return case, ""
    question, answer = (split_lines(read_start(path)) for path in (case.input, case.expected))
    if (question, answer) == (_tidied(question), _tidied(answer)):
        return case, ""
    recorded = grader.try_case(program, case, program.limits)
    if not recorded or recorded.passed:
        return case, ""
    if _fits(answer, recorded):
        return case, _paste_error(files.given_answer, answer, _closest(answer, recorded))
    if again := _run_on_tidied_input(case, question, program):
        if _fits(answer, again):
            return case, _paste_error(files.given_input, question, _tidied(question))
        if not recorded.ended_normally:
            case, recorded = again.graded.case, again
    return case._replace(expected=_file_of(_closest(answer, recorded), program)), ""


def _run_on_tidied_input(case: Case, question: list[str], program: Program) -> RecordedRun | None:
    """The run, if the input was untidy and the run ends normally."""
    if question == _tidied(question):
        return None
    other = case._replace(input=_file_of(_tidied(question), program))
    recorded = grader.try_case(program, other, program.limits)
    return recorded if recorded and recorded.ended_normally else None


def _tidied(lines: list[str]) -> list[str]:
    text = "\n".join(map(_tidy_line, lines)).strip("\n")
    return text.split("\n") if text else []


def _tidy_line(line: str) -> str:
    return line.translate(PLAIN).rstrip(" \t")


def _closest(answer: list[str], recorded: RecordedRun) -> list[str]:
    """The answer, tidied only where that brings it closer to what the program printed."""
    printed, lines = split_lines(recorded.printed), list(answer)
    for _ in range(_blanks_first(lines) - _blanks_first(printed)):
        del lines[0]
    for _ in range(_blanks_first(lines[::-1]) - _blanks_first(printed[::-1])):
        del lines[-1]
    for index, (line, own) in enumerate(zip(lines, printed)):
        if _tidy_line(line) == own:
            lines[index] = own
    return lines


def _blanks_first(lines: list[str]) -> int:
    return next((index for index, line in enumerate(lines) if line.strip()), 0)


def _fits(answer: list[str], recorded: RecordedRun) -> bool:
    if not recorded.ended_normally or not recorded.graded.case.has_answer:
        return recorded.ended_normally
    has_ended_its_line = recorded.printed.endswith((b"\n", b"\r"))
    return has_ended_its_line and _closest(answer, recorded) == split_lines(recorded.printed)


def _paste_error(path: Path | None, saved: list[str], tidied: list[str]) -> str:
    """Names the first place where the saved lines differ from the tidied ones."""
    unequal = (index for index, (old, new) in enumerate(zip(saved, tidied)) if old != new)
    index = next(unequal, len(tidied))
    line, place = saved[index], f"line {index + 1:,} of {path}"
    if not line.strip():
        return f"{place} is a blank line"
    column = common_length(line, tidied[index])
    character = line[column]
    if character.isascii():
        return f"{place} ends with {'a space' if character == ' ' else 'a tab'}"
    name = unicodedata.name(character).lower()
    return f"{place} has the character {escape(character)} ({name}) in column {column + 1:,}"


def _file_of(lines: list[str], program: Program) -> Path:
    path = new_file(program.scratch)
    path.write_bytes(encode("".join(f"{line}\n" for line in lines)))
    return path


def only_blank_lines_at_the_end(plan: Plan, results: Results) -> str:
    """A reason for no verdict, if the only difference is one that a page could not have shown."""
    saved = None
    for recorded in results.all_failures:
        files = plan.copied_by_hand.get(recorded.graded.case.input)
        saved = files and files.expected and files.given_answer
        if not saved or not _only_adds_blank_lines(recorded):
            return ""
    if not saved:
        return ""
    return (
        "does the task say a blank line goes between answers, or after each? Only blank lines at "
        f"the end differ, and a page cannot show those. If it says after, add them to {saved}. If "
        "not, do not print them"
    )


def _only_adds_blank_lines(recorded: RecordedRun) -> bool:
    printed, expected = recorded.printed.splitlines(), recorded.expected.splitlines()
    extra = printed[len(expected) :]
    is_right_so_far = recorded.ended_normally and printed[: len(expected)] == expected
    return is_right_so_far and set(extra) == {b""}
