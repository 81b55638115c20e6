"""Gathers the evidence about a failed case, the strongest first, and stops at a cause."""

from __future__ import annotations

from typing import BinaryIO, NamedTuple

from harness.explain import checked_runs, exits, formats, tracebacks, traps
from harness.explain.excerpt import excerpt_of
from harness.explain.experiments import experiment_hints, final_newline_hints, untidy_input_hint
from harness.explain.extra_output import output_causes
from harness.explain.faults import (
    OUT_OF_MEMORY,
    RECURSION,
    STILL_RUNNING,
    SYNTAX,
    Fault,
    fault_hint,
)
from harness.explain.fields import line_hints
from harness.explain.input_use import silence_hint, unread_hint
from harness.explain.queries import query_hints
from harness.explain.reruns import varying_hint
from harness.explain.shrink import shrink
from harness.explain.tally import tally_hint
from harness.explain.trials import TrialRunner
from harness.model.findings import Explanation, Smallest
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Trial
from harness.model.problem import Failure, Problem
from harness.model.verdict import OUTPUT_FORMAT_ERROR, WRONG_ANSWER
from harness.run import grader
from harness.run.checked import Checked
from harness.run.program import Program
from harness.run.scratch import tail_of
from harness.text import decode

SHOWN_TAIL_BYTES = 8 << 10
SMALL_INPUT_BYTES = 4 << 10


class Builds(NamedTuple):
    program: Program
    checked: Checked


def explain(
    outcome: Outcome, output: BinaryIO, others: list[Trial], problem: Problem, builds: Builds | None
) -> Explanation:
    """`others` are the cases that do not decide. A saved output has no builds."""
    failed = grader.as_trial(outcome, output)
    inquiry = _Inquiry(failed, output, others, problem, builds)
    traceback = inquiry.fault
    hints = inquiry.hints()
    errors = decode(outcome.run.errors)
    return Explanation(
        hints,
        source_line=inquiry.fault and inquiry.fault.line,
        failed=failed,
        excerpt=outcome.difference and excerpt_of(failed, outcome.difference, output, problem),
        last_printed="" if failed.ended_normally else decode(tail_of(output, SHOWN_TAIL_BYTES)),
        own_errors=(errors[: traceback.start] if traceback and traceback.line else errors)[
            -SHOWN_TAIL_BYTES:
        ],
        compiler_message=builds.program.build().message[:SHOWN_TAIL_BYTES] if builds else "",
        smallest=inquiry.smallest,
    )


