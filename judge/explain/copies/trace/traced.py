"""Makes the traced copy of a program, and runs it.

The copy marks each statement's output, through that statement's own stream, and logs its steps to a
file. Python runs unedited under `sys.settrace`. In C++, each variable that a statement may change
is wrapped in a temporary object, which logs it at the statement's end. C is built as C++ for this.
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from explain.copies.copier import Copier
from explain.copies.trace.log import events_of, pieces_of
from explain.copies.trace.marks import marks
from explain.copies.trace.watches import watches
from explain.copies.trace.wraps import wrapped
from explain.model.printing import Piece
from explain.model.steps import Event
from harness.dredd.languages import BY_EXTENSION
from harness.errors import JudgeError
from harness.model.case import Case, read_start
from harness.model.outcome import Run
from harness.paths import PROJECT
from harness.run.installed import grading_tool
from harness.run.program import Program, Setup
from harness.run.system import scratch
from harness.text import encode

WITH_STEPS = [BY_EXTENSION[extension] for extension in (".py", ".c", ".cpp")]
LANGUAGES = [*WITH_STEPS, *(BY_EXTENSION[extension] for extension in (".java", ".js", ".rs"))]
RUNTIME = Path(__file__).with_name("runtime")
TRACER = Path(__file__).with_name("python") / "tracer.py"
LOG = "steps.log"
MAX_OUTPUT_BYTES = 16 << 20
# A copy stops logging after so many steps or so much text. Before its first read it only pauses.
MAX_STEPS = 20_000
LOG_LIMITS = {
    "KNIGHT_MAX_STEPS": str(MAX_STEPS),
    "KNIGHT_MAX_BYTES": "1500000",
    "KNIGHT_MAX_EARLY_STEPS": "200",
}
MAX_LOG_BYTES = 8 << 20


class Trace(NamedTuple):
    run: Run
    pieces: list[Piece]
    events: list[Event]


def marked_copy(copier: Copier) -> Program:
    """A copy that tells who printed what. In Python, it can log the steps too."""
    source, language = copier.original.source, copier.original.language.name
    text = source.text.removeprefix("\ufeff")
    if language == "Python":
        under_the_tracer = copier.original.language._replace(driver=str(TRACER))
        copy = copier.program(source._replace(language=under_the_tracer))
        copy.variables.update(LOG_LIMITS, PYTHONPATH=str(PROJECT / "judge"))
        return copy
    if language == "JavaScript":
        return copier.copy(_after_first_lines(text, "knightMarkOutput();") + _runtime("marks.js"))
    marked = wrapped(text, marks(text, language))
    if language == "Java":
        return copier.copy(marked + _runtime("marks.java"))
    if language == "Rust":
        return copier.copy(_after_first_lines(marked, _runtime("marks.rs").replace("\n", " ")))
    return copier.copy(f"{_c_prelude(text, language)}#line 1\n{marked}")


def watched_copy(copier: Copier, crash_line: int | None) -> Program | None:
    """For C and C++, a marked copy that logs the steps too. Most C can be built as C++."""
    source, language = copier.original.source, copier.original.language.name
    cpp = BY_EXTENSION[".cpp"]
    if language not in ("C", "C++") or not grading_tool(cpp).version:
        return None
    text = source.text.removeprefix("\ufeff")
    prelude = _c_prelude(text, language)
    prelude += "".join(f"#define {name} {value}\n" for name, value in LOG_LIMITS.items())
    if "sync_with_stdio" in text:
        prelude += "#include <iostream>\n#define KNIGHT_OWN_BUFFER\n"
    body = wrapped(text, marks(text, language) + watches(text, crash_line))
    content = encode(f"{prelude}{_runtime('steps.h')}#line 1\n{body}")
    command = cpp.compile.replace("-O2", "-w -fpermissive")  # Optimising would take much longer.
    if crash_line:  # It then stops where the checked build did.
        command += " -include checks.h"
    return copier.program(source._replace(name="program.cpp", content=content), command)


def trace(copy: Program, case: Case, seconds: float, *, logs_steps: bool) -> Trace | None:
    """A run of a traced copy, or None if that does not compile."""
    try:
        if not copy.build().succeeded:
            return None
    except JudgeError:
        return None
    limits = copy.limits._replace(
        seconds=2 * seconds + copy.limits.seconds,
        own_seconds=seconds,
        output_bytes=MAX_OUTPUT_BYTES,
    )
    setup = Setup(files={LOG: b""} if logs_steps else {})
    with scratch.capture_file() as output:
        run = copy.run(case.input, output, limits, setup)
        pieces = pieces_of(scratch.read_at(output, 0, MAX_OUTPUT_BYTES))
    log = copy.workspace.folder / LOG
    return Trace(run, pieces, events_of(read_start(log, MAX_LOG_BYTES)) if log.is_file() else [])


def _c_prelude(text: str, language: str) -> str:
    has_streams = language == "C++" and re.search(r"\b(?:cout|ostream)\b", text)
    return ("#define KNIGHT_HAS_STREAMS\n" if has_streams else "") + _runtime("marks.h")


def _after_first_lines(text: str, inserted: str) -> str:
    """Inserts text after what must stay first, such as `#!` and `"use strict"`."""
    first = re.match(r"""(?:\s*(?:#!.*\n|//.*\n|["']use strict["'];))*""", text)
    start = first.end() if first else 0
    return text[:start] + inserted + text[start:]


def _runtime(name: str) -> str:
    return (RUNTIME / name).read_text(encoding="utf-8")
