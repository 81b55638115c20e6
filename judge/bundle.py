#!/usr/bin/env python3
"""Print src/ as one Rust file, which a bare `rustc -O` compiles."""

from harness.check.sources import own_solver
from harness.cli.arguments import Parser
from harness.cli.script import run_script, say


def main() -> int:
    Parser(description=__doc__).read_command_line()
    say(own_solver().text, end="")
    return 0


if __name__ == "__main__":
    run_script(main)