class _Inquiry:
    def __init__(
        self,
        failed: Trial,
        output: BinaryIO,
        others: list[Trial],
        problem: Problem,
        builds: Builds | None,
    ) -> None:
        self.failed, self.output, self.problem, self.builds = failed, output, problem, builds
        self.program = builds and builds.program
        self.source = builds and builds.program.source
        self.trials = TrialRunner(self.program, problem, [failed, *others])
        self.fault = tracebacks.read(self.program, failed.run) if self.program else None
        self.smallest: Smallest | None = None

    def hints(self) -> list[Hint]:
        failed, trials = self.failed, self.trials
        if first := (failed.is_whole and self._varies(failed)) or untidy_input_hint(failed, trials):
            return self._led_by(first)
        found = shrink(failed, trials)
        smallest = found.trial if found else failed
        # A huge case is dear to repeat, and a cause would be read from the small one.
        if not failed.is_whole and (
            first := self._varies(smallest if smallest.is_whole else failed)
        ):
            return self._led_by(first)
        self.smallest = found
        if failed.outcome.verdict == OUTPUT_FORMAT_ERROR:
            return self._format_hints()
        if traps_hit := self._trap_hints():
            return [*traps_hit, *self._ending_hints()]
        if proven := self._proven_hints(smallest):
            has_crashed = failed.run.exit_code and not failed.run.stop
            runtime = self._runtime_hints("On the real input, ") if has_crashed else []
            return [*proven, *runtime, *self._ending_hints()]
        return self._weaker_hints(smallest)

    def _led_by(self, first: Hint) -> list[Hint]:
        """After `first`, only the runtime's own word still counts."""
        runtime = [hint for hint in self._runtime_hints() if self.fault and hint.detail]
        return [first, *runtime, *self._ending_hints()]

    def _varies(self, trial: Trial) -> Hint | None:
        return varying_hint(self.program, trial, self.output) if self.program else None

    def _proven_hints(self, smallest: Trial) -> list[Hint]:
        failed, trials = self.failed, self.trials
        if self.fault and self.fault.kind == SYNTAX:
            return []
        # One query proves less than several, but a program that reads arguments takes only one.
        is_small = len(failed.input) <= SMALL_INPUT_BYTES and failed.is_whole
        base = failed if is_small and failed.run.input_offset else smallest
        if base is smallest and not self.problem.queries(base.input)[1:]:
            base = self._telling_query(failed) or base
        if proven := experiment_hints(base, trials):
            return proven
        slips = [] if exits.is_runaway(failed.run) else query_hints(failed, smallest, trials)
        return slips or final_newline_hints(base, trials)

    def _telling_query(self, failed: Trial) -> Trial | None:
        """The case's first query, if it fails alone. The smallest may be too plain to tell."""
        first = self.problem.queries(failed.input)[:1]
        trial = self.trials.run(first[0]) if first else None
        return trial if trial and not trial.passed and trial.expected.strip() else None

    def _weaker_hints(self, smallest: Trial) -> list[Hint]:
        failed, trials, problem = self.failed, self.trials, self.problem
        has_checks = bool(self.builds and self.builds.checked.recipe.compile)
        # Without a checked build, a run that did not crash is examined only if no cause is found.
        is_urgent = has_checks or (failed.run.exit_code and not failed.run.stop)
        runtime = self._runtime_hints() if is_urgent else []
        failure = Failure(failed, smallest, self.source, self.fault.kind if self.fault else "")
        causes = problem.causes(failure, trials)
        if failed.ended_normally:
            causes = causes or output_causes(failed, trials.seen, self.source)
        if not is_urgent and not causes:
            runtime = self._runtime_hints()
        unread = unread_hint(failed, self.source)
        scope = [] if causes or unread else problem.scope(failure, trials)
        silence = None if causes and failed.printed else silence_hint(failed)
        seen = [hint for hint in [silence] if hint] + self._format_hints()
        if not (causes or self.fault or seen) and failed.outcome.verdict == WRONG_ANSWER:
            seen = self._facts(failure)
        seen = [unread, *seen] if unread else seen
        if self.fault and self.fault.kind == STILL_RUNNING:  # a glimpse, which a cause outdoes
            self.fault = None if causes else self.fault
            return [*causes, *scope, *([] if causes else runtime), *seen, *self._ending_hints()]
        causes = [hint for hint in causes if hint.kind not in {each.kind for each in runtime}]
        return [*runtime, *causes, *scope, *seen, *self._ending_hints()]

    def _runtime_hints(self, opening: str = "") -> list[Hint]:
        """The checked run's fault comes first: dredd's build may show only where it led."""
        if not self.builds:
            return []
        faults, other = [self.fault] if self.fault else [], []
        if not (self.fault and self.fault.line):
            found = checked_runs.examine_failure(self.builds.checked, self.failed)
            if isinstance(found, Fault):
                self.fault, faults = (
                    found,
                    [found, *(f for f in faults if f.kind == RECURSION != found.kind)],
                )
            elif found:
                other = [found]
        faults = [fault for fault in faults if fault.line or fault.kind != OUT_OF_MEMORY]
        return [fault_hint(fault, self.builds.program.source, opening) for fault in faults] + other

    def _trap_hints(self) -> list[Hint]:
        has_crashed = self.failed.run.exit_code and not self.failed.run.stop
        return list(traps.build_hints(self.program, None)) if self.program and has_crashed else []

    def _ending_hints(self) -> list[Hint]:
        outcome, run = self.failed.outcome, self.failed.run
        if run.stop and self.program:
            return list(exits.stop_hints(outcome, self.output, run.stop, self.program.limits))
        if not run.exit_code:
            return []
        if exits.ran_out_of_memory(run):
            return [exits.memory_hint()]
        return list(exits.exit_hints(outcome, self.output, is_explained=bool(self.fault)))

    def _format_hints(self) -> list[Hint]:
        difference = self.failed.outcome.difference
        return formats.format_hints(self.failed, difference, self.output) if difference else []

    def _facts(self, failure: Failure) -> list[Hint]:
        own = self.problem.facts(failure, self.trials)
        has_queries = bool(self.problem.queries(self.failed.input[:SMALL_INPUT_BYTES]))
        related = [] if own and has_queries else line_hints(self.failed)
        difference = self.failed.outcome.difference
        if related or not difference:
            return own + related
        with self.failed.outcome.case.expected.open("rb", buffering=0) as expected:
            return [*own, tally_hint(expected, self.output, difference.start)]
