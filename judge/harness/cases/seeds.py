"""Cases from a user's generator, answered by the user's reference if there is one."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness.errors import JudgeError
from harness.model.case import NO_ANSWER, Case
from harness.model.outcome import Generated, Outcome
from harness.run.helper import Helper
from harness.run.system import pause
from harness.run.system.parallel import in_lanes, processors
from harness.text import a_few, counted

SEEDS = 200
SECONDS = 60  # No round starts after this.
ROUND_SECONDS, MAX_SEEDS_FOR_A_LANE = 3, 16  # Rounds stop growing at either.
MAX_GENERATED_BYTES = 256 << 20
SEEDS_FOR_EACH_INPUT = 10  # With more seeds than this for each input, the seed may be ignored.
HOW_TO_SEED = (
    "it must take its seed from its first argument, as with `srand(atoi(argv[1]))` or "
    "`random.seed(int(sys.argv[1]))`"
)


class Seeds:
    def __init__(self, generator: Helper, reference: Helper | None, scratch: Path) -> None:
        self.generator, self.reference, self.scratch = generator, reference, scratch
        self.seeds_tried = 0
        self._cases: dict[int, Case] = {}  # The key is the hash of the input.
        self._unanswered: dict[Case, str] = {}  # Each has the reference's error.

    def rounds(self, deadline: float = math.inf) -> Iterator[list[Case]]:
        """New cases in growing rounds, each from short to long. No helper outlasts a deadline."""
        last_start = min(deadline, pause.now() + SECONDS)
        self.seeds_tried, self._cases, size = 0, {}, processors()
        waiting: list[Case] = []
        while self.seeds_tried < SEEDS and pause.now() < last_start:
            seeds = range(self.seeds_tried + 1, min(SEEDS, self.seeds_tried + size) + 1)
            started = pause.now()
            waiting += self._round(seeds, deadline)
            if len(self._cases) > 1:  # A generator that has only one input is broken.
                yield waiting
                waiting = []
            if sum(map(_size, self._cases.values())) > MAX_GENERATED_BYTES:
                return
            if pause.now() - started < ROUND_SECONDS:
                size = min(2 * size, MAX_SEEDS_FOR_A_LANE * processors())

    def answered_within(self, seconds: float) -> list[Case]:
        cases: list[Case] = []
        with contextlib.suppress(JudgeError):  # The verdict stands already.
            for some in self.rounds(pause.now() + seconds):
                cases += (case for case in some if case.has_answer)
        return cases

    def result(self, inputs_run: int, unchecked: list[Outcome], *, has_failed: bool) -> Generated:
        unanswered = [case for case in self._cases.values() if case in self._unanswered]
        inputs = counted(len(self._cases), "different input")
        made = f"{counted(self.seeds_tried, 'seed')} gave {inputs}"
        well = "passed" if self.reference else "ran without a crash or a time-out"
        if unanswered:
            well += " or had no answer"
        summary, notes = f"{made}, which were tried until one failed.", []
        if not has_failed:
            self._require_a_real_test(unanswered)
            summary = f"{made}, and all {well}."
            if self.seeds_tried < SEEDS:
                summary += " There was no time or room for more."
            notes = [f"{doubt}; {HOW_TO_SEED}." for doubt in self._doubts()][:1]
        if unanswered:
            names, count = a_few([x.name for x in unanswered]), counted(len(unanswered), "input")
            notes.append(
                f"{count} ran with no answer ({names}), since {self._unanswered[unanswered[0]]}"
            )
        return Generated(
            summary, self.seeds_tried, len(self._cases), unchecked, inputs_run, tuple(notes)
        )

    def _round(self, seeds: range, deadline: float) -> list[Case]:
        errors: dict[int, JudgeError] = {}

        def generate(seed: int) -> bool:
            try:
                _write(
                    self._case(seed).input,
                    self.generator,
                    b"",
                    f"seed {seed}",
                    str(seed),
                    deadline=deadline,
                )
            except JudgeError as error:
                errors[seed] = error
            return not errors

        if not in_lanes(generate, seeds, processors()):
            raise errors[min(errors)]
        self.seeds_tried, known = seeds[-1], len(self._cases)
        for case in map(self._case, seeds):
            self._cases.setdefault(hash(case.input.read_bytes()), case)
        cases = sorted(list(self._cases.values())[known:], key=_size)
        in_lanes(partial(self._answer, deadline), cases, processors())
        return [x if x.expected.exists() else x._replace(expected=NO_ANSWER) for x in cases]

    def _case(self, seed: int) -> Case:
        path = self.scratch / f"{seed}.seed"
        answer = path.with_suffix(".answer") if self.reference else NO_ANSWER
        return Case(f"seed {seed}", path, answer, f"{self.generator.command} {seed}")

    def _answer(self, deadline: float, case: Case) -> bool:
        if self.reference and case not in self._unanswered:
            data, occasion = case.input.read_bytes(), f"the input of {case.name}"
            try:
                _write(case.expected, self.reference, data, occasion, deadline=deadline)
            except JudgeError as error:
                if pause.now() < deadline:  # Otherwise it was only hurried.
                    self._unanswered[case] = str(error)
        return pause.now() < deadline

    def _require_a_real_test(self, unanswered: list[Case]) -> None:
        if len(self._cases) == 1:
            same = f"{self.generator.title} printed the same input for all {self.seeds_tried} seeds"
            raise JudgeError(f"{same}; {HOW_TO_SEED}", "helper-failed")
        if len(unanswered) == len(self._cases):
            raise JudgeError(self._unanswered[unanswered[0]], "helper-failed")

    def _doubts(self) -> Iterator[str]:
        """Signs that it ignores its seed. They are no errors, since it may have few inputs."""
        title, inputs = self.generator.title, len(self._cases)
        if self.generator.output(b"", "seed 1", "1") != self._case(1).input.read_bytes():
            yield f"{title} gave two different inputs for seed 1, so it ignores its seed"
        if inputs * SEEDS_FOR_EACH_INPUT <= self.seeds_tried:
            yield (
                f"{title} gave only {inputs} different inputs for {self.seeds_tried} seeds, so "
                "little was tested. If it can make more, it ignores its seed"
            )


def _write(path: Path, helper: Helper, data: bytes, *words: str, deadline: float) -> None:
    if not path.exists():  # In a class, an earlier program has needed it too.
        path.write_bytes(helper.output(data, *words, seconds=deadline - pause.now()))


def _size(case: Case) -> int:
    return case.input.stat().st_size
