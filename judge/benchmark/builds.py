"""Builds the solver and the baselines, all with optimisation."""

from __future__ import annotations

import subprocess
from pathlib import Path

from harness.check.sources import own_solver
from harness.errors import JudgeError
from harness.paths import PROJECT

BASELINES = PROJECT / "judge" / "benchmark" / "baselines"


def build_all(folder: Path) -> None:
    """Leaves `program`, `release/knight-dialer` and each compiled baseline in `folder`."""
    bundle = folder / "program.rs"
    bundle.write_bytes(own_solver().content)
    for source in (bundle, *sorted(set(BASELINES.glob("*.rs")) - {BASELINES / "typical.rs"})):
        _run(folder, "rustc", "-O", source)
    _run(folder, "g++", "-std=gnu++17", "-O2", "-o", "typical", BASELINES / "typical.cpp")
    _run(PROJECT, "cargo", "build", "--quiet", "--locked", "--release", "--target-dir", folder)


def _run(folder: Path, *command: str | Path) -> None:
    if subprocess.call(command, cwd=folder):
        raise JudgeError(f"{command[0]} failed on {command[-1]}")
