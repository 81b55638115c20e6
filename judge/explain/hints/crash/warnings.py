"""Warnings for any verdict: from the cases that passed, and the inputs that have no answer."""

from __future__ import annotations

from collections.abc import Iterator

from explain.evidence.gather import Evidence, UnansweredRun
from explain.hints.crash.exits import STOP_KINDS
from explain.hints.quoting import fault_hint, stuck_at
from harness.model.hint import Hint, Strength
from harness.run.program import Program
from harness.run.system.watch import stop_reason
from harness.text import quoted


def fault_in_a_pass(evidence: Evidence) -> Iterator[Hint]:
    if evidence.fault_in_a_pass and evidence.checked:
        case, fault = evidence.fault_in_a_pass
        opening = f"It may fail on dredd, though it did not here. On case {quoted(case)}, "
        yield fault_hint(fault, evidence.checked.plain.source, opening)


def failed_rerun(evidence: Evidence) -> Iterator[Hint]:
    if rerun := evidence.failed_rerun:
        yield Hint(
            "varies",
            f"Its result varies: case {quoted(rerun.case.name)} passed, and then gave "
            f"{rerun.verdict.result} when it was run again.",
        )


def missing_checks(evidence: Evidence) -> Iterator[Hint]:
    checked = evidence.checked
    if checked and checked.is_broken:
        sentence = "The checked build does not work here, so memory errors were not looked for."
        yield Hint("no-checked-build", sentence)
    elif checked and checked.has_started and checked.lacks_address_checks:
        sentence = (
            "AddressSanitizer does not start here, so only some memory errors were looked for."
        )
        yield Hint("no-address-checks", sentence)


def faults_on_unanswered_inputs(evidence: Evidence) -> Iterator[Hint]:
    """Each fault once, for the first input that shows it."""
    told = set()
    for each in evidence.unanswered:
        hint = _warning(each, evidence.checked.plain) if evidence.checked else None
        if hint and (hint.kind, hint.line) not in told:
            told.add((hint.kind, hint.line))
            # The line that a failed check gives must be about the failed case.
            yield hint._replace(line=None) if evidence.diagnosis else hint


def _warning(unanswered: UnansweredRun, program: Program) -> Hint | None:
    run, name = unanswered.trial.run, quoted(unanswered.trial.outcome.case.name)
    if run.stop:
        opening = f"On the input {name}, it {stop_reason(run.stop, program.limits)}."
    elif run.exit_code:
        opening = f"The input {name} crashes it."
    else:
        opening = f"On the input {name}, a build with extra checks finds a fault."
    if unanswered.fault:
        return fault_hint(unanswered.fault, program.source, f"{opening} ")
    if unanswered.line_when_stopped:
        hint = fault_hint(stuck_at(unanswered.line_when_stopped), program.source, f"{opening} ")
        return hint.at_most(Strength.GUESS)
    if run.stop:
        return Hint(STOP_KINDS[run.stop], opening)
    if run.exit_code > 0:
        return Hint("exit-code", f"On the input {name}, it ends with exit code {run.exit_code}.")
    return Hint("signal", opening) if run.exit_code else None
