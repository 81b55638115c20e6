"""Puts a line of the student's source beside a hint."""

from __future__ import annotations

from explain.model.failure import Failure, Fault
from harness.model.case import Case
from harness.model.hint import Hint
from harness.model.source import Source
from harness.run.system import environment
from harness.text import counted, one_line


def fault_hint(fault: Fault, source: Source, opening: str = "") -> Hint:
    line = source.own_line(fault.line)
    sentence = f"{opening}{source.place(line)}: {fault.words}"
    if opening.endswith(", ") and not line:
        sentence = opening + fault.words
    if fault.message:
        sentence += f" ({one_line(fault.message)})"
    caps = {"-v", "-d"} & set(environment.caps_in_force())
    if fault.kind == "out-of-memory" and caps:
        sentence += f", under this shell's `ulimit {min(caps)}`, which dredd does not have"
    if not sentence.endswith("?"):
        sentence += "."
    return Hint(fault.kind, sentence, line=line, quotes=source.quotes(line))


def all_pass(cases: list[Case]) -> str:
    generated = sum(1 for case in cases if case.command)
    given = len(cases) - generated
    if not generated:
        return f"all {given:,} cases pass" if given > 1 else "the case passes"
    inputs = counted(generated, "generated input")
    if given:
        return f"{counted(given, 'case')} and {inputs} all pass"
    return f"{inputs} pass" if generated > 1 else f"{inputs} passes"


def at_statement(hint: Hint, failure: Failure, line: int | None) -> Hint:
    """The hint, with the statement that printed what it is about."""
    if not failure.source or not line:
        return hint
    sentence = f"{failure.source.place(line)}: {hint.sentence[0].lower()}{hint.sentence[1:]}"
    return hint._replace(sentence=sentence, line=line, quotes=failure.source.quotes(line))
