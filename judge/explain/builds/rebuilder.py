"""Makes every mutant and instrumented build, once it has checked that the sandbox works."""

from __future__ import annotations

import enum
import re

from explain.builds.headers import fewer_headers
from explain.languages import support_for
from explain.rerunner import CannotRebuildError, Rerunner
from explain.source.tokens import Tokens
from harness.languages.languages import language_of
from harness.model.source import Source
from harness.run import landlock, sandbox
from harness.run.program import Program
from harness.text import encode, quoted

MAX_SOURCE_BYTES = 32 << 10


class SandboxGap(enum.Enum):
    """Something that the system may be unable to block."""

    PERMISSIONS = "change a file's permissions or dates"
    TRUNCATION = "cut a file short"
    SIGNALS = "send signals to other programs"
    SOCKETS = "open sockets"
    INTERNET = "use the internet"


UNCONFINED = "With `--unconfined`, the judge runs copies anyway, with your own rights"
# Where the system cannot block something, a source that names it is not mutated or instrumented.
UNBLOCKED_NAMES = {
    SandboxGap.PERMISSIONS: r"(?:[fl]?ch(?:mod|own)(?:at)?|[fl]?utime(?:s|ns|nsat)?)(?:Sync)?"
    r"""|(?<=\. )touch|(?<=["'])touch(?= )|copystat|copymode|[fl]?setxattr|last_write_time"""
    r"|set_(?:permissions|modified|times)|setTimes|setOwner"
    r"|(?<=:: )permissions|set(?:Readable|Writable|Executable|ReadOnly|LastModified|PosixFile)\w*",
    SandboxGap.TRUNCATION: r"truncate(?= \()|resize_file|O_TRUNC",
    SandboxGap.SIGNALS: r"(?:kill|killpg)(?= \()|pkill|killall|ProcessHandle",
    SandboxGap.SOCKETS: r"socket|Datagram\w+|dgram|UdpSocket",
    SandboxGap.INTERNET: r"(?:(?<=import )|(?<=from ))(?:requests|urllib\d?|http|tornado|\w+tplib)"
    r"|\w*Socket\w*|HttpClient|openConnection|openStream|TcpStream|curl|wget",
}


class Rebuilder:
    def __init__(self, rerunner: Rerunner) -> None:
        original = rerunner.program
        if not original:
            raise CannotRebuildError("a saved output has no source")
        if len(original.source.content) > MAX_SOURCE_BYTES:
            raise CannotRebuildError(f"the source is over {MAX_SOURCE_BYTES >> 10} KiB")
        if rerunner.is_sandboxed:  # Only the user's `--unconfined` turns this off.
            _require_sandbox(original)
        self.original, self.budget = original, rerunner.budget
        self._fewer_headers = fewer_headers(original)

    def with_text(self, text: str) -> Program:
        """The program with another text, to be built and run as dredd would."""
        return self.program(self.original.source._replace(content=encode(text)))

    def program(self, source: Source, compile_command: str = "") -> Program:
        folder, limits = self.original.scratch, self.original.limits
        is_the_same_language = language_of(source).name == self.original.language.name
        tool = self.original.tool if is_the_same_language else None
        program = Program(
            source, folder, limits, compile_command, sandbox=self.original.sandbox, tool=tool
        )
        program.warning_flags = ""  # Nothing reads these warnings, and they slow the build.
        program.variables.update(self._fewer_headers)
        program.variables.update(support_for(program.language).variables)
        return program


def gaps() -> list[SandboxGap]:
    """What this system cannot block, given that the sandbox works at all."""
    if not sandbox.USES_LANDLOCK:
        return []
    closed_since = {
        SandboxGap.TRUNCATION: landlock.TRUNCATION_SINCE,
        SandboxGap.INTERNET: landlock.TCP_SINCE,
        SandboxGap.SIGNALS: landlock.SIGNALS_SINCE,
        SandboxGap.SOCKETS: landlock.UDP_SINCE,
    }
    version = landlock.version()
    return [
        SandboxGap.PERMISSIONS,
        *(gap for gap, since in closed_since.items() if version < since),
    ]


def unblocked_name(code: Tokens, gap: SandboxGap) -> str | None:
    """A name that could use the gap. Strings and macros count, and comments do not."""
    words = [token.text for token in code.tokens]
    words += [code.text[start:end].replace("(", " (") for start, end in code.directives]
    found = re.search(rf"\b(?:{UNBLOCKED_NAMES[gap]})\b", " ".join(words))
    return found[0] if found else None


def _require_sandbox(original: Program) -> None:
    if not original.sandbox:  # The planner's self-test has failed. This one gets the reason.
        failure = sandbox.self_test(original.scratch)
        raise CannotRebuildError(
            f"this machine cannot keep a copy away from your files ({failure}). {UNCONFINED}"
        )
    code = Tokens(original.source.text, is_python=support_for(original.language).is_indented)
    for gap in gaps():
        if name := unblocked_name(code, gap):
            raise CannotRebuildError(
                f"{quoted(name)} can {gap.value}, and this machine cannot block that. {UNCONFINED}"
            )
