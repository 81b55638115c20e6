"""Puts a line of the student's source beside a hint."""

from __future__ import annotations

from harness.model.failure import Fault
from harness.model.hint import Hint
from harness.model.source import Source
from harness.run import environment
from harness.text import decode, one_line, printable, shortened

SOURCE_WIDTH = 110
MAX_BEFORE_A_MARK = 50


def fault_hint(fault: Fault, source: Source, opening: str = "") -> Hint:
    # What the judge adds after a pasted function is no line of the user's.
    is_added = source.wrap and (fault.line or 0) > len(source.content.splitlines())
    line = None if is_added else fault.line
    sentence = f"{opening}{place_of(source, line)}: {fault.words}"
    if fault.message:
        sentence += f" ({one_line(fault.message)})"
    caps = {"-v", "-d"} & set(environment.caps_in_force())
    if fault.kind == "out-of-memory" and caps:
        sentence += f", under this shell's `ulimit {min(caps)}`, which dredd does not have"
    if not sentence.endswith("?"):
        sentence += "."
    return Hint(fault.kind, sentence, quote_line(source, line), line)


def place_of(source: Source, line: int | None) -> str:
    return printable(f"{source.name}:{line}" if line else source.name)


def quote_line(source: Source, number: int | None) -> tuple[str, ...]:
    lines = source.content.splitlines()
    if not number or number > len(lines):
        return ()
    text = decode(lines[number - 1][:1000]).strip().expandtabs(4)
    return (f"{number} | {shortened(printable(text), SOURCE_WIDTH)}",)


def quote_with_mark(text: str, place: int) -> tuple[str, str]:
    """The line that holds an offset, and a mark under that place."""
    before = text[text.rfind("\n", 0, place) + 1 : place].lstrip().expandtabs(4)
    after = text[place:].partition("\n")[0].rstrip().expandtabs(4)
    if len(before) > MAX_BEFORE_A_MARK + 10:
        before = f"...{before[-MAX_BEFORE_A_MARK:]}"
    number = text.count("\n", 0, place) + 1
    opening = f"{number} | {printable(before)}"
    return shortened(opening + printable(after), SOURCE_WIDTH), " " * len(opening) + "^"
