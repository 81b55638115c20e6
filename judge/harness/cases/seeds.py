"""Cases from a user's generator, answered by the user's reference if there is one."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from harness.errors import JudgeError, OutOfTimeError
from harness.model.case import NO_ANSWER, Case
from harness.model.results import GradedRun, StressTest
from harness.run.helper import Helper
from harness.run.program import MakeRun, Program
from harness.run.system import pause
from harness.run.system.parallel import in_workers, processors
from harness.text import a_few, counted

SEEDS = 200
SECONDS = 60  # No round starts after this.
ROUND_SECONDS, MAX_SEEDS_FOR_A_WORKER = 3, 16  # Rounds stop growing at either.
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
        self._first_seeds: dict[int, int] = {}  # The key is the hash of the input.
        self._unanswered: dict[Case, str] = {}  # Each has the reference's error.
        self._make_run: MakeRun = Program.run

    def rounds(self, make_run: MakeRun = Program.run) -> Iterator[list[Case]]:
        """New cases in growing rounds.

        The cases come in the order of their seeds, so the same one fails first on any machine.
        """
        self.seeds_tried, self._first_seeds, self._make_run = 0, {}, make_run
        last_start, size = pause.now() + SECONDS, processors()
        waiting: list[Case] = []
        while self.seeds_tried < SEEDS and pause.now() < last_start:
            started = pause.now()
            seeds, error = self._generated(min(size, SEEDS - self.seeds_tried))
            waiting += self._answered(seeds)
            if len(self._first_seeds) > 1:  # A generator that has only one input is broken.
                yield waiting
                waiting = []
            if error:
                raise error
            if sum(map(self._size, self._first_seeds.values())) > MAX_GENERATED_BYTES:
                return
            if pause.now() - started < ROUND_SECONDS:
                size = min(2 * size, MAX_SEEDS_FOR_A_WORKER * processors())

    def result(
        self, inputs_run: int, unchecked: list[GradedRun], *, has_failed: bool
    ) -> StressTest:
        seeds, tried = list(self._first_seeds.values()), self.seeds_tried
        if has_failed:  # How many later seeds were made depends on the machine, so none counts.
            seeds, tried = seeds[:inputs_run], seeds[inputs_run - 1]
        unanswered = [case for case in map(self._case, seeds) if case in self._unanswered]
        made = f"{counted(tried, 'seed')} gave {counted(len(seeds), 'different input')}"
        well = "passed" if self.reference else "ran without a crash or a time-out"
        if unanswered:
            well += " or had no answer"
        summary, notes = f"Seed {tried} is the first that fails.", []
        if not has_failed:
            self._require_a_real_test(unanswered)
            summary = f"{made}, and all {well}."
            if tried < SEEDS:
                summary += " There was no time or room for more."
            notes = [f"{doubt}; {HOW_TO_SEED}." for doubt in self._doubts()][:1]
        if unanswered:
            names, count = a_few([x.name for x in unanswered]), counted(len(unanswered), "input")
            notes.append(
                f"{count} ran with no answer ({names}), since {self._unanswered[unanswered[0]]}"
            )
        return StressTest(summary, tried, len(seeds), unchecked, inputs_run, tuple(notes))

    def _generated(self, count: int) -> tuple[list[int], JudgeError | None]:
        """Those of the next seeds that give a new input, up to the generator's first error."""
        errors: dict[int, JudgeError] = {}

        def generate(seed: int) -> bool:
            try:
                self._write(self._case(seed).input, self.generator, b"", f"seed {seed}", str(seed))
            except JudgeError as error:
                errors[seed] = error
            return not errors

        first, known = self.seeds_tried + 1, len(self._first_seeds)
        in_workers(generate, range(first, first + count), processors())
        end = min(errors, default=first + count)
        for seed in range(first, end):
            self._first_seeds.setdefault(hash(self._case(seed).input.read_bytes()), seed)
        self.seeds_tried = end - 1
        return list(self._first_seeds.values())[known:], errors.get(end)

    def _answered(self, seeds: list[int]) -> list[Case]:
        cases = list(map(self._case, seeds))
        in_workers(self._answer, cases, processors())
        return [x if x.expected.exists() else x._replace(expected=NO_ANSWER) for x in cases]

    def _case(self, seed: int) -> Case:
        path = self.scratch / f"{seed}.seed"
        answer = path.with_suffix(".answer") if self.reference else NO_ANSWER
        return Case(f"seed {seed}", path, answer, f"{self.generator.command} {seed}")

    def _size(self, seed: int) -> int:
        return self._case(seed).input.stat().st_size

    def _answer(self, case: Case) -> bool:
        if self.reference and case not in self._unanswered:
            data, occasion = case.input.read_bytes(), f"the input of {case.name}"
            try:
                self._write(case.expected, self.reference, data, occasion)
            except OutOfTimeError:
                return False
            except JudgeError as error:
                self._unanswered[case] = str(error)
        return True

    def _write(self, path: Path, helper: Helper, data: bytes, *words: str) -> None:
        if not path.exists():  # In a class, an earlier program has needed it too.
            path.write_bytes(helper.output(data, *words, make_run=self._make_run))

    def _require_a_real_test(self, unanswered: list[Case]) -> None:
        if len(self._first_seeds) == 1:
            same = f"{self.generator.title} printed the same input for all {self.seeds_tried} seeds"
            raise JudgeError(f"{same}; {HOW_TO_SEED}", "helper-failed")
        if len(unanswered) == len(self._first_seeds):
            raise JudgeError(self._unanswered[unanswered[0]], "helper-failed")

    def _doubts(self) -> Iterator[str]:
        """Signs that it ignores its seed. They are no errors, since it may have few inputs."""
        title, inputs = self.generator.title, len(self._first_seeds)
        if self.generator.output(b"", "seed 1", "1") != self._case(1).input.read_bytes():
            yield f"{title} gave two different inputs for seed 1, so it ignores its seed"
        if inputs * SEEDS_FOR_EACH_INPUT <= self.seeds_tried:
            yield (
                f"{title} gave only {inputs} different inputs for {self.seeds_tried} seeds, so "
                "little was tested. If it can make more, it ignores its seed"
            )
