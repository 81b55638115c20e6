#!/usr/bin/env python3
"""Time the solver and the judge beside their baselines, and print medians and ratios."""

import os
import tempfile
from pathlib import Path

from benchmark.builds import build_all
from benchmark.rows import Bench
from benchmark.table import HEADER
from harness.cli.script import PROJECT, Parser, run_script

EPILOG = """It takes about six minutes and 1.1 GB of disk. A missed goal is marked in the table;
the exit code is 2 only if a build fails or two sides print different bytes."""


def main() -> int:
    Parser(description=__doc__, epilog=EPILOG).read_command_line()
    # These would slow the Python baselines and the judge, and a user has neither set.
    for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)
    built = PROJECT / "target" / "bench"
    built.mkdir(parents=True, exist_ok=True)
    build_all(built)
    print(HEADER)
    with tempfile.TemporaryDirectory(dir=built) as scratch:
        for row in Bench(built, Path(scratch)).rows():
            print(row)
    return 0


if __name__ == "__main__":
    run_script(main)
