"""The `status` in dredd's reply."""

from harness.model.outcome import Outcome
from harness.model.verdict import EXECUTION_ERROR, SUCCESS

FAILED = 1


def status(outcome: Outcome) -> int:
    """A signal's number, or minus the exit code. Code 128 is taken for signal 0."""
    if outcome.verdict == EXECUTION_ERROR and outcome.run.started:
        return 0 if outcome.run.exit_code == 128 else -outcome.run.exit_code
    return 0 if outcome.verdict == SUCCESS else FAILED
