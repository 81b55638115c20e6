"""A check's findings, as one JSON object that starts with dredd's own five keys."""

from __future__ import annotations

import json

from harness.model.findings import Excerpt, Findings, Heading, ShownRun
from harness.model.results import NO_VERDICT, SUCCESS, GradedRun, RecordedRun, StressTest, Verdict
from harness.report.next_step import after_a_pass
from harness.report.where import input_command
from harness.text import encode

ERROR_BYTES = 8 << 10
SMALLEST_LINES = 1000
SMALLEST_BYTES = 128 << 10


def as_json(heading: Heading, findings: Findings, *, on_one_line: bool = False) -> str:
    notes = heading.all_notes + (findings.generated.notes if findings.generated else ())
    report = {
        **_verdict(findings.verdict),
        "time": round(findings.seconds, 4),
        "value": SUCCESS.score,
        "status": None if findings.verdict == NO_VERDICT else findings.status,
        "cases": [_case(graded) for graded in findings.graded_runs],
        "not_run": list(map(_text, findings.not_run)),
        "source": _text(heading.source),
        "problem": heading.problem_name or None,
        "notes": list(map(_text, notes)),
        "toolchain_note": findings.tool_note.text if findings.tool_note else None,
        "error": _text(findings.reason.sentence) if findings.reason else None,
        "error_kind": findings.reason.kind if findings.reason else None,
        **_hints(findings),
        **_failed_case(findings),
        **_smallest(findings.where.smallest if findings.where else None),
        "inputs_alone": list(map(_unanswered_run, findings.unanswered)),
        "generated": _generated(findings.generated),
        "next_step": "\n".join(after_a_pass(heading, findings)) or None,
    }
    return json.dumps(report, indent=None if on_one_line else 2)


def _hints(findings: Findings) -> dict[str, object]:
    edited = (_text(hint.edited_source) for hint in findings.hints if hint.edited_source)
    steps = findings.steps.shown if findings.steps else []
    return {
        "hints": [_text(hint.sentence) for hint in findings.hints],
        "hint_kinds": [hint.kind for hint in findings.hints],
        "source_line": findings.source_line,
        "source_line_is_guess": findings.source_line_is_guess,
        "printed_at": findings.printed_at,
        "steps": [{"line": step.line, "values": list(step.values)} for step in steps] or None,
        "edited_source": next(edited, None),
    }


def _failed_case(findings: Findings) -> dict[str, object]:
    where, compiler = findings.where, _text(findings.compiler_message)
    if not where:
        nothing = dict.fromkeys(("failed_case", "difference", "input_line", "input_command"))
        return {**nothing, "stderr": compiler, "compiler_warnings": ""}
    recorded, excerpt = where.case.recorded, where.case.excerpt
    return {
        "failed_case": _text(recorded.graded.case.name),
        "difference": _difference(excerpt) if excerpt else None,
        "input_line": where.record.last if where.record else None,
        "input_command": _text(input_command(where)) or None,
        "stderr": _decoded(recorded.run.errors[-ERROR_BYTES:]),
        "compiler_warnings": compiler,
    }


def _smallest(shown: ShownRun | None) -> dict[str, object]:
    return {
        "smallest_input": _decoded(shown.recorded.input) if shown else None,
        "smallest_expected": _start_of(shown.recorded.expected) if shown else None,
        "smallest_actual": _start_of(shown.recorded.printed) if shown else None,
    }


def _unanswered_run(recorded: RecordedRun) -> dict[str, object]:
    return {
        "name": _text(recorded.graded.case.name),
        "ended_normally": recorded.ended_normally,
        "time": round(recorded.run.seconds, 4),
        "output": _start_of(recorded.printed),
    }


def _generated(generated: StressTest | None) -> dict[str, object] | None:
    if not generated:
        return None
    slowest = generated.slowest
    return {
        "seeds": generated.seeds,
        "inputs": generated.inputs,
        "inputs_run": generated.inputs_run,
        "slowest": slowest.case.name if slowest else None,
        "slowest_time": round(slowest.run.seconds, 4) if slowest else None,
    }


def _verdict(verdict: Verdict) -> dict[str, object]:
    if verdict == NO_VERDICT:
        return {"result": None, "score": None}
    return {"result": _text(verdict.result), "score": verdict.score}


def _case(graded: GradedRun) -> dict[str, object]:
    return {
        "name": _text(graded.case.name),
        **_verdict(graded.verdict),
        "time": round(graded.run.seconds, 4),
        "memory_bytes": graded.run.peak_bytes or None,
        "memory_is_upper_bound": graded.run.peak_is_bound,
    }


def _difference(excerpt: Excerpt) -> dict[str, object]:
    both = excerpt.wrong
    return {"line": excerpt.line, "expected": _text(both.expected), "actual": _text(both.actual)}


def _start_of(output: bytes) -> str:
    return _decoded(b"".join(output[:SMALLEST_BYTES].splitlines(keepends=True)[:SMALLEST_LINES]))


def _decoded(data: bytes) -> str:
    """The text, with bad bytes spelt out, since strict JSON readers refuse lone surrogates."""
    return data.decode("utf-8", "backslashreplace")


def _text(text: str) -> str:
    return _decoded(encode(text))
