"""Builds a source once, and runs it on any number of inputs."""

from __future__ import annotations

import errno
import math
import os
import re
import tempfile
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import BinaryIO, NamedTuple

from harness.dredd import file_names
from harness.errors import JudgeError
from harness.languages import languages
from harness.languages.languages import code_of
from harness.model.case import Case
from harness.model.language import InstalledTool, Launch
from harness.model.results import Run, Stop
from harness.model.source import Source
from harness.paths import PROJECT
from harness.run import installed, tracebacks
from harness.run.prefixes import location_of
from harness.run.sandbox import Sandbox
from harness.run.shared_memory import SharedMemory
from harness.run.system import environment, scratch
from harness.run.system.process import Command, Job, default_memory_limit
from harness.run.system.watch import Limits
from harness.run.workspace import Workspace
from harness.text import decode

MIN_COMPILE_SECONDS = 30
COMPILER_MESSAGE_BYTES = 8 << 20  # The first error may follow any number of warnings.
# glibc then grows a compiler's heap in few steps, which makes a build 2% quicker.
COMPILER_VARIABLES = {"MALLOC_TOP_PAD_": str(16 << 20)}


class Build(NamedTuple):
    succeeded: bool
    message: str = ""


class Setup(NamedTuple):
    """What is given to a run besides its input. dredd gives nothing."""

    arguments: tuple[str, ...] = ()
    files: Mapping[str, bytes] = {}
    variables: Mapping[str, str] = {}
    dumps_its_stack: bool = False  # The language's launcher then prints it on SIGPROF.


AS_ON_DREDD = Setup()


