#!/usr/bin/env python3
"""Rewrite the output.txt of each of the project's cases from its input.txt."""

from harness.cli.arguments import Parser
from harness.cli.script import run_script, say
from harness.paths import CASE_FOLDERS, PROJECT
from harness.problems.dialer.fixtures import answer_to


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
