"""Why a source could not be built, or was not the kind of program that the problem needs."""

from __future__ import annotations

from collections.abc import Iterator

from harness.evidence.evidence import Evidence
from harness.hints.build import traps
from harness.hints.quoting import fault_hint
from harness.model.hint import Hint


def failed_build(evidence: Evidence) -> Iterator[Hint]:
    program, compiled = evidence.subject.program, evidence.compiled
    if program and compiled.has_failed:
        yield from traps.build_hints(program, compiled)
        if compiled.fault:
            yield fault_hint(compiled.fault, program.source)


def wrong_problem(evidence: Evidence) -> Iterator[Hint]:
    has_failed = evidence.results.failed or not evidence.results.outcomes
    if evidence.subject.wrong_problem and has_failed:
        yield evidence.subject.wrong_problem
