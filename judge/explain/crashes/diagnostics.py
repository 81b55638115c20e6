"""Translates a runtime's or a sanitizer's message into a beginner's words."""

from __future__ import annotations

import re
from collections import Counter

from explain.outputs import Diagnostic
from harness.model.hint import Hint
from harness.model.source import Source
from harness.run.system import environment
from harness.text import one_line

MIN_REPEATS = 3
PYTHON_2 = "this is Python 2, but it is run with Python 3"

# The first row whose pattern matches the start of the runtime's message gives the kind and the
# words. Each begins with the runtime's own name for the error, since the rest may be a program's.
MEANINGS = (
    (
        r"RecursionError|StackOverflowError|RangeError: Maximum call stack|stack level too deep",
        "recursion",
        "the recursion never ends, or goes deeper than the stack allows",
    ),
    (
        r"\w+Sanitizer: stack-overflow|has overflowed its stack|stack overflow$",
        "stack-overflow",
        "it needs more than the 8 MiB of stack, as a large local array or a deep recursion does",
    ),
    (
        r"(OutOf)?MemoryError|std::bad_alloc|memory allocation of \d|runtime: out of memory"
        r"|JavaScript heap out of memory"
        r"|AddressSanitizer: (out-of-memory|allocation-size|requested allocation size)",
        "out-of-memory",
        "it asks for more memory than it can get",
    ),
    (r"SyntaxError: .* print x$", "syntax", PYTHON_2),
    (r"NameError: name '(xrange|raw_input)'", "undefined-name", PYTHON_2),
    (r"SyntaxError(?!.*JSON)|IndentationError|TabError", "syntax", "the source cannot be parsed"),
    (
        r"runtime error: execution reached the end of a value-returning",
        "no-return",
        "the function that starts here can end without returning a value",
    ),
    (
        r"IndexError: \w+ from (an )?empty|EmptyStack|[Aa]ssertion .?!(this->)?empty\(\)",
        "empty",
        "it takes an item from something that is empty",
    ),
    (
        r"KeyError|std::out_of_range: (_Map_base|unordered_map|map)::at|no entry found for key",
        "missing-key",
        "a key is not in the table",
    ),
    (r"AddressSanitizer: heap-buffer-overflow WRITE", "index", "it writes outside its allocation"),
    (r"AddressSanitizer: heap-buffer-overflow", "index", "it reads outside its allocation"),
    (r"AddressSanitizer: [\w-]*buffer-(over|under)flow", "index", "it goes outside an array"),
    (
        r"IndexError|\w*IndexOutOfBounds|index out of (bounds: the len|range \[)|range \w+ index \d"
        r"|std::out_of_range: (vector|basic_string|deque|array)"
        r"|runtime error: .*(out of bounds|insufficient space)"
        r"|AddressSanitizer: container-overflow"
        r"|[Aa]ssertion .?__\w+ <=? (this->)?size\(\)",
        "index",
        "an index is past the end, or before the start",
    ),
    (r"attempt to subtract with", "overflow", "a subtraction goes below what its type can hold"),
    (
        r"runtime error: .*(integer overflow|representable values)|attempt to \w+ with overflow"
        r"|called .*PosOverflow|std::out_of_range: sto|OverflowError|NumberFormat.*\"[0-9]{10,}\"",
        "overflow",
        "a number overflows: it is too large for its type",
    ),
    (
        r"EOFError|end of file reached",
        "end-of-input",
        "it reads past the end of its input",
    ),
    (  # An earlier Scanner may be holding the rest of the input in its buffer.
        r"NoSuchElement.*Scanner",
        "end-of-input",
        "this Scanner finds nothing to read. Check the number of reads, and that the program "
        "makes only one Scanner",
    ),
    (
        r"NumberFormat|InputMismatch|ValueError: (invalid literal|could not convert string)"
        r"|called .*Parse(Int|Float)Error|std::invalid_argument: sto",
        "bad-number",
        "it reads a number from text that is not a number",
    ),
    (
        r"ValueError: .* values to unpack",
        "unpacking",
        "there are more or fewer values than names to take them",
    ),
    (
        r"ZeroDivision|ArithmeticException: / by|(runtime error:|attempt to|integer) div",
        "division",
        "it divides by zero",
    ),
    (
        r"FileNotFound|(java.nio.file.)?NoSuchFile|Error: ENOENT|called .*No such file",
        "missing-file",
        "it opens a file that is not there, and will not be on dredd",
    ),
    (
        r"ModuleNotFoundError|Error: Cannot find module",
        "missing-module",
        "it uses a module that is not installed",
    ),
    (
        r"(Type|Attribute)Error: .*(NoneType|of (undefined|null))|NullPointer|called .*`None` value"
        r"|runtime error: .*null pointer|invalid memory address or nil|undefined method .* for nil",
        "null",
        "it uses a value that is not there",
    ),
    (
        r"AddressSanitizer: .*(use-after|double-free|bad-free)",
        "dangling",
        "it uses memory that it has freed, or that is out of scope",
    ),
    (r"NameError|ReferenceError|UnboundLocal", "undefined-name", "a name has no value here"),
    (r"\w+Sanitizer: (SEGV|BUS)", "bad-address", "it uses an address that is not its own"),
    (r"runtime error|\w+Sanitizer", "undefined-behaviour", "the behaviour here is undefined"),
    (r"[Aa]ssertion", "assertion", "an assertion fails"),
)


def diagnostic_of(message: str, lines: list[int], start: int = 0, context: str = "") -> Diagnostic:
    """Classifies a message. `lines` are the frames in the student's file, innermost first."""
    meanings = (
        row[1:] for row in MEANINGS if re.match(row[0], f"{message[:1000]} {context}".strip())
    )
    kind, words = next(meanings, ("exception", "an error is not caught"))
    repeated = [line for line, times in Counter(lines).most_common() if times >= MIN_REPEATS]
    if kind == "stack-overflow" and repeated:
        _, kind, words = MEANINGS[0]
    elif kind == "stack-overflow" and lines:
        words = "its local variables need more than the 8 MiB of stack; make a large array global"
    if kind == "recursion":  # The innermost frame is only where the stack ran out.
        lines = repeated or lines
    return Diagnostic(kind, words, message, lines[0] if lines else None, start)


def diagnostic_hint(diagnostic: Diagnostic, source: Source, opening: str = "") -> Hint:
    line = source.own_line(diagnostic.line)
    sentence = f"{opening}{source.place(line)}: {diagnostic.words}"
    if opening.endswith(", ") and not line:
        sentence = opening + diagnostic.words
    if diagnostic.message:
        sentence += f" ({one_line(diagnostic.message)})"
    caps = {"-v", "-d"} & set(environment.caps_in_force())
    if diagnostic.kind == "out-of-memory" and caps:
        sentence += f", under this shell's `ulimit {min(caps)}`, which dredd does not have"
    if not sentence.endswith("?"):
        sentence += "."
    return Hint(diagnostic.kind, sentence, line=line, quotes=source.quotes(line))
