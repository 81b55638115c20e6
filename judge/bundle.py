#!/usr/bin/env python3
"""Print src/ as one Rust file, which a bare `rustc -O` compiles."""

from harness.cli.arguments import Parser
from harness.cli.script import run_script, say
from harness.cli.sources import own_solver


def main() -> int:
    Parser(description=__doc__).read_command_line()
    say(own_solver().text, end="")
    return 0


if __name__ == "__main__":
    run_script(main)
