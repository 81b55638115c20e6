"""Finds out whether the compiler or interpreter here works."""

import os
import re
from pathlib import Path

from harness.dredd.file_names import plain_name
from harness.errors import JudgeError
from harness.model.source import Source
from harness.run.program import AS_ON_DREDD, MIN_COMPILE_SECONDS, Build, Program
from harness.run.system import environment, scratch
from harness.run.system.watch import Limits
from harness.text import decode, one_line


def require_true_failure(program: Program, build: Build) -> None:
    """Raises unless the failed build is the source's own fault."""
    blames_a_line = re.search(rf"{re.escape(program.file_name)}[:(]\d", build.message)
    lacks_room = re.search("No space left on device|Disk quota exceeded", build.message)
    if scratch.is_cramped() and (lacks_room or not blames_a_line):
        raise scratch.full()
    require_working(program)


def require_working(program: Program) -> None:
    """Raises unless the tool works. macOS's javac is on PATH even without a JDK."""
    language = program.language
    source = Source(plain_name(program.source), language.trivial.encode() + b"\n")
    trivial = Program(
        source, program.scratch, program.limits, confinement=program.confinement, tool=program.tool
    )
    succeeded, complaint = trivial.build()
    if succeeded:
        limits = Limits(MIN_COMPILE_SECONDS, program.limits.memory_bytes)
        with scratch.capture_file() as output:
            run = trivial.run(Path(os.devnull), output, limits, AS_ON_DREDD)
        succeeded, complaint = not run.exit_code, decode(run.errors)
    if succeeded:
        return
    if scratch.is_cramped():
        raise scratch.full()
    scratch.require_executable()
    capped = environment.caps_in_force()
    advice = f"start a shell without `ulimit {capped[0]}`" if capped else ""
    raise JudgeError(
        f"even an empty {language.name} program fails here ({one_line(complaint)}): "
        + (advice or f"install {language.install}")
    )
