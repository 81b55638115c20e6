"""dredd's verdicts, and the block in which the course's client prints one."""

from __future__ import annotations

from typing import NamedTuple

from harness.text import GREEN, RED, painted, printable


class Verdict(NamedTuple):
    result: str
    score: int


COMPILATION_ERROR = Verdict("Compilation Error", 1)
TIME_LIMIT_EXCEEDED = Verdict("Time Limit Exceeded", 4)
EXECUTION_ERROR = Verdict("Execution Error", 2)
WRONG_ANSWER = Verdict("Wrong Answer", 3)
OUTPUT_FORMAT_ERROR = Verdict("Output Format Error", 5)
SUCCESS = Verdict("Success", 6)

# Of the verdicts that a run can get, dredd gives the first that applies.
ORDER = (TIME_LIMIT_EXCEEDED, EXECUTION_ERROR, WRONG_ANSWER, OUTPUT_FORMAT_ERROR, SUCCESS)


def unknown_language(file_name: str) -> Verdict:
    return Verdict(f"Unable to determine language for {file_name}", 1)


def coloured(result: str, width: int = 0) -> str:
    return painted(printable(result).ljust(width), GREEN if result == SUCCESS.result else RED)


def result_block(result: str, seconds: float, score: float, value: float) -> str:
    rows = {
        "Result": coloured(result),
        "Time": f"{seconds:.2f}",
        "Score": f"{score:.2f} / {value:.2f}",
    }
    return "\n".join(f"{label:>8} {text}" for label, text in rows.items())


def exit_code(result: str) -> int:
    return 0 if result == SUCCESS.result else 1
