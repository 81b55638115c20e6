"""A check's findings, as one JSON object that starts with dredd's own five keys."""

from __future__ import annotations

import json

from harness.model.findings import Excerpt, Findings, Heading
from harness.model.outcome import Outcome
from harness.model.verdict import NO_VERDICT, SUCCESS, Verdict
from harness.text import encode

ERROR_BYTES = 8 << 10
SMALLEST_LINES = 1000
SMALLEST_BYTES = 128 << 10


def as_json(heading: Heading, findings: Findings, *, on_one_line: bool = False) -> str:
    explanation = findings.explanation
    failed = explanation.case and explanation.case.trial
    excerpt = explanation.case and explanation.case.excerpt
    smallest = explanation.smallest and explanation.smallest.trial
    compiler = _text(explanation.compiler_message)
    report = {
        **_verdict(findings.verdict),
        "time": round(findings.seconds, 4),
        "value": SUCCESS.score,
        "status": None if findings.verdict == NO_VERDICT else findings.status,
        "cases": [_case(outcome) for outcome in findings.outcomes],
        "not_run": list(map(_text, findings.not_run)),
        "source": _text(heading.source),
        "problem": heading.problem_name or None,
        "notes": list(map(_text, heading.notes)),
        "toolchain": heading.toolchain or None,
        "error": _text(findings.error) or None,
        "failed_case": failed and _text(failed.outcome.case.name),
        "difference": excerpt and _difference(excerpt),
        "input_line": explanation.input_line,
        "hints": [_text(hint.sentence) for hint in explanation.hints],
        "hint_kinds": [hint.kind for hint in explanation.hints],
        "source_line": explanation.source_line,
        "edited_source": next(
            (_text(x.edited_source) for x in explanation.hints if x.edited_source), None
        ),
        "stderr": _decoded(failed.run.errors[-ERROR_BYTES:]) if failed else compiler,
        "compiler_warnings": compiler if failed else "",
        "smallest_input": smallest and _decoded(smallest.input),
        "smallest_expected": smallest and _start_of(smallest.expected),
        "smallest_actual": smallest and _start_of(smallest.printed),
    }
    return json.dumps(report, indent=None if on_one_line else 2)


def _verdict(verdict: Verdict) -> dict[str, object]:
    if verdict == NO_VERDICT:
        return {"result": None, "score": None}
    return {"result": _text(verdict.result), "score": verdict.score}


def _case(outcome: Outcome) -> dict[str, object]:
    return {
        "name": _text(outcome.case.name),
        **_verdict(outcome.verdict),
        "time": round(outcome.run.seconds, 4),
        "memory_bytes": outcome.run.peak_bytes or None,
        "memory_is_upper_bound": outcome.run.peak_is_bound,
    }


def _difference(excerpt: Excerpt) -> dict[str, object]:
    row = excerpt.rows[excerpt.line - excerpt.first_line]
    return {"line": excerpt.line, "expected": _text(row.expected), "actual": _text(row.actual)}


def _start_of(output: bytes) -> str:
    return _decoded(b"".join(output[:SMALLEST_BYTES].splitlines(keepends=True)[:SMALLEST_LINES]))


def _decoded(data: bytes) -> str:
    """Bytes that are not UTF-8 are spelt out, since strict JSON readers refuse lone surrogates."""
    return data.decode("utf-8", "backslashreplace")


def _text(text: str) -> str:
    return _decoded(encode(text))
