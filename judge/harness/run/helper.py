"""A user's reference or generator, whose failure is never the graded program's verdict."""

from __future__ import annotations

import math
import os
import shlex
import shutil
from itertools import chain, islice
from pathlib import Path

from harness.errors import JudgeError
from harness.languages import languages
from harness.languages.languages import BY_EXTENSION
from harness.model.language import Language
from harness.model.results import Run
from harness.model.source import Source
from harness.run.compiler import require_true_failure
from harness.run.installed import usual_tool
from harness.run.program import MakeRun, Program, Setup
from harness.run.sandbox import Sandbox
from harness.run.system import scratch
from harness.run.system.watch import Limits, stop_reason
from harness.text import one_line, split_lines

MIN_SECONDS = 60  # A reference is meant to be slow.
MAX_OUTPUT_BYTES = 16 << 20
MAX_NEIGHBOURS = 500
BESIDE = "beside"  # This is a link to the helper's own folder.


class StoppedError(JudgeError):
    """The helper reached a limit."""


class Helper:
    def __init__(
        self,
        role: str,
        source: Source,
        folder: Path,
        limits: Limits,
        sandbox: Sandbox | None,
    ) -> None:
        self.title = f"the {role} {source.label}"
        if source.extension not in BY_EXTENSION:
            raise JudgeError(f"{self.title} has no extension of dredd's languages", "helper-failed")
        self.limits = Limits(
            max(MIN_SECONDS, limits.seconds),
            limits.memory_bytes,
            MAX_OUTPUT_BYTES,
            ends_on_overflow=True,
        )
        self.longest_seconds = 0.0  # Only the runs that gave an output count.
        language = BY_EXTENSION[source.extension]
        command = f"{language.compile} -idirafter ../{BESIDE}" if language.has_preprocessor else ""
        # It never goes to dredd, so it gets the tool that the user runs it with.
        self.program = Program(
            source, folder, limits, command, sandbox=sandbox, tool=usual_tool(language)
        )
        self.command = _shell_command(source, language)
        if source.path:
            _add_neighbours(self.program, source.path.absolute().parent)
        build = self.program.build()
        if not build.succeeded:
            require_true_failure(self.program, build)
            errors = [line for line in build.message.splitlines() if "error" in line.lower()]
            first = errors[0] if errors else build.message
            raise JudgeError(f"{self.title} does not compile: {one_line(first)}", "helper-failed")

    def output(
        self,
        data: bytes,
        occasion: str,
        *arguments: str,
        seconds: float = math.inf,
        make_run: MakeRun = Program.run,
    ) -> bytes:
        """What it prints for an input. `seconds` shortens its limit."""
        given = scratch.new_file(self.program.scratch)
        given.write_bytes(data)
        with scratch.capture_file() as output:
            limits = self.limits.within(seconds)
            run = make_run(self.program, given, output, limits, Setup(arguments))
            given.unlink()
            scratch.require_room()
            if failure := self._failure(run):
                error = StoppedError if run.stop else JudgeError
                message = f"{self.title} {failure} on {occasion}"
                for line in [x for x in split_lines(run.errors) if x[:1].strip()][-1:]:
                    message += f": {one_line(line)}"
                raise error(message, "helper-failed")
            self.longest_seconds = max(self.longest_seconds, run.seconds)
            return scratch.read_at(output, 0, MAX_OUTPUT_BYTES)

    def _failure(self, run: Run) -> str | None:
        if run.overflowed:
            return f"printed over {MAX_OUTPUT_BYTES >> 20} MiB"
        if run.stop:
            return stop_reason(run.stop, self.limits)
        if run.exit_code:
            how = "exit code" if run.exit_code > 0 else "signal"
            return f"failed with {how} {abs(run.exit_code)}"
        return None


def _shell_command(source: Source, language: Language) -> str:
    """How the user can run it, from where the check was started."""
    path = source.path or Path(source.name)
    if not language.compile:
        return shlex.join(languages.command(language.run, str(path)))
    steps = (shlex.join(languages.command(x, path.name)) for x in (language.compile, language.run))
    build_and_run = " && ".join(steps)
    if path.parent == Path():
        return build_and_run
    return f"cd {shlex.quote(str(path.parent))} && {build_and_run}"


def _add_neighbours(program: Program, folder: Path) -> None:
    """Lets a helper use the headers and modules beside it, since it never goes to dredd."""
    program.folder.with_name(BESIDE).symlink_to(folder)
    pattern = f"*{program.source.extension}"
    found = chain(folder.glob(pattern), folder.glob(f"*/{pattern}"))
    for path in islice(filter(Path.is_file, found), MAX_NEIGHBOURS):
        target = program.folder / path.relative_to(folder)
        if not target.exists() and os.access(path, os.R_OK):
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(path, target)
