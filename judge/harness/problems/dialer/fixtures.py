"""Works out the expected output of one of the project's own cases."""

from __future__ import annotations

from pathlib import Path

from harness.errors import JudgeError
from harness.problems.dialer import reference
from harness.problems.dialer.pairs import parse_pairs

MAX_NUMBERS = 100_000


def answer_to(path: Path) -> bytes:
    data = path.read_bytes()
    pairs = parse_pairs(data)
    if not pairs or data != reference.input_of(pairs):
        raise JudgeError(f"{path} must hold only `START HOPS` lines, each ending in LF")
    if sum(map(reference.count, pairs)) > MAX_NUMBERS:
        raise JudgeError(f"{path} asks for more than {MAX_NUMBERS:,} numbers")
    return b"".join(reference.output(pairs))