class Program:
    def __init__(
        self,
        source: Source,
        scratch_folder: Path,
        limits: Limits,
        compile_command: str = "",
        *,
        sandbox: Sandbox | None,
        tool: InstalledTool | None = None,
    ) -> None:
        # The command to compile and the tool are dredd's, unless others are given.
        self.source, self.scratch, self.limits = source, scratch_folder, limits
        self.sandbox = sandbox
        self.language = languages.language_of(source)
        self._tool = tool
        self.variables = environment.variables()
        if self.language.driver:
            self.let_it_import_the_judge()
        if installed.own_folder(self.language) and self.tool.folder:
            self.variables["PATH"] = os.pathsep.join([self.tool.folder, *os.get_exec_path()])
        commands = map(self._with_the_tool, (self.language.compile, self.language.run))
        if missing := languages.missing_tools(*commands, path=self.variables.get("PATH")):
            raise JudgeError(
                f"{missing[0]} is not on PATH: install {self.language.install}", "missing-tool"
            )
        self.is_native = self.language.run == "./NAME"
        self.file_name = file_names.usable_name(source)
        self.folder = Path(tempfile.mkdtemp(dir=scratch_folder), "build")
        self.folder.mkdir()
        (self.folder / self.file_name).write_bytes(source.as_built)
        self.idle_workspaces: list[Workspace] = []  # The last is that of the latest run.
        self.compile_command = compile_command or self.language.compile
        self.warning_flags = self.language.warning_flags
        self._refusal = b""  # dredd's runtime would print this, and not run the program.
        self._shared_memory = SharedMemory(source)
        self._compiling: Job | None = None
        self._build: Build | JudgeError | None = None

    @property
    def tool(self) -> InstalledTool:
        """The compiler or interpreter. It is asked for its version only when that is needed."""
        return self._tool or installed.grading_tool(self.language)

    def let_it_import_the_judge(self) -> None:
        paths = str(PROJECT / "judge"), self.variables.get("PYTHONPATH")
        self.variables["PYTHONPATH"] = os.pathsep.join(filter(None, paths))

    def cannot_read(self, path: str) -> bool:
        _, _, sandbox = self._start
        return sandbox is not None and sandbox.hides(path)

    def limits_for(self, case: Case) -> Limits:
        return self.limits._replace(seconds=case.seconds or self.limits.seconds)

    def rebuilt(self, compile_command: str, tool: InstalledTool | None = None) -> Program:
        """The same source, to be compiled another way."""
        program = Program(
            self.source,
            self.scratch,
            self.limits,
            compile_command,
            sandbox=self.sandbox,
            tool=tool or self.tool,
        )
        program.variables = {**self.variables, **program.variables}
        return program

    def start_build(self) -> None:
        """Starts the build in the background."""
        if self._compiling or not self.compile_command:
            return
        template = self._with_the_tool(self._with_flags(self.compile_command))
        words = languages.command(template, self.file_name)
        variables = {**self.variables, **COMPILER_VARIABLES, "TMPDIR": str(self.folder.parent)}
        command = Command(words, self.folder, variables)
        limits = Limits(
            max(MIN_COMPILE_SECONDS, 3 * self.limits.seconds),
            max(default_memory_limit(), self.limits.memory_bytes),
            COMPILER_MESSAGE_BYTES,
        )
        streams = scratch.capture_file(), scratch.capture_file()
        self._compiling = Job(command, *streams, limits, merge_errors=True)

    def build(self, deadline: float = math.inf) -> Build:
        """Waits for the build, and starts it first if need be."""
        self.start_build()
        if not self._build:
            if self._compiling:
                self._compiling.watch.limits = self._compiling.limits._replace(deadline=deadline)
            self._build = self._finished(self._compiling) if self._compiling else Build(True)
        if isinstance(self._build, JudgeError):
            raise self._build
        return self._build

    def cancel_build(self) -> None:
        if self._compiling:
            self._compiling.kill()

    def run(self, case_input: Path, output: BinaryIO, limits: Limits, setup: Setup) -> Run:
        """Runs it once on an input, beside any other runs. `output` is an empty capture_file."""
        if self._refusal:
            return Run(exit_code=1, input_offset=0, errors=self._refusal)
        try:
            workspace = self.idle_workspaces.pop()
        except IndexError:
            workspace = Workspace(self.folder)
        with self._shared_memory.borrowed():
            run = self._run_in(workspace, case_input, output, limits, setup)
        # A traceback reads better without the path of a folder that is gone.
        errors = run.errors.replace(os.fsencode(f"{workspace.folder}/"), b"")
        has_crashed = run.exit_code and not run.stop
        reports = tracebacks.reports_in(decode(errors), self.language) if has_crashed else []
        files = workspace.written()
        self.idle_workspaces.append(workspace)
        return run._replace(
            errors=errors, crash_message=tracebacks.last_message(reports), files=files
        )

    def _run_in(
        self, workspace: Workspace, case_input: Path, output: BinaryIO, limits: Limits, setup: Setup
    ) -> Run:
        folder, home = workspace.folder, str(workspace.home)
        (tool, *words), variables, sandbox = self._start
        flags = [flag.replace("HOME", home) for flag in self.language.home_flags]
        words = [tool, *flags, *words, *setup.arguments]
        variables = {**variables, **setup.variables, "HOME": home, "TMPDIR": home}
        with (
            workspace.prepare(case_input, setup.files).open("rb", buffering=0) as source,
            sandbox.pinned(workspace.home) if sandbox else nullcontext(),
        ):
            if not self.is_native or os.access(folder / words[0], os.X_OK):
                words = self._launched(words, setup)
            try:
                start_sandboxed = sandbox.start if sandbox else None
                job = Job(
                    Command(words, folder, variables, start_sandboxed), source, output, limits
                )
            except OSError as error:
                scratch.require_executable()
                # A library compiles, but leaves nothing to start.
                if self.is_native and error.errno in (errno.ENOENT, errno.ENOEXEC):
                    return Run(exit_code=1, started=False)
                raise
            run = job.wait()
            has_read = bool(run.input_offset or os.fstat(source.fileno()).st_atime_ns)
        return run._replace(has_read=has_read)

    @cached_property
    def _start(self) -> tuple[list[str], dict[str, str], Sandbox | None]:
        """How each run starts. A native program may need its compiler's libraries."""
        words = languages.command(self._with_the_tool(self.language.run), self.file_name)
        if self.language.driver:
            words.insert(-1, self.language.driver)
        tool = self._with_the_tool(self.language.compile).split()[0] if self.is_native else words[0]
        location = location_of(tool, self.variables.get("PATH"))
        if not self.is_native:
            words[0] = location.command
        variables = {name: x for name, x in self.variables.items() if not name.startswith("XDG_")}
        variables.update(location.variables)
        variables.update(self._launch.variables)
        if not self.sandbox:
            return words, variables, None
        libraries = re.findall("/[^:]+", variables.get("LD_LIBRARY_PATH", ""))
        sandbox = self.sandbox.showing([self.folder.parent, *location.paths, *libraries])
        # A script that starts another tool then gets the system's, and not a refusal.
        variables["PATH"] = os.pathsep.join(filterfalse(sandbox.hides, os.get_exec_path(variables)))
        return words, variables, sandbox

    @cached_property
    def _launch(self) -> Launch:
        launch = self.language.launch
        return launch(self.source, self.tool) if launch else Launch()

    def _with_flags(self, command: str) -> str:
        """The command with the flags that make a newer compiler behave like dredd's."""
        tool = self.language.tool
        if command.split()[0] != self.language.compile.split()[0]:
            return command
        # Asking for the version delays the build, so it is asked only if a flag depends on it.
        flags = tool.flags(self.tool) if tool and tool.flags else ""
        if tool and command == self.language.compile:
            flags += f" {self.warning_flags} {tool.lists_its_files}"
        return f"{command} {flags} {self.language.flags}"

    def _with_the_tool(self, template: str) -> str:
        """The command with `gcc-13` for `gcc`, if that is the tool."""
        tool = self.language.tool
        if tool and tool.exact and self.tool.command == tool.exact:
            return re.sub(rf"^{re.escape(tool.command)} ", f"{tool.exact} ", template)
        return template

    def _launched(self, words: list[str], setup: Setup) -> list[str]:
        launcher = self.language.launcher
        if launcher and (self._launch.needs_the_launcher or setup.dumps_its_stack):
            words = [words[0], launcher, *words[1:]]
        return environment.with_dredds_stack(words)

    def _finished(self, job: Job) -> Build | JudgeError:
        _ = self.tool, self._start  # The tools answer while the compiler works.
        with job.source, job.watch.output as output:
            run = job.wait()
            message = decode(scratch.read_at(output, 0, COMPILER_MESSAGE_BYTES))
        if run.stop and run.exit_code < 0:  # One that has ended is idle until it is waited for.
            seconds = f"{job.limits.seconds:g} s"
            limit = seconds if run.stop is Stop.TIME else run.stop.name.lower()
            return JudgeError(
                f"{self.language.compile.split()[0]} was still compiling at the limit of {limit}, "
                "so there is no verdict; dredd has no such limit",
                "limit",
            )
        build = Build(not run.exit_code, self.source.tidy_message(message))
        return self._as_strict_as_dredd(build.message) if build.succeeded else build

    def _as_strict_as_dredd(self, warnings: str) -> Build:
        """The build, refused if dredd's tool would refuse what no flag makes this one refuse."""
        if tool := self.language.tool:
            self._refusal = tool.refusal(self.folder / self.file_name, self.tool, self.variables)
            code = code_of(self.source) if self.tool.is_clang else ""
            if code and (error := tool.error_in_warnings(warnings, code)):
                return Build(False, error)
        return Build(True, warnings)


# A function that makes one run: Program.run, or the explainer's Budget.run, which adds a deadline.
MakeRun = Callable[[Program, Path, BinaryIO, Limits, Setup], Run]
