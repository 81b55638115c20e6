#!/usr/bin/env python3
"""Rewrite the output.txt of each of the project's cases from its input.txt."""

from harness.cli.cases import OWN_FOLDERS
from harness.cli.script import PROJECT, JudgeError, Parser, run_script
from harness.problems.dialer import reference
from harness.problems.dialer.pairs import parse_pairs
from harness.problems.dialer.trials import MOST_NUMBERS


def main() -> int:
    Parser(description=__doc__).read_command_line()
    for question in sorted(path for folder in OWN_FOLDERS for path in folder.glob("*/input.txt")):
        text = question.read_bytes().decode("latin-1")
        pairs = parse_pairs(text)
        if not pairs or text != reference.input_text(pairs):
            raise JudgeError(f"{question} must hold only `START HOPS` lines, each ending in LF")
        if sum(map(reference.count, pairs)) > MOST_NUMBERS:
            raise JudgeError(f"{question} asks for more than {MOST_NUMBERS:,} numbers")
        answer, due = question.with_name("output.txt"), reference.output_text(pairs).encode()
        if not answer.exists() or answer.read_bytes() != due:
            answer.write_bytes(due)
            print(f"wrote {answer.relative_to(PROJECT)}")
    return 0


if __name__ == "__main__":
    run_script(main)
