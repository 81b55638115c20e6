"""Finds where a tool is installed, since a confined run must still be able to read that."""

from __future__ import annotations

import os
import re
import shutil
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harness.run.installed import answer_of

WHERE_IS_PYTHON = ("-c", "import sys; print(sys.executable); print(sys.base_prefix)")
# A command may be a version manager's shim. With these arguments, the real tool first names its own
# file or its prefix, and then any other folder that it needs.
QUESTIONS = {
    "python3": WHERE_IS_PYTHON,
    "python3.12": WHERE_IS_PYTHON,
    "node": ("-p", "process.execPath"),
    "ruby": ("-e", "puts RbConfig.ruby"),
    "java": ("-XshowSettings:properties", "-version"),
    "go": ("env", "GOROOT", "GOCACHE"),
    "rustc": ("--print", "sysroot"),
}


class Location(NamedTuple):
    command: str  # It needs nothing of the home folder but `paths`.
    paths: tuple[Path, ...]


@cache
def location_of(name: str, search_path: str | None) -> Location:
    found = shutil.which(name, path=search_path) or name
    may_be_a_shim = name in QUESTIONS and Path(found).is_relative_to(os.path.expanduser("~"))
    is_too_slow_to_ask = name == "node" and not may_be_a_shim
    named = [] if is_too_slow_to_ask else _named_by(name, found)
    places = [Path(each) for each in named or [os.path.realpath(found)]]
    real = places[0] / "bin" / name if places[0].is_dir() else places[0]
    paths = [Path(found), *places, Path(os.path.realpath(real)).parent.parent]
    # A prefix may be a hidden folder itself, as when the tool lies in ~/bin.
    for prefix in (Path(found).parent.parent, real.parent.parent):
        paths += [prefix / part for part in ("bin", "lib", "pyvenv.cfg")]
    return Location(str(real) if may_be_a_shim else found, tuple(filter(os.path.exists, paths)))


def _named_by(name: str, found: str) -> list[str]:
    if found == sys.executable:  # Starting Python only to ask is slow.
        return [sys.executable, sys.base_prefix]
    said = answer_of([found, *QUESTIONS[name]]) if name in QUESTIONS else None
    return re.findall(r"(?m)^(?: +java\.home = )?(/.*)", said or "")
