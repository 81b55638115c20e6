"""dredd's verdicts."""

from typing import NamedTuple


class Verdict(NamedTuple):
    result: str
    score: int


COMPILATION_ERROR = Verdict("Compilation Error", 1)
TIME_LIMIT_EXCEEDED = Verdict("Time Limit Exceeded", 4)
EXECUTION_ERROR = Verdict("Execution Error", 2)
WRONG_ANSWER = Verdict("Wrong Answer", 3)
OUTPUT_FORMAT_ERROR = Verdict("Output Format Error", 5)
SUCCESS = Verdict("Success", 6)
# The judge stopped the program at a limit that dredd does not have.
NO_VERDICT = Verdict("No verdict", 0)

# Of the verdicts that a run can get, the first that applies is given.
ORDER = (
    NO_VERDICT,
    TIME_LIMIT_EXCEEDED,
    EXECUTION_ERROR,
    WRONG_ANSWER,
    OUTPUT_FORMAT_ERROR,
    SUCCESS,
)


def unknown_language(file_name: str) -> Verdict:
    return Verdict(f"Unable to determine language for {file_name}", 1)
