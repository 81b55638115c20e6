"""Hints about bytes, white space and case."""

from __future__ import annotations

from collections.abc import Iterator

from explain.facts import Facts
from explain.output.where import PIECE
from harness.model.findings import ComparedLine
from harness.model.hint import Hint
from harness.model.results import OUTPUT_FORMAT_ERROR
from harness.text import common_length, escape

ABOUT_A_STATEMENT = ("white-space", "letter-case", "final-newline")
SPACE_NAMES = {" ": "a space", "\t": "a tab", "\N{NO-BREAK SPACE}": "a no-break space"}


def format_errors(facts: Facts) -> Iterator[Hint]:
    if not facts.first_unequal or facts.smallest.graded.verdict != OUTPUT_FORMAT_ERROR:
        return
    (number, both), printing, source = facts.first_unequal, facts.printing, facts.source
    for hint in _line_hints(both, number):
        line = None  # This is the statement that printed what the hint is about.
        if printing and hint.kind in ABOUT_A_STATEMENT:
            line = (
                printing.pieces[-1].line if hint.kind == "final-newline" else printing.first_wrong
            )
        if source and line:
            sentence = f"{source.place(line)}: {hint.sentence[0].lower()}{hint.sentence[1:]}"
            hint = hint._replace(sentence=sentence, line=line, quotes=source.quotes(line))
        yield hint


def bad_bytes(facts: Facts) -> Iterator[Hint]:
    if facts.bad_byte:
        line, byte = facts.bad_byte
        yield Hint(
            "not-utf8",
            f"Line {line:,} holds the byte `\\x{byte:02x}`, which is "
            "not UTF-8. On such output dredd itself crashes, and its reply is empty.",
        )


def _line_hints(both: ComparedLine, line: int) -> Iterator[Hint]:
    """How two lines differ, if only in white space or case."""
    expected, actual = both.expected.removesuffix("\n"), both.actual.removesuffix("\n")
    if max(len(expected), len(actual)) >= PIECE or both.starts_midway:
        yield Hint(
            "white-space",
            f"Line {line:,} of the output is long, and differs in white space or case.",
        )
        return
    if expected.lower() != actual.lower():
        yield Hint(
            "white-space",
            f"Line {line:,} of the output {_spacing(expected.lower(), actual.lower())}.",
        )
    if "".join(expected.split()) != "".join(actual.split()):
        yield Hint("letter-case", f"Line {line:,} of the output differs in upper and lower case.")
    if both.expected.endswith("\n") and not both.actual.endswith("\n"):
        yield Hint("final-newline", "The final newline is missing: the last line needs one too.")
    if both.actual.endswith("\n") and not both.expected.endswith("\n"):
        sentence = "The case's expected file lacks its final newline, and the output has one."
        yield Hint("expected-lacks-newline", sentence)


def _spacing(expected: str, actual: str) -> str:
    same = common_length(expected, actual)
    if not actual[same : same + 1].isspace():
        return f"lacks {_name(expected[same])} at column {same + 1}"
    if expected[same : same + 1].isspace():
        return f"has {_name(actual[same])} for {_name(expected[same])} at column {same + 1}"
    if not expected:
        return f"should be empty, but holds {_name(actual[0])}"
    if actual[same:].isspace():
        return f"ends with {_name(actual[same])}"
    if same == 0:
        return f"starts with {_name(actual[0])}"
    return f"has {_name(actual[same])} too many at column {same + 1}"


def _name(white_space: str) -> str:
    return SPACE_NAMES.get(white_space, f"the white space `{escape(white_space)}`")
