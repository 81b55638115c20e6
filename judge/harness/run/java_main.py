"""JDK 25 starts a `main` that is not public and static, or has no parameter. dredd's does not."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

from harness.errors import JudgeError
from harness.text import decode, encode

ANY_MAIN = r"(?m)^  (.*) main\((.*?)\)"
PARAMETERS = ("java.lang.String[]", "java.lang.String...")


def refusal(folder: Path, class_name: str, variables: dict[str, str]) -> bytes:
    """What JDK 21 prints in place of running the class. It is empty if that JDK would run it."""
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
        raise JudgeError("javap is not on PATH: install a whole JDK") from None
    return refusal_for(decode(ran.stdout), class_name)


def refusal_for(listing: str, class_name: str) -> bytes:
    """A class without any `main` may inherit one, and is left to the JDK that is here."""
    mains = re.findall(ANY_MAIN, listing)
    usable = [words.split() for words, parameter in mains if parameter in PARAMETERS]
    public = [words for words in usable if "public" in words]
    if not mains or any("static" in words for words in public):
        return b""
    fault = "is not static" if public else "not found"
    return encode(
        f"Error: Main method {fault} in class {class_name}, please define the main method as:\n"
        "   public static void main(String[] args)\n"
    )
