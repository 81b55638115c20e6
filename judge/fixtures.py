#!/usr/bin/env python3
"""Rewrite the output.txt of each of the project's cases from its input.txt."""

from pathlib import Path

from harness.cli.arguments import Parser
from harness.cli.script import run_script, say
from harness.errors import JudgeError
from harness.paths import CASE_FOLDERS, PROJECT
from harness.problems import dialer
from harness.problems.dialer import parse_pairs

MAX_NUMBERS = 100_000


def answer_to(path: Path) -> bytes:
    data = path.read_bytes()
    pairs = parse_pairs(data)
    if not pairs or data != dialer.input_of(pairs):
        raise JudgeError(f"{path} must hold only `START HOPS` lines, each ending in LF")
    if sum(map(dialer.count, pairs)) > MAX_NUMBERS:
        raise JudgeError(f"{path} asks for more than {MAX_NUMBERS:,} numbers")
    return b"".join(dialer.output(pairs))


def main() -> int:
    Parser(description=__doc__).read_command_line()
    for path in sorted(path for folder in CASE_FOLDERS for path in folder.glob("*/input.txt")):
        answer, expected = path.with_name("output.txt"), answer_to(path)
        if not answer.exists() or answer.read_bytes() != expected:
            answer.write_bytes(expected)
            say(f"wrote {answer.relative_to(PROJECT)}")
    return 0


if __name__ == "__main__":
    run_script(main)
