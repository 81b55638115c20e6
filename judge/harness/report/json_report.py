"""A check's findings, as one JSON object that starts with dredd's own five keys."""

from __future__ import annotations

import json

from harness.model import verdicts
from harness.model.findings import Findings
from harness.run import grader as grading
from harness.run.grader import Outcome


def as_json(findings: Findings) -> str:
    hints, excerpt, compiler_message, error_tail, smallest = findings.explanation
    deciding = grading.deciding(findings.outcomes) if findings.outcomes else None
    failed = deciding if findings.verdict != verdicts.SUCCESS else None
    difference = None
    if excerpt:
        row = excerpt.rows[excerpt.line - excerpt.first_line]
        difference = {
            "line": excerpt.line,
            "expected": _text(row.expected),
            "actual": _text(row.actual),
        }
    report = {
        "result": _text(findings.verdict.result),
        "score": findings.verdict.score,
        "time": round(findings.seconds, 4),
        "value": verdicts.SUCCESS.score,
        "status": grading.status(deciding) if deciding else 1,
        "cases": [_case(outcome) for outcome in findings.outcomes],
        "not_run": list(map(_text, findings.not_run)),
        "failed_case": failed and _text(failed.case.name),
        "difference": difference,
        "hints": hints,
        "stderr": _text(compiler_message or error_tail),
        "smallest_input": smallest and smallest.input,
        "smallest_expected": smallest and smallest.expected,
        "smallest_actual": smallest and _text(smallest.actual),
    }
    return json.dumps(report, indent=2)


def _case(outcome: Outcome) -> dict[str, object]:
    return {
        "name": _text(outcome.case.name),
        "result": outcome.verdict.result,
        "score": outcome.verdict.score,
        "time": round(outcome.run.seconds, 4),
        "memory_bytes": outcome.run.peak_bytes or None,
        "memory_is_upper_bound": outcome.run.peak_is_bound,
    }


def _text(text: str) -> str:
    """Bytes that are not UTF-8 are spelt out, since strict JSON readers refuse lone surrogates."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
