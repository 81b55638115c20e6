"""The hints that need no further run, such as dredd's traps and the compiler's error."""

from __future__ import annotations

from collections.abc import Iterator

from harness.dredd.requirements import start_hints, upload_warnings
from harness.model.hint import Hint, Strength
from harness.model.results import EXECUTION_ERROR, Results
from harness.model.source import Source
from harness.run.compiler import Compilation


def basic_hints(
    source: Source, compiled: Compilation, results: Results, other_problem: Hint | None
) -> list[Hint]:
    causes, notes = [], [*_input_without_answer(results)]
    lacks = upload_warnings(source)
    if any(graded.verdict != EXECUTION_ERROR for graded in results.graded_runs):
        notes += lacks
    else:  # What dredd would lack is then why it did not get going here.
        causes += lacks
    if other_problem and (results.failed or not results.graded_runs):
        causes.insert(0, other_problem)
    elif compiled.has_failed:
        causes += _build_hints(source, compiled)

    varies = [result_varies(results.variation)] if results.variation else []
    causes = [hint.at_most(Strength.RUNTIME) for hint in causes]
    return [*varies, *causes, *(hint.at_most(Strength.NOTE) for hint in notes)]


def _build_hints(source: Source, compiled: Compilation) -> Iterator[Hint]:
    yield from start_hints(source, compiled.message)
    if compiled.edition_hint:
        yield compiled.edition_hint
    if compiled.error:
        sentence = f"{source.place(compiled.line)}: {compiled.error}"
        sentence += "" if sentence.endswith("?") else "."
        yield Hint(
            "compile-error", sentence, line=compiled.line, quotes=source.quotes(compiled.line)
        )


def result_varies(evidence: str) -> Hint:
    return Hint(
        "varies",
        f"Its result varies: {evidence}. So it depends on something besides its input, such as "
        "memory that it never set, the order of a set or hash table, or the clock.",
    )


def _input_without_answer(results: Results) -> Iterator[Hint]:
    case = results.failed.deciding.graded.case if results.failed else None
    if case and not case.has_answer and not case.command:
        yield Hint(
            "input-without-answer",
            f"The verdict comes from `{case.name}`, which needs no answer to show this. If the "
            "challenge does not allow that input, remove the file.",
        )
