"""Finds where a tool is installed, since a sandboxed run must still be able to read that."""

from __future__ import annotations

import os
import re
import shutil
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from harness.paths import user_path
from harness.run.installed import answer_of

WHERE_IS_PYTHON = (
    "-c",
    "import sys; print(sys.executable, sys.base_prefix, sys.pycache_prefix or '', sep='\\n')",
)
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


# A prefix such as ~/.local also holds the user's own files, so only these parts of it are shown.
PARTS_OF_A_PREFIX = r"bin|lib.*|pyvenv\.cfg|.*-linux-gnu|Python3?|Resources"


class Location(NamedTuple):
    command: str  # It needs nothing of the home folder but `paths`.
    paths: tuple[Path, ...]
    variables: Mapping[str, str] = {}


@cache
def location_of(name: str, search_path: str | None) -> Location:
    found = Path(shutil.which(name, path=search_path) or name)
    is_apples = sys.platform == "darwin" and found.parent == Path("/usr/bin")
    may_be_a_shim = name in QUESTIONS and (is_apples or found.is_relative_to(user_path("~/")))
    is_too_slow_to_ask = name == "node" and not may_be_a_shim
    named = [] if is_too_slow_to_ask else _named_by(name, str(found))
    first, *folders = map(Path, named or [os.path.realpath(found)])
    real = first / "bin" / name if first.is_dir() else first
    paths = [found, first]
    prefixes = {each.parent.parent for each in (found, real, Path(os.path.realpath(real)))}
    variables = {}
    if QUESTIONS.get(name) is not WHERE_IS_PYTHON:
        paths += folders
    elif folders:
        prefixes.add(folders[0])
        # Apple's Python keeps its library's bytecode in the home folder, and is slow without it.
        for bytecode in folders[1:]:
            variables["PYTHONPYCACHEPREFIX"] = str(bytecode)
            paths.append(bytecode / folders[0].relative_to("/"))
    for prefix in prefixes:
        paths += [part for part in prefix.glob("*") if re.fullmatch(PARTS_OF_A_PREFIX, part.name)]
        paths.append(prefix / "share" / name)
    command = real if may_be_a_shim else found
    return Location(str(command), tuple(filter(os.path.exists, paths)), variables)


def _named_by(name: str, found: str) -> list[str]:
    if found == sys.executable:  # Starting Python only to ask is slow.
        return list(filter(None, [sys.executable, sys.base_prefix, sys.pycache_prefix]))
    said = answer_of([found, *QUESTIONS[name]]) if name in QUESTIONS else None
    return re.findall(r"(?m)^(?: +java\.home = )?(/.*)", said or "")
