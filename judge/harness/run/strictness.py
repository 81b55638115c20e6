"""Makes the compiler that is here accept and refuse just what dredd's does."""

import os
import re
import subprocess
from pathlib import Path

from harness.errors import JudgeError
from harness.languages.languages import code_of
from harness.languages.python_source import frames_per_call
from harness.languages.tools import HARDENING, REMOVED_FROM_PYTHON
from harness.model.language import Tool
from harness.model.source import Source
from harness.run.installed import InstalledTool
from harness.text import decode, encode

ANY_MAIN = r"(?m)^  (.*) main\((.*?)\)"
PARAMETERS = ("java.lang.String[]", "java.lang.String...")
NARROWING = r"(?m)^(\S+?:(\d+):(\d+): )warning: (.* cannot be narrowed .*)"
CONSTANT = r"(?m)#\s*define\s+(\w+)\s+[-+*/()\d.eE ]+$|\bconstexpr\b[\w\s]+?(\w+)\s*="


def flags_like_dredds(installed: InstalledTool, tool: Tool) -> str:
    hardening = _hardening(installed) if tool.name == "GCC" else ""
    if installed.is_clang:
        warnings = " ".join(f"-Wno-error={name}" for name in tool.clang_errors)
        # GCC also reports every error, where clang stops at 20.
        return f"{hardening} -ferror-limit=0 -Wno-unknown-warning-option {warnings}"
    since, flags = tool.newer or (0, "")
    return f"{hardening} {flags}" if installed.version >= (since,) else hardening


def _hardening(installed: InstalledTool) -> str:
    """Ubuntu's flags, which need glibc. Level 3 also needs a compiler from version 12 on."""
    if "CS_GNU_LIBC_VERSION" not in os.confstr_names:
        return ""
    return HARDENING.format(3 if installed.version >= (12,) else 2)


def python_variables(installed: InstalledTool, source: Source) -> dict[str, str]:
    """The variables that make an older Python behave like dredd's. launcher.py reads some."""
    if not (3, 9) <= installed.version < (3, 12):
        return {}
    code, variables = code_of(source), {}
    removed = [warning for word, warning in REMOVED_FROM_PYTHON.items() if re.search(word, code)]
    if removed:
        variables["PYTHONWARNINGS"] = ",".join(f"error:{warning}" for warning in removed)
    if (frames := frames_per_call(source)) > 1:
        variables["KNIGHT_FRAMES_PER_CALL"] = str(frames)
    if "setrecursionlimit" in code and (installed.version < (3, 11) or frames > 1):
        variables["KNIGHT_LARGE_STACK"] = "1"
    return variables


def java_refusal(folder: Path, class_name: str, variables: dict[str, str]) -> bytes:
    """What JDK 21 prints in place of running the class. It is empty if that JDK would run it.

    JDK 25 starts a `main` that is not public and static, or has no parameter, and no flag stops it.
    """
    try:
        ran = subprocess.run(
            ["javap", "-private", f"./{class_name}.class"],
            cwd=folder,
            env=variables,
            input=b"",
            capture_output=True,
            start_new_session=True,
        )
    except FileNotFoundError:
        raise JudgeError("javap is not on PATH: install a whole JDK", "missing-tool") from None
    return refusal_of_main(decode(ran.stdout), class_name)


def refusal_of_main(listing: str, class_name: str) -> bytes:
    """The refusal for a class as `javap` lists it. One without a `main` may inherit it."""
    mains = re.findall(ANY_MAIN, listing)
    usable = [words.split() for words, parameter in mains if parameter in PARAMETERS]
    public = [words for words in usable if "public" in words]
    if not mains or any("static" in words for words in public):
        return b""
    flaw = "is not static" if public else "not found"
    return encode(
        f"Error: Main method {flaw} in class {class_name}, please define the main method as:\n"
        "   public static void main(String[] args)\n"
    )


def narrowing_error(message: str, source: str) -> str:
    """The first warning that GCC 13 gives as an error, and what follows it. It may be empty.

    GCC 13 refuses a constant that is narrowed in braces, as in `int a[] = {1e9}`, and only warns
    about a variable. clang has one flag for both.
    """
    lines = source.split("\n")
    constants = {"std", "pow", *map("".join, re.findall(CONSTANT, source))}
    for found in re.finditer(NARROWING, message):
        place, line, column, words = found.groups()
        rest = "".join(lines[int(line) - 1 : int(line)])[int(column) - 1 :]
        value = re.match(r"(?:\([^()]*\)|[^,}])*", rest)
        names = re.findall(r"(?<![\w.])[^\W\d]\w*", value[0] if value else "")
        is_a_constant = words.startswith("type") and rest and constants.issuperset(names)
        if is_a_constant or words.startswith("constant expression"):
            return f"{place}error: {words}{message[found.end() :]}"
    return ""
