"""Finds the first error among all that a compiler printed."""

from __future__ import annotations

import re

from harness.explain import traps
from harness.explain.faults import Fault, fault_hint, frames_in
from harness.model.findings import Explanation
from harness.run.program import Program
from harness.text import one_line

KEPT_CHARACTERS = 64 << 10
# A line of quoted source is indented, and a warning may quote the word too.
FIRST_ERROR = (
    r"(?mi)^(?:(?!\s|.*\b(?:warning|note):).*?[:)] )?(?:fatal )?error\b[\w\[\] ]*: *(.*)"
    r"|^.*: (undefined reference to .*)|^(Undefined symbols for .*\n.*?)(?:, referenced from:)?$"
)


def explain_build(program: Program, message: str) -> Explanation:
    hints = list(traps.build_hints(program, message))
    error = re.search(FIRST_ERROR, message)
    if not error:
        return Explanation(hints, compiler_message=message[:KEPT_CHARACTERS])
    rest = message[error.start() :][:KEPT_CHARACTERS]
    # An error inside a template comes after the line that uses the template.
    uses = re.findall(r"(?m)^.*(?:required from here|requested here)", message[: error.start()])
    places = "\n".join([*rest.splitlines()[:2], *uses[-1:]])
    line = next(iter(frames_in(places, program.file_name)), None)
    if words := one_line(error[1] or error[2] or error[3] or "").rstrip("."):
        hints.append(fault_hint(Fault("compile-error", words, "", line), program.source))
        line = hints[-1].line
    return Explanation(hints, line, compiler_message=rest)
