"""Gathers the evidence about a failed case, the strongest first, and stops at a cause."""

from __future__ import annotations

from typing import BinaryIO

from harness.explain import exits, formats, traps
from harness.explain.excerpt import excerpt_of
from harness.explain.experiments import experiment_hints, final_newline_hints, untidy_input_hint
from harness.explain.extra_output import output_causes
from harness.explain.faults import (
    STILL_RUNNING,
    SYNTAX,
)
from harness.explain.fields import line_hints
from harness.explain.input_use import silence_hint, unread_hint
from harness.explain.queries import query_hints
from harness.explain.reruns import varying_hint
from harness.explain.runtime import Builds, Runtime
from harness.explain.shrink import shrink
from harness.explain.tally import tally_hint
from harness.explain.trials import TrialRunner
from harness.model.findings import Explanation, Smallest
from harness.model.hint import Hint
from harness.model.outcome import Outcome, Trial
from harness.model.problem import Failure, Problem
from harness.model.verdict import OUTPUT_FORMAT_ERROR, WRONG_ANSWER
from harness.run import grader
from harness.run.scratch import tail_of
from harness.text import decode

SHOWN_TAIL_BYTES = 8 << 10
SMALL_INPUT_BYTES = 4 << 10


def explain(
    outcome: Outcome, output: BinaryIO, others: list[Trial], problem: Problem, builds: Builds | None
) -> Explanation:
    """`others` are the cases that do not decide. A saved output has no builds."""
    failed = grader.as_trial(outcome, output)
    inquiry = _Inquiry(failed, output, others, problem, builds)
    hints = inquiry.hints()
    return Explanation(
        hints,
        source_line=inquiry.runtime.fault and inquiry.runtime.fault.line,
        failed=failed,
        excerpt=outcome.difference and excerpt_of(failed, outcome.difference, output, problem),
        last_printed="" if failed.ended_normally else decode(tail_of(output, SHOWN_TAIL_BYTES)),
        own_errors=inquiry.runtime.own_errors(decode(outcome.run.errors))[-SHOWN_TAIL_BYTES:],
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
        self.failed, self.output, self.problem = failed, output, problem
        self.program = builds and builds.program
        self.source = builds and builds.program.source
        self.trials = TrialRunner(self.program, problem, [failed, *others])
        self.runtime = Runtime(builds, failed)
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
        if (
            failed.has_crashed
            and self.program
            and (hit := [*traps.build_hints(self.program, None)])
        ):
            return [*hit, *self._ending_hints()]
        # An experiment that hangs is dear, so after a stop the experiments come later.
        if proven := [] if failed.run.stop else self._proven_hints(smallest):
            runtime = self.runtime.hints("On the real input, ") if failed.run.exit_code else []
            return [*proven, *runtime, *self._ending_hints()]
        return self._weaker_hints(smallest)

    def _led_by(self, first: Hint) -> list[Hint]:
        """After `first`, only the runtime's own word still counts."""
        runtime = [hint for hint in self.runtime.hints() if hint.detail]
        return [first, *runtime, *self._ending_hints()]

    def _varies(self, trial: Trial) -> Hint | None:
        return varying_hint(self.program, trial, self.output) if self.program else None

    def _proven_hints(self, smallest: Trial) -> list[Hint]:
        failed, trials = self.failed, self.trials
        if self.runtime.fault and self.runtime.fault.kind == SYNTAX:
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
        is_small = trial and 0 < len(trial.expected) <= SMALL_INPUT_BYTES
        return trial if trial and is_small and not trial.passed else None

    def _weaker_hints(self, smallest: Trial) -> list[Hint]:
        failed, trials, problem = self.failed, self.trials, self.problem
        runtime = self.runtime.hints() if self.runtime.is_telling else []
        fault = self.runtime.fault
        failure = Failure(failed, smallest, self.source, fault.kind if fault else "")
        causes = problem.causes(failure, trials)
        if failed.ended_normally:
            causes = causes or output_causes(failed, trials.seen, self.source)
        elif failed.run.stop:
            causes = causes or self._proven_hints(smallest)
        unread = unread_hint(failed, self.source)
        scope = [] if causes or unread else problem.scope(failure, trials)
        silence = None if causes and failed.printed else silence_hint(failed)
        seen = [hint for hint in [silence] if hint] + self._format_hints()
        if not (causes or fault or seen) and failed.outcome.verdict == WRONG_ANSWER:
            seen = self._facts(failure)
        rest = [*([unread] if unread else []), *seen, *self._ending_hints()]
        if fault and fault.kind != STILL_RUNNING:
            return [*runtime, *(hint for hint in causes if hint.kind != fault.kind), *scope, *rest]
        if causes:  # which outdo a glimpse of where it was
            self.runtime.fault = None
            return [*causes, *([] if fault else runtime), *rest]
        return [*scope, *(runtime if self.runtime.is_telling else self.runtime.hints()), *rest]

    def _ending_hints(self) -> list[Hint]:
        outcome, run = self.failed.outcome, self.failed.run
        if run.stop and self.program:
            return list(exits.stop_hints(outcome, self.output, run.stop, self.program.limits))
        if not run.exit_code:
            return []
        if exits.ran_out_of_memory(run):
            return [exits.memory_hint()]
        return list(exits.exit_hints(outcome, self.output, is_explained=bool(self.runtime.fault)))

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
