"""Cases from a user's generator, answered by the user's reference if there is one."""

from __future__ import annotations

import math
from collections.abc import Iterator
from pathlib import Path

from harness.errors import JudgeError
from harness.model.case import NO_ANSWER, Case
from harness.model.outcome import Generated, Outcome
from harness.run.helper import Helper
from harness.run.system import pause
from harness.text import a_few, counted

SEEDS = 200
SECONDS = 60
MAX_GENERATED_BYTES = 256 << 20
SEEDS_FOR_EACH_INPUT = 10  # With more seeds than this for each input, the seed may be ignored.
HOW_TO_SEED = (
    "it must take its seed from its first argument, as with `srand(atoi(argv[1]))` or "
    "`random.seed(int(sys.argv[1]))`"
)


class Seeds:
    def __init__(self, generator: Helper, reference: Helper | None, scratch: Path) -> None:
        self.generator, self.reference, self.scratch = generator, reference, scratch
        self.numbers, self.seeds_tried = range(1, SEEDS + 1), 0
        self._cases: list[Case] = []
        self._notes: tuple[str, ...] = ()
        self._unanswered: dict[Case, str] = {}  # Each has the reference's error.

    def cases(self) -> Iterator[Case]:
        """The generated cases, from short to long, so that the first failure is the shortest."""
        deadline = pause.now() + SECONDS
        if not self._cases:
            self._generate(deadline - SECONDS / 2)
        tried = 0
        for case in self._cases:
            yield self._with_an_answer_if_any(case)
            tried += 1
            if pause.now() > deadline:
                break
        if len(self._unanswered) >= tried:  # The reference has answered none of them.
            raise JudgeError(self._unanswered[self._cases[0]], "helper-failed")

    def result(self, inputs_run: int, unchecked: list[Outcome], *, has_failed: bool) -> Generated:
        inputs = counted(len(self._cases), "different input")
        made = f"{counted(self.seeds_tried, 'seed')} gave {inputs}"
        well = "passed" if self.reference else "ran without a crash or a time-out"
        if self._unanswered:
            well += " or had no answer"
        if has_failed:
            summary = f"{made}, which were tried from short to long until one failed."
        elif inputs_run < len(self._cases):
            summary = f"{made}. The {inputs_run:,} shortest {well}, and then {SECONDS} s were up."
        else:
            summary = f"{made}, and all {well}."
        notes = self._notes
        if errors := list(self._unanswered.values()):
            names = a_few([case.name for case in self._unanswered])
            count = counted(len(errors), "input")
            notes += (f"{count} ran with no answer ({names}), since {errors[0]}",)
        return Generated(summary, self.seeds_tried, len(self._cases), unchecked, inputs_run, notes)

    def case(self, seed: int, generator: Helper, seconds: float = math.inf) -> Case:
        path = self.scratch / f"{seed}.seed"
        if not path.exists():
            path.write_bytes(generator.output(b"", f"seed {seed}", str(seed), seconds=seconds))
        answer = path.with_suffix(".answer") if self.reference else NO_ANSWER
        return Case(f"seed {seed}", path, answer, f"{generator.command} {seed}")

    def _with_an_answer_if_any(self, case: Case) -> Case:
        if self.reference and case not in self._unanswered:
            try:
                write_answer(case, self.reference)
            except JudgeError as error:
                self._unanswered[case] = str(error)
        return case._replace(expected=NO_ANSWER) if case in self._unanswered else case

    def _generate(self, deadline: float) -> None:
        sizes: dict[Case, int] = {}
        known: set[int] = set()
        for seed in self.numbers:
            case = self.case(seed, self.generator)
            data, self.seeds_tried = case.input.read_bytes(), seed
            if hash(data) not in known:
                known.add(hash(data))
                sizes[case] = len(data)
            if pause.now() > deadline or sum(sizes.values()) > MAX_GENERATED_BYTES:
                break
        if self.seeds_tried > 1 and len(sizes) == 1:
            raise JudgeError(
                f"{self.generator.title} printed the same input for all {self.seeds_tried} seeds; "
                + HOW_TO_SEED,
                "helper-failed",
            )
        self._cases = sorted(sizes, key=sizes.__getitem__)
        self._notes = tuple(f"{doubt}; {HOW_TO_SEED}." for doubt in self._doubts())[:1]

    def _doubts(self) -> Iterator[str]:
        """Signs that it ignores its seed. They are no errors, since it may have few inputs."""
        title, inputs = self.generator.title, len(self._cases)
        first = self.case(1, self.generator).input.read_bytes()
        if self.generator.output(b"", "seed 1", "1") != first:
            yield f"{title} gave two different inputs for seed 1, so it ignores its seed"
        if inputs * SEEDS_FOR_EACH_INPUT <= self.seeds_tried:
            yield (
                f"{title} gave only {inputs} different inputs for {self.seeds_tried} seeds, so "
                "little was tested. If it can make more, it ignores its seed"
            )


def write_answer(case: Case, reference: Helper, seconds: float = math.inf) -> None:
    if not case.expected.exists():
        data, occasion = case.input.read_bytes(), f"the input of {case.name}"
        case.expected.write_bytes(reference.output(data, occasion, seconds=seconds))
