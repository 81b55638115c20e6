"""Finds out which compiler or interpreter is here, and how it differs from dredd's."""

from __future__ import annotations

import functools
import os
import re
import shutil
import subprocess
import sys
from typing import NamedTuple

from harness.dredd.tools import CLANG_ERRORS, NOT_A_TYPO, TOOLS, Tool, Version
from harness.model.findings import Toolchain
from harness.run.system import environment
from harness.text import decode

ANSWER_SECONDS = 5


class Installed(NamedTuple):
    version: Version = ()  # It is empty if the tool does not tell.
    stranger: str = ""  # This names a tool of another family, such as clang or PyPy.


@functools.cache
def installed(language: str) -> Installed:
    tool = TOOLS.get(language)
    return read_version(tool, _ask(tool)) if tool else Installed()


def read_version(tool: Tool, said: str) -> Installed:
    # A version in parentheses is a package's, and the JVM may mention its options first.
    plain = re.sub(r"\(.*?\)|Picked up .*", "", said)
    found = re.search(r"(?<![\d.])\d+(?:\.\d+)+|(?<=javac )\d+", plain)
    version = tuple(map(int, found[0].split(".")))[: len(tool.dredds)] if found else ()
    if clang := re.search(r"(?:Apple )?clang \w+ \d+", said):
        return Installed(version, clang[0])
    return Installed(version, f"PyPy {_dotted(version)}" if "PyPy" in said else "")


def is_clang(language: str) -> bool:
    return "clang" in installed(language).stranger


def is_newer(language: str) -> bool:
    return installed(language).version > TOOLS[language].dredds


def flags_like_dredds(language: str) -> list[str]:
    if language not in TOOLS or not TOOLS[language].flags:
        return []
    if is_clang(language):
        warnings = (f"-Wno-error={name}" for name in CLANG_ERRORS[language])
        return ["-Wno-unknown-warning-option", *warnings]
    flags, version = TOOLS[language].flags, installed(language).version
    return [word for since in flags if version >= (since,) for word in flags[since].split()]


def toolchain_of(language: str) -> Toolchain:
    tool, (version, stranger) = TOOLS.get(language), installed(language)
    if not tool or not version:
        return Toolchain()
    if is_clang(language):
        return _clang(stranger)
    if version == tool.dredds and not stranger:
        return Toolchain()
    here = stranger or f"{tool.name} {_dotted(version)}"
    both = f"{here}, but dredd has {tool.name} {_dotted(tool.dredds)}"
    summary = f"run with {both}" if language == "Python" else ""
    if version >= tool.dredds:
        newer = f"this machine has {both}. A newer one {tool.newer}." if tool.newer else ""
        return Toolchain(summary, on_a_pass=newer)
    older = f"this machine has {both}. A program that uses a newer feature may pass there."
    return Toolchain(summary, on_an_error=((tool.version_errors, older),))


def _clang(name: str) -> Toolchain:
    both = f"built with {name}, but dredd has GCC 13"
    return Toolchain(
        f"{both}, which may need more #include lines",
        on_a_pass=f"{both}. Check that each library name has its #include line.",
        on_an_error=((NOT_A_TYPO, f"{both}. The two do not accept exactly the same programs."),),
    )


def _dotted(version: Version) -> str:
    return ".".join(map(str, version))


def _ask(tool: Tool) -> str:
    words = tool.ask.split()
    # Starting Python only to ask is slow, and it is often the one that runs the judge.
    if os.path.samefile(shutil.which(words[0]) or os.devnull, sys.executable):
        return sys.version
    try:
        ran = subprocess.run(
            words,
            cwd="/",  # In the user's folder, a version manager may choose another version.
            env=environment.variables(),
            input=b"",
            capture_output=True,
            timeout=ANSWER_SECONDS,
            start_new_session=True,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return decode(ran.stdout + ran.stderr)
