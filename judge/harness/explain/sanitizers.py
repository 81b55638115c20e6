"""Reads the fault out of what a checked build of C or C++ printed."""

from __future__ import annotations

import re

from harness.explain.faults import Fault, fault_of, frames_in
from harness.explain.tracebacks import UNCAUGHT_CPP

CANNOT_START = (
    r"ReserveShadowMemoryRange|Shadow memory range|ASan runtime does not come first"
    r"|error while loading shared libraries|Library not loaded|AddressSanitizer: CHECK failed"
    r"|(?:AddressSanitizer:DEADLYSIGNAL\n){3}|Interceptors are not working"
)
UNDEFINED = r"(?m)^.*: (runtime error: .*)"
ADDRESS = r"ERROR: (AddressSanitizer: [\w-]+(?: [a-z]+-[\w-]+| allocation size)?).*\n(READ|WRITE)?"
ASSERTION = r"[Aa]ssertion [`']?(.*?)'? failed(?:: (.*))?"
STACK = r"(?m)(?:^ +#\d+ .*\n)+"


def cannot_start(errors: str) -> bool:
    return bool(re.search(CANNOT_START, errors))


def read(errors: str, file_name: str) -> Fault | None:
    """None for a bare abort, which is how the judge asks a running program where it is."""
    if undefined := re.search(UNDEFINED, errors):
        fault = fault_of(undefined[1], frames_in(errors[undefined.start() :], file_name))
        said = re.sub(r"^runtime error: | 0x[0-9a-f]+", "", fault.message)
        return fault._replace(message="" if fault.kind == "no-return" else said)
    address = re.search(ADDRESS, errors)
    if not address:
        return None
    lines = stack_lines(errors, file_name)
    if "ABRT" not in address[1]:
        return fault_of(address[1], lines, context=address[2] or "")
    before = errors[: address.start()]
    if uncaught := re.search(f"(?m)^(?:{UNCAUGHT_CPP})", before):
        return fault_of(": ".join(filter(None, uncaught.groups())), lines)
    if assertion := re.search(ASSERTION, before):
        fault = fault_of(assertion[0], lines)
        if fault.kind == "exception":
            return fault._replace(kind="assertion", words="an assertion fails")
        return fault._replace(message="")  # the library's own names would only puzzle
    return None


def stack_lines(errors: str, file_name: str) -> list[int]:
    """Of the first stack alone: later ones say where the memory came from."""
    stack = re.search(STACK, errors)
    return frames_in(stack[0], file_name) if stack else []
