"""Builds a source once, with dredd's command, and runs it in a fresh folder each time."""

from __future__ import annotations

import errno
import os
import shutil
import tempfile
from pathlib import Path
from typing import BinaryIO

from harness.cli.script import JudgeError
from harness.cli.sources import Source, unusable_name
from harness.dredd import languages
from harness.run import process
from harness.run.process import Limits, Run
from harness.text import decode, one_line

LEAST_COMPILE_SECONDS = 30
COMPILER_MESSAGE_BYTES = 64 << 10
CANNOT_START = 127  # as a shell reports it


class Program:
    def __init__(self, source: Source, scratch: Path, timeout: float) -> None:
        self.source, self.scratch, self.timeout = source, scratch, timeout
        self.language = languages.BY_EXTENSION[source.extension]
        if missing := languages.missing_tools(self.language):
            raise JudgeError(f"{missing[0]} is not on PATH: install {self.language.install}")
        self.is_native = self.language.run == "./NAME"
        self.file_name = source.plain_name if unusable_name(source.name) else source.name
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        (self.folder / self.file_name).write_bytes(source.content)

    def compile(self, *more_flags: str) -> str | None:
        """The compiler's message if it fails."""
        if not self.language.compile:
            return None
        command = [*languages.command(self.language.compile, self.file_name), *more_flags]
        limits = Limits(max(LEAST_COMPILE_SECONDS, 3 * self.timeout), COMPILER_MESSAGE_BYTES)
        with open(os.devnull, "rb") as nothing, process.capture_file() as message:
            run = process.run(command, self.folder, nothing, message, limits, merge_errors=True)
            if run.timed_out:
                raise JudgeError(
                    f"{command[0]} was still compiling at the limit of {limits.seconds:g} s, so "
                    "there is no verdict; dredd has no such limit and would not reply"
                )
            message.seek(0)
            return decode(message.read()) if run.exit_code else None

    def run(self, question: Path, output: BinaryIO, limits: Limits) -> Run:
        """The program sees only copies, so it can spoil neither a case nor its next run."""
        command = languages.command(self.language.run, self.file_name)
        with tempfile.TemporaryDirectory(dir=self.scratch) as temporary:
            folder = shutil.copytree(self.folder, Path(temporary, "run"))
            with open(shutil.copyfile(question, Path(temporary, "input.txt")), "rb") as source:
                try:
                    run = process.run(command, Path(folder), source, output, limits)
                except OSError as error:
                    # A library compiles, but leaves nothing to start.
                    unbuilt = error.errno in (errno.ENOENT, errno.ENOEXEC)
                    if unbuilt and self.is_native:
                        message = f"cannot start {command[0]}: {error.strerror}"
                        return Run(exit_code=CANNOT_START, error_tail=message.encode())
                    raise
        # A traceback reads better without the path of a folder that is gone.
        return run._replace(error_tail=run.error_tail.replace(os.fsencode(f"{folder}/"), b""))

    def require_working_toolchain(self) -> None:
        """A tool can be on PATH and not work, like macOS's javac without a JDK."""
        content = self.language.trivial.encode() + b"\n"
        trivial = Program(Source(self.source.plain_name, content), self.scratch, self.timeout)
        complaint = trivial.compile()
        if complaint is None:
            with process.capture_file() as output:
                run = trivial.run(Path(os.devnull), output, Limits(LEAST_COMPILE_SECONDS, 0))
            complaint = decode(run.error_tail) if run.exit_code else None
        if complaint is not None:
            raise JudgeError(
                f"even an empty {self.language.name} program fails here ({one_line(complaint)}): "
                f"install {self.language.install}"
            )
