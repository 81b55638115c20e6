"""Java, and how another JDK is made to behave like dredd's 21."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

from harness.errors import JudgeError
from harness.languages import library, release_notes
from harness.model.hint import Hint
from harness.model.language import CLASS_NAME, Feature, InstalledTool, Language, OtherFile, Tool
from harness.model.source import Source
from harness.text import decode, encode, quoted

DREDDS = (21,)
ANY_MAIN = r"(?m)^  (.*) main\((.*?)\)"
PARAMETERS = ("java.lang.String[]", "java.lang.String...")


def _flags(installed: InstalledTool) -> str:
    return "--release 21" if installed.version > DREDDS else ""


def _missing_features(
    source: Source, installed: InstalledTool, error: str, _line: int | None
) -> Iterator[Feature]:
    names = library.missing_in_java(error, JAVA.without_comments(source.text))
    return library.newer_than(installed.version, names, "java")


def _refusal(built: Path, installed: InstalledTool, variables: Mapping[str, str]) -> bytes:
    """What JDK 21 prints in place of running the class. It is empty if that JDK would run it.

    JDK 25 starts a `main` that is not public and static, or has no parameter, and no flag stops it.
    """
    if installed.version <= DREDDS:
        return b""
    try:
        ran = subprocess.run(
            ["javap", "-private", f"./{built.stem}.class"],
            cwd=built.parent,
            env=variables,
            input=b"",
            capture_output=True,
            start_new_session=True,
        )
    except FileNotFoundError:
        raise JudgeError("javap is not on PATH: install a whole JDK", "missing-tool") from None
    return refusal_of_main(decode(ran.stdout), built.stem)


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


def _start_hints(source: Source, file_name: str, compiler_message: str) -> Iterator[Hint]:
    code = JAVA.without_comments(source.text)
    name = file_name.removesuffix(".java")
    declared = re.findall(CLASS_NAME, code)
    if (declared and name not in declared) or "should be declared in a file" in compiler_message:
        yield Hint(
            "class-name",
            f"dredd runs the class named after the file, so {quoted(file_name)} needs "
            f"{quoted(name)} as its main class, and no other public one.",
        )
    if re.search("(?:unnamed|implicitly declared) classes", compiler_message):
        yield Hint("class-name", f"dredd's Java needs the code inside `class {name} {{ ... }}`.")
    if re.search(r"(?m)^\s*package\s+[\w.]+\s*;", code):
        sentence = "dredd runs the class outside any package, so remove the `package` line."
        yield Hint("java-package", sentence)


JAVA = Language(
    name="Java",
    extensions=".java",
    compile="javac FILE",
    run="java -cp . NAME",
    install="a JDK (Debian: default-jdk)",
    trivial="class program { public static void main(String[] words) {} }",
    tool=Tool(
        "JDK",
        "javac -version",
        DREDDS,
        release_notes.JAVA,
        oldest=(17,),
        conda_packages="openjdk=21",
        flags=_flags,
        missing_features=_missing_features,
        refusal=_refusal,
    ),
    build_suffix=".class",
    start_hints=_start_hints,
    home_flags=("-Duser.home=HOME", "-Djava.io.tmpdir=HOME"),
    # A hash table keeps its order from run to run, but `Set.of` and `Map.of` do not.
    nondeterminism=r"[Rr]andom|shuffle|Time|Date|Instant|Clock|Thread|[Cc]oncurrent|parallel"
    r"|File|Process|Runtime|identityHash|\b(?:Set|Map)\s*\.\s*(?:of|copyOf)|toUnmodifiable",
    other_file=OtherFile(r"\b([A-Z]\w*)\b", (".java",)),
    crash_report=r"(?:Exception in thread \".*?\"|Caused by:) (?:java\.\w+\.)?(.*)",
)
