"""Every finder, with the strength of its hints. choose.py then decides which are shown.

A finder is a generator of hints, and is handed the evidence that it needs. It runs nothing and
changes nothing, so the order of these lists matters only among hints of the same strength.
"""

from collections.abc import Iterable

from explain.evidence.gather import Evidence
from explain.hints import experiments
from explain.hints.crash import exits, runtime, warnings
from explain.hints.edit import edits, extra_output
from explain.hints.output import fields, formats, records, streams
from explain.model.diagnosis import Diagnosis
from harness.model.hint import Hint, Strength
from harness.text import one_line

Finders = list[tuple[Strength, Iterable[Hint]]]


def find_hints(evidence: Evidence) -> list[Hint]:
    finders = _for_any_result(evidence)
    if evidence.diagnosis:
        finders += _for_a_failure(evidence.diagnosis)
    hints = []
    for strength, found in finders:
        try:
            hints += [hint.at_most(strength) for hint in found]
        except Exception as error:  # A bug in a finder must not cost the verdict.
            hints.append(_judge_error(repr(error)))
    return hints


def _for_any_result(evidence: Evidence) -> Finders:
    return [
        (Strength.VARIES, warnings.failed_rerun(evidence)),
        (Strength.RUNTIME, warnings.fault_in_a_pass(evidence)),
        (Strength.NOTE, warnings.missing_checks(evidence)),
    ]


def _for_a_failure(diagnosis: Diagnosis) -> Finders:
    failure, tried, search = diagnosis.failure, diagnosis.experiments, diagnosis.edit_search
    return [
        (Strength.VARIES, experiments.variation(failure)),
        (Strength.EXPERIMENT, extra_output.extra_output(failure)),
        (Strength.EXPERIMENT, experiments.other_channel(tried)),
        (Strength.EXPERIMENT, experiments.changed_input(tried)),
        (Strength.RUNTIME, exits.failed_start(failure)),
        (Strength.RUNTIME, runtime.crash(failure)),
        (Strength.EDIT, edits.edits(search, failure)),
        (Strength.IMITATION, diagnosis.problem.hints(failure, diagnosis.seen)),
        (Strength.IMITATION, experiments.endless_read_loop(tried)),
        (Strength.IMITATION, formats.format_faults(failure)),
        (Strength.IMITATION, streams.lost_end(diagnosis.seen)),
        (Strength.IMITATION, records.blank_lines(failure, diagnosis.problem)),
        (Strength.IMITATION, diagnosis.imitations),
        (Strength.ALARM, runtime.alarm(failure)),
        (Strength.ALARM, runtime.where_the_time_goes(failure)),
        (Strength.BOUNDARY, experiments.endless_on_empty_input(tried)),
        (Strength.BOUNDARY, streams.unread_input(failure)),
        (Strength.BOUNDARY, experiments.early_stop(tried)),
        (Strength.BOUNDARY, records.left_over(failure)),
        (Strength.BOUNDARY, runtime.right_when_checked(failure)),
        (Strength.SEEN, streams.printed_object(failure)),
        (Strength.SEEN, extra_output.unexpected_lines(failure)),
        (Strength.SEEN, fields.plain_difference(failure)),
        (Strength.NOTE, map(_judge_error, diagnosis.judge_errors)),
        (Strength.NOTE, edits.unfinished_search(search)),
        (Strength.NOTE, edits.no_copies(failure)),
        (Strength.NOTE, exits.exit_status(failure)),
        (Strength.NOTE, exits.stop(failure)),
        (Strength.NOTE, exits.progress(failure)),
        (Strength.NOTE, formats.bad_bytes(failure)),
        (Strength.NOTE, runtime.deciding_case(failure)),
    ]


def _judge_error(error: str) -> Hint:
    sentence = f"A part of the judge failed, so a hint may be missing ({error})."
    return Hint("judge-error", one_line(sentence), strength=Strength.NOTE)
