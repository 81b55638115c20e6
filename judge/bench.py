#!/usr/bin/env python3
"""Time the solver and the judge beside their baselines, and print medians and ratios."""

import os
import tempfile
from pathlib import Path

from benchmark.clock import build_all
from benchmark.judge_rows import JudgeBench
from benchmark.solver_rows import SolverBench
from benchmark.table import HEADER
from harness.cli.arguments import Parser
from harness.cli.script import run_script, say
from harness.paths import PROJECT

EPILOG = """It takes about 15 minutes and 1.1 GB of disk. A missed goal is marked in the table;
the exit code is 2 only if a build fails or two sides print different bytes."""


def main() -> int:
    Parser(description=__doc__, epilog=EPILOG).read_command_line()
    # These would slow the baselines or the judge, and a user has none of them set.
    for name in ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "RUST_BACKTRACE"):
        os.environ.pop(name, None)
    built = PROJECT / "target" / "bench"
    built.mkdir(parents=True, exist_ok=True)
    build_all(built)
    say(str(HEADER))
    with tempfile.TemporaryDirectory(dir=built) as scratch:
        for bench in (SolverBench, JudgeBench):
            for row in bench(built, Path(scratch)).rows():
                say(str(row))
    return 0


if __name__ == "__main__":
    run_script(main)
