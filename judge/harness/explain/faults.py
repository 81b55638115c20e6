"""What a runtime reported, told in a beginner's words beside the line of source."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from harness.model.hint import Hint
from harness.model.source import Source
from harness.text import decode, one_line, printable, shortened

SOURCE_WIDTH = 110
SYNTAX = "syntax"
RECURSION = "recursion"
OUT_OF_MEMORY = "out-of-memory"
STILL_RUNNING = "still-running"

# The first row whose pattern is in the runtime's message gives the kind and the words.
MEANINGS = (
    (
        r"RecursionError|StackOverflow|stack.overflow|call stack size|overflowed its stack"
        r"|SystemStackError|stack exceeds",
        RECURSION,
        "the recursion never ends, or goes deeper than the stack allows",
    ),
    (
        r"MemoryError|bad_alloc|memory allocation of|out.of.memory|allocation.size",
        OUT_OF_MEMORY,
        "it asks for more memory than it can get",
    ),
    (r"SyntaxError|IndentationError|TabError", SYNTAX, "the source cannot be parsed"),
    (
        r"end of a value-returning function",
        "no-return",
        "the function that starts here can end without returning a value",
    ),
    (
        r"!(this->)?empty\(\)|from (an )?empty|EmptyStack|called on an empty",
        "empty",
        "it takes an item from something that is empty",
    ),
    (r"KeyError|map::at|no entry found|key not found", "missing-key", "a key is not in the table"),
    (r"heap-buffer-overflow WRITE", "index", "a write goes outside the memory allocated for it"),
    (r"heap-buffer-overflow", "index", "a read goes outside the memory allocated for it"),
    (
        r"IndexError|OutOfBounds|out.of.bounds|buffer-(over|under)flow|container-overflow"
        r"|<=? (this->)?size\(\)|index out of range|_M_range_check|basic_string::\w+: __"
        r"|insufficient space|range (end|start) index|out_of_range: (vector|basic_string|deque)",
        "index",
        "an index is past the end, or before the start",
    ),
    (r"subtract with overflow", "overflow", "a subtraction goes below what its type can hold"),
    (
        r"integer overflow|with overflow|PosOverflow|out_of_range.*sto[il]|OverflowError"
        r"|representable values",
        "overflow",
        "a number overflows: it is too large for its type",
    ),
    (
        r"NumberFormat.*\"[0-9]{10,}\"",
        "overflow",
        "a number overflows: the text has more digits than its type can hold",
    ),
    (
        r"EOFError|NoSuchElement.*Scanner|End_of_file|end of file",
        "end-of-input",
        "it reads past the end of its input",
    ),
    (
        r"NumberFormat|invalid literal|InputMismatch|Parse(Int|Float)Error|invalid_argument.*sto"
        r"|could not convert string",
        "bad-number",
        "it takes some text for a number that is not one",
    ),
    (r"values to unpack", "unpacking", "there are more or fewer values than names to take them"),
    (r"[Dd]ivi\w+ (or modulo )?by zero|ZeroDivision|/ by zero", "division", "it divides by zero"),
    (
        r"FileNotFound|No such file|NoSuchFile|ENOENT",
        "missing-file",
        "it opens a file that is not there; dredd gives only standard input",
    ),
    (
        r"NoneType|NullPointer|null pointer|of (undefined|null)|`None` value|nil pointer|for nil",
        "null",
        "it uses a value that is not there",
    ),
    (r"use-after|double-free|bad-free", "dangling", "it uses memory that it has given up"),
    (r"NameError|ReferenceError|UnboundLocal", "undefined-name", "a name has no value here"),
    (r"Sanitizer: (SEGV|BUS)", "bad-address", "it uses an address that is not its own"),
    (r"runtime error|AddressSanitizer", "undefined-behaviour", "the behaviour here is undefined"),
)


class Fault(NamedTuple):
    kind: str
    words: str
    message: str  # the runtime's own
    line: int | None
    start: int = 0  # where the runtime's report begins in standard error


def fault_of(message: str, lines: list[int], start: int = 0, context: str = "") -> Fault:
    """`lines` are the frames in the student's file, the innermost first."""
    meanings = (row[1:] for row in MEANINGS if re.search(row[0], f"{message[:1000]} {context}"))
    kind, words = next(meanings, ("exception", "an error is not caught"))
    if kind == RECURSION:  # the innermost frame is only where the stack ran out
        lines = [line for line, _ in Counter(lines).most_common()]
    return Fault(kind, words, message, lines[0] if lines else None, start)


def frames_in(report: str, file_name: str) -> list[int]:
    """The lines of `file_name` that a report names, in any of the usual spellings."""
    place = rf"""(?<![\w.-]){re.escape(file_name)}(?::|"?, line |\()(\d+)"""
    return [int(line) for line in re.findall(place, report)]


def fault_hint(fault: Fault, source: Source, opening: str = "") -> Hint:
    place = printable(source.name) + (f":{fault.line}" if fault.line else "")
    said = f" ({one_line(fault.message)})" if fault.message else ""
    return Hint(
        fault.kind, f"{opening}{place}: {fault.words}{said}.", quote_line(source, fault.line)
    )


def quote_line(source: Source, number: int | None) -> tuple[str, ...]:
    lines = source.content.splitlines()
    if not number or number > len(lines):
        return ()
    text = decode(lines[number - 1][:1000]).strip().expandtabs(4)
    return (f"{number} | {shortened(printable(text), SOURCE_WIDTH)}",)
