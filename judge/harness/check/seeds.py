"""Cases from a user's generator, answered by the user's reference if there is one."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from harness.errors import JudgeError
from harness.model.case import NO_ANSWER, Case
from harness.model.outcome import Outcome
from harness.model.results import Generated
from harness.run.helper import Helper
from harness.run.system import pause
from harness.text import counted

SEEDS = 200
SECONDS = 60
MAX_GENERATED_BYTES = 256 << 20
SEEDS_FOR_EACH_INPUT = 10  # With more seeds than this for each input, the seed may be ignored.
HOW_TO_SEED = (
    "it must take its seed from its first argument, as with `srand(atoi(argv[1]))` or "
    "`random.seed(int(sys.argv[1]))`"
)


class Seeds:
    """All inputs are made first and then tried from short to long, so the first that fails is
    the shortest, and the rest need not be run."""

    def __init__(self, generator: Helper, reference: Helper | None, scratch: Path) -> None:
        self.generator, self.reference, self.scratch = generator, reference, scratch
        self.seeds_tried = 0
        self._cases: list[Case] = []
        self._notes: tuple[str, ...] = ()

    def cases(self) -> Iterator[Case]:
        deadline = pause.now() + SECONDS
        if not self._cases:
            self._generate(deadline - SECONDS / 2)
        for index, case in enumerate(self._cases):
            if index and pause.now() > deadline:
                return
            if self.reference and not case.expected.exists():
                answer = self.reference.output(case.input.read_bytes(), f"the input of {case.name}")
                case.expected.write_bytes(answer)
            yield case

    def result(self, inputs_run: int, unchecked: list[Outcome], *, has_failed: bool) -> Generated:
        inputs = counted(len(self._cases), "different input")
        made = f"{counted(self.seeds_tried, 'seed')} gave {inputs}"
        well = "passed" if self.reference else "ran without a crash or a time-out"
        if has_failed:
            summary = f"{made}, which were tried from short to long until one failed."
        elif inputs_run < len(self._cases):
            summary = f"{made}. The {inputs_run:,} shortest {well}, and then {SECONDS} s were up."
        else:
            summary = f"{made}, and all {well}."
        return Generated(
            summary, self.seeds_tried, len(self._cases), unchecked, inputs_run, self._notes
        )

    def _generate(self, deadline: float) -> None:
        sizes: dict[Case, int] = {}
        known: set[int] = set()
        for seed in range(1, SEEDS + 1):
            data = self.generator.output(b"", f"seed {seed}", str(seed))
            self.seeds_tried = seed
            if hash(data) not in known:
                known.add(hash(data))
                path = self.scratch / f"seed{seed}.in"
                path.write_bytes(data)
                answer = path.with_suffix(".out") if self.reference else NO_ANSWER
                sizes[Case(f"seed {seed}", path, answer)] = len(data)
            if pause.now() > deadline or sum(sizes.values()) > MAX_GENERATED_BYTES:
                break
        if self.seeds_tried > 1 and len(sizes) == 1:
            raise JudgeError(
                f"{self.generator.title} printed the same input for all {self.seeds_tried} seeds; "
                + HOW_TO_SEED
            )
        self._cases = sorted(sizes, key=sizes.__getitem__)
        self._notes = tuple(f"{doubt}; {HOW_TO_SEED}." for doubt in self._doubts())[:1]

    def _doubts(self) -> Iterator[str]:
        """A generator with few possible inputs looks the same, so these are no errors."""
        title, inputs = self.generator.title, len(self._cases)
        if self.generator.output(b"", "seed 1", "1") != (self.scratch / "seed1.in").read_bytes():
            yield f"{title} gave two different inputs for seed 1, so it ignores its seed"
        if inputs * SEEDS_FOR_EACH_INPUT <= self.seeds_tried:
            yield (
                f"{title} gave only {inputs} different inputs for {self.seeds_tried} seeds, so "
                "little was tested. If it can make more, it ignores its seed"
            )
