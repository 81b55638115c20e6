"""The only way to a runnable copy of a user's program. It proves the confinement first."""

from __future__ import annotations

import functools
import os
import re
import tempfile
from pathlib import Path

from explain.copies import confinement
from explain.copies.confinement import Gap
from explain.copies.syntax import Code
from harness.dredd.languages import language_of
from harness.errors import describe
from harness.model.outcome import Run
from harness.model.source import Source
from harness.run.program import Program
from harness.run.system import scratch
from harness.run.system.process import Command, Job
from harness.run.system.watch import Limits
from harness.text import decode, encode, one_line, quoted, split_lines

MAX_SOURCE_BYTES = 32 << 10
# Starting up is most of a copy's time, and these options change only the speed.
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"
PROOF = "echo > inside; echo > ../../outside"
PROOF_LIMITS = Limits(seconds=30, memory_bytes=1 << 30)

# Where the system cannot block something, a source that names it gets no copies.
UNBLOCKED_NAMES = {
    Gap.PERMISSIONS: r"(?:[fl]?ch(?:mod|own)(?:at)?|[fl]?utime(?:s|ns|nsat)?)(?:Sync)?"
    r"""|(?<=\. )touch|(?<=["'])touch(?= )|copystat|copymode|[fl]?setxattr|last_write_time"""
    r"|set_(?:permissions|modified|times)|setTimes|setOwner"
    r"|(?<=:: )permissions|set(?:Readable|Writable|Executable|ReadOnly|LastModified|PosixFile)\w*",
    Gap.TRUNCATION: r"truncate(?= \()|resize_file|O_TRUNC",
    Gap.SIGNALS: r"(?:kill|killpg)(?= \()|pkill|killall|ProcessHandle",
    Gap.SOCKETS: r"socket|Datagram\w+|dgram|UdpSocket",
    Gap.INTERNET: r"(?:(?<=import )|(?<=from ))(?:requests|urllib\d?|http|tornado|\w+tplib)"
    r"|\w*Socket\w*|HttpClient|openConnection|openStream|TcpStream|curl|wget",
}


class NoCopiesError(Exception):
    """No copy may run. The text says why, and can follow the word "since"."""


class Copier:
    def __init__(self, original: Program, *, is_confined: bool) -> None:
        if len(original.source.content) > MAX_SOURCE_BYTES:
            raise NoCopiesError(f"the source is over {MAX_SOURCE_BYTES >> 10} KiB")
        if is_confined:  # Only the user's `--unconfined` turns this off.
            _require_confinement(original)
        self.original = original
        self._confine = confinement.start_confined if is_confined else None

    def copy(self, text: str) -> Program:
        """The program with another text, to be built and run as dredd would."""
        return self.program(self.original.source._replace(content=encode(text)))

    def program(self, source: Source, compile_command: str = "") -> Program:
        folder, limits = self.original.scratch, self.original.limits
        is_the_same_language = language_of(source).name == self.original.language.name
        tool = self.original.tool if is_the_same_language else None
        program = Program(source, folder, limits, compile_command, confine=self._confine, tool=tool)
        if program.language.name == "Java":
            program.variables["JAVA_TOOL_OPTIONS"] = QUICK_JVM
        return program


def was_refused(run: Run) -> bool:
    """Whether the system kept a copy from doing something."""
    return bool(re.search(rb"Permission denied|Operation not permitted|AccessDenied", run.errors))


def mismatch(control: Run) -> str:
    """The text of a NoCopiesError, after a copy without an edit has failed."""
    reason = "even an unedited copy does not do what your program did"
    errors = split_lines(control.errors)
    messages = [line for line in errors if line[:1].strip() and "JAVA_TOOL" not in line]
    if messages:
        reason += f" ({one_line(messages[-1])})"
    if was_refused(control) and b"multiprocessing" in control.errors:
        return "`multiprocessing` needs shared memory, which a confined copy may not use"
    if was_refused(control):
        reason += ". A copy may write only in its own folder"
    return reason


def unblocked_name(code: Code, gap: Gap) -> str | None:
    """A name that could use the gap. Strings and macros count, and comments do not."""
    words = [token.text for token in code.tokens]
    words += [code.text[start:end].replace("(", " (") for start, end in code.directives]
    found = re.search(rf"\b(?:{UNBLOCKED_NAMES[gap]})\b", " ".join(words))
    return found[0] if found else None


def _require_confinement(original: Program) -> None:
    if trouble := _confinement_trouble(original.scratch):
        raise NoCopiesError(
            f"this machine cannot keep a copy away from your files ({trouble}). "
            "With `--unconfined`, the judge runs copies anyway, with your own rights"
        )
    code = Code(original.source.text, is_python=original.language.name == "Python")
    for gap in confinement.gaps():
        if name := unblocked_name(code, gap):
            raise NoCopiesError(
                f"{quoted(name)} can {gap.value}, and this machine cannot block that. "
                "With `--unconfined`, the judge runs copies anyway, with your own rights"
            )


@functools.cache
def _confinement_trouble(scratch_folder: Path) -> str:
    """Why confinement does not work here. It is empty if a test shows that it does."""
    root = Path(tempfile.mkdtemp(dir=scratch_folder))
    folder = root / "home" / "run"
    folder.mkdir(parents=True)
    command = Command(["/bin/sh", "-c", PROOF], folder, {}, confinement.start_confined)
    with open(os.devnull, "rb") as nothing, scratch.capture_file() as output:
        try:
            run = Job(command, nothing, output, PROOF_LIMITS).wait()
        except OSError as error:
            mechanism = "Landlock" if confinement.USES_LANDLOCK else "sandbox-exec"
            return f"{mechanism} is not available: {describe(error)}"
    if (root / "outside").exists():
        return "a write outside the copy's folder was not refused"
    if not (folder / "inside").exists():
        return f"a write inside the copy's folder failed: {one_line(decode(run.errors))}"
    return ""
