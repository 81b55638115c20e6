"""The solver's rows. Each checks its two sides' output before it times them."""

import random
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmark.clock import (
    BASELINES,
    TimedCommand,
    fingerprint,
    medians,
    peak_memory,
    require_same_output,
)
from benchmark.table import BenchmarkRow, faster, memory, within
from harness.errors import JudgeError
from harness.paths import EXAMPLE
from harness.problems import dialer
from harness.problems.dialer import Pair

ROUNDS = 21
NOISY_ROUNDS = 41  # With pipes and files, the kernel's state matters.
CLOSE_ROUNDS = 301  # These tell apart two short runs that differ little.
START_UP_ROUNDS = 1001
CHUNKS_KIB = (4, 8, 16, 32, 64, 128, 256, 1024)
CHUNK_ROUNDS = 5
FINALISTS = 3  # A few rounds can rank close chunk sizes wrongly.
NOISE = 1.1  # Two times this close count as the same.


def _bytes(pair: Pair) -> int:
    return dialer.count(pair) * (pair.hops + 1)


class SolverBench:
    def __init__(self, built: Path, scratch: Path) -> None:
        self.built, self.scratch, self.solver = built, scratch, built / "program"

    def rows(self) -> Iterator[BenchmarkRow]:
        for part in (
            self.one_pair,
            self.sinks,
            self.many_pairs,
            self.start_up,
            self.growth,
            self.counts,
        ):
            yield from part()

    def one_pair(self) -> Iterator[BenchmarkRow]:
        source = self._input(["6 22"])
        ours = TimedCommand([self.solver], source)
        yield faster(
            "6 22 to /dev/null",
            "plain",
            self._race(ours, TimedCommand([self.built / "plain"], source)),
            20,
        )
        cargo = TimedCommand([self.built / "release" / "knight-dialer"], source)
        yield within(
            "  Cargo's release build", "bundle", self._race(cargo, ours, CLOSE_ROUNDS), NOISE
        )

    def sinks(self) -> Iterator[BenchmarkRow]:
        size, file = _bytes(Pair("6", 22)), self.scratch / "listing.txt"
        for name, sink in (("pipe", None), ("file", file)):
            ours = TimedCommand([self.solver], self._input(["6 22"]), sink, leaves=sink)
            ceilings = [
                ours._replace(command=[self.built / "ceiling", str(size), str(chunk << 10)])
                for chunk in CHUNKS_KIB
            ]
            heats = sorted(zip(medians(ceilings, CHUNK_ROUNDS), CHUNKS_KIB, ceilings))
            _, chunks, finalists = zip(*heats[:FINALISTS])
            if fingerprint(finalists[0])[0] != fingerprint(ours)[0]:
                raise JudgeError("the ceiling and the solver write different amounts")
            our_time, *their_times = medians([ours, *finalists], NOISY_ROUNDS)
            best_time, chunk = min(zip(their_times, chunks))
            times = [our_time, best_time]
            yield within(f"6 22 into a {name}", f"ceiling, {chunk} KiB", times, 1.1)

    def many_pairs(self) -> Iterator[BenchmarkRow]:
        rng = random.Random(1)
        source = self._input(f"{rng.randrange(10)} {rng.randint(1, 9)}" for _ in range(200_000))
        times = self._race(
            TimedCommand([self.solver], source), TimedCommand([self.built / "plain"], source)
        )
        yield faster("200,000 small pairs", "plain", times, 10)

    def start_up(self) -> Iterator[BenchmarkRow]:
        ours = TimedCommand([self.solver], EXAMPLE / "input.txt")
        require_same_output(ours, TimedCommand(["cat", EXAMPLE / "output.txt"]))
        times = medians([ours, ours._replace(command=[self.built / "empty"])], START_UP_ROUNDS)
        yield within("the course's example", "empty program", times, 1.2)

    def growth(self) -> Iterator[BenchmarkRow]:
        large, small = (TimedCommand([self.solver, "6", hops]) for hops in ("25", "22"))
        require_same_output(large, TimedCommand([self.built / "plain"], self._input(["6 25"])))
        times = medians([large, small], ROUNDS)
        per_gigabyte = [time * 1e9 / _bytes(Pair("6", hops)) for time, hops in zip(times, (25, 22))]
        yield within("6 25, per GB", "6 22, per GB", per_gigabyte, NOISE)
        yield memory("  peak memory", *peak_memory(large), 8)

    def counts(self) -> Iterator[BenchmarkRow]:
        rng = random.Random(2)
        source = self._input(str(rng.randint(1, 10**18)) for _ in range(1_000_000))
        times = self._race(
            TimedCommand([self.solver, "count"], source),
            TimedCommand([self.built / "matrix"], source),
        )
        yield faster("1,000,000 counts", "4x4 power", times, 10)
        python = TimedCommand([sys.executable, BASELINES / "integers.py"], self._input(["100000"]))
        times = self._race(TimedCommand([self.solver, "count", "--exact", "100000"]), python)
        yield faster("count --exact 100000", "Python loop", times, 10)

    def _race(
        self, ours: TimedCommand, baseline: TimedCommand, rounds: int = ROUNDS
    ) -> list[float]:
        require_same_output(ours, baseline)
        return medians([ours, baseline], rounds)

    def _input(self, lines: Iterable[str]) -> Path:
        with tempfile.NamedTemporaryFile("w", dir=self.scratch, delete=False) as file:
            file.writelines(f"{line}\n" for line in lines)
        return Path(file.name)
