#!/usr/bin/env python3
"""Print src/ as one Rust file, which a bare `rustc -O` compiles."""

import sys

from harness.cli import sources
from harness.cli.script import Parser, run_script


def main() -> int:
    Parser(description=__doc__).read_command_line()
    sys.stdout.buffer.write(sources.load(None).content)
    return 0


if __name__ == "__main__":
    run_script(main)
