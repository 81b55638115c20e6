"""The hints that need no further run: dredd's traps, the compiler's error, a wrong problem."""

from __future__ import annotations

from collections.abc import Iterator

from harness.dredd.traps import RUST_EDITION, start_hints
from harness.dredd.uploads import upload_warnings
from harness.model.hint import Hint, Strength
from harness.model.results import Results
from harness.model.source import Source
from harness.model.verdict import EXECUTION_ERROR
from harness.run.compiler import Compiled
from harness.text import counted, quoted


def own_hints(
    source: Source, compiled: Compiled, results: Results, other_problem: Hint | None
) -> list[Hint]:
    causes, notes = [], list(_flaky_case(results))
    lacks = upload_warnings(source)
    if any(outcome.verdict != EXECUTION_ERROR for outcome in results.outcomes):
        notes += lacks
    else:  # What dredd would lack is then why it did not get going here.
        causes += lacks
    if other_problem and (results.failed or not results.outcomes):
        causes = [other_problem, *(hint for hint in causes if hint.kind != "extension")]
    elif compiled.has_failed:
        causes += _build_hints(source, compiled)

    return _rated(causes, Strength.RUNTIME) + _rated(notes, Strength.NOTE)


def _rated(hints: list[Hint], strength: Strength) -> list[Hint]:
    return [hint.at_most(strength) for hint in hints]


def _build_hints(source: Source, compiled: Compiled) -> Iterator[Hint]:
    yield from start_hints(source, compiled.message)
    if compiled.needs_rust_2021:
        yield RUST_EDITION
    if compiled.error:
        sentence = f"{source.place(compiled.line)}: {compiled.error}"
        sentence += "" if sentence.endswith("?") else "."
        yield Hint(
            "compile-error", sentence, line=compiled.line, quotes=source.quotes(compiled.line)
        )


def _flaky_case(results: Results) -> Iterator[Hint]:
    if flaky := results.flaky:
        yield Hint(
            "varies",
            f"Case {quoted(flaky.outcome.case.name)} gave {flaky.outcome.verdict.result} once, "
            f"while another case was running, and then passed {counted(flaky.passes, 'time')} "
            "by itself. Either its results vary, or two runs disturb each other.",
        )
