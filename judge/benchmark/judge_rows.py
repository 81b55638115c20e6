"""The judge's rows. Each checks the report before it times it."""

from __future__ import annotations

import json
import os
import random
import shlex
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmark.clock import BASELINES, TimedCommand, medians, peak_memory, seconds
from benchmark.table import BenchmarkRow, at_most, beyond, memory, within
from harness.errors import JudgeError
from harness.languages import languages
from harness.paths import PROJECT
from harness.problems import dialer
from harness.problems.dialer import Dialer, Pair

ROUNDS = 5
NOISY_ROUNDS = 21
LONG_ROUNDS = 3

RIGHT = "exec SOLVER"
WRONG_LAST_LINE = """read -r start hops
before_last=$(($(SOLVER count "$start" "$hops") - 1))
SOLVER "$start" "$hops" --take "$before_last"
SOLVER "$start" "$hops" --skip "$before_last" | tr 0-9 1-90
"""
RUN_AND_CMP = 'bash "$1" > "$2" && cmp -s "$2" "$3"'
LOOP = """cd "$1" && shift && {compile} || exit 2
failed=0
for case; do
    {run} < "$case/input.txt" > printed 2> errors && cmp -s printed "$case/output.txt" || failed=1
done 2> errors
exit $failed
"""
SEED_LOOP = """cd "$TMPDIR" && for seed in $(seq 200); do
    python3 "$3" "$seed" > in && python3 "$2" < in > out
    python3 "$1" < in | cmp -s - out || exit 1
done
"""

RIGHT_GOALS = {".py": 1, ".java": 1.1, ".rs": 1.1, ".cpp": 1.8}
VERDICT_GOALS = {".py": 1, ".rs": 1.2, ".cpp": 1.2}
# Edits to baselines/typical.*, with the kind of hint that each must get.
MISSING_MOVE = {'"017"': '"17"'}, "missing-move"
NO_KEY_9 = {', "24"': "", "MOVES[number.back() - '0']": "MOVES.at(number.back() - '0')"}, "index"
EDIT = "edit-passes"
SEARCH_GOALS = {".py": 2.5, ".cpp": 5}
SAMPLES = PROJECT / "tests" / "samples"
HANGS = {
    ".py": {"    if index:": "    while int(hops) > 3:\n        pass\n    if index:"},
    ".cpp": {"cin >> start >> hops;": "cin >> start >> hops, true;"},
}


class JudgeBench:
    def __init__(self, built: Path, scratch: Path) -> None:
        self.built, self.scratch = built, scratch
        os.environ["TMPDIR"] = str(scratch)  # Both sides write to the same file system.
        os.environ["KNIGHT_EDIT_SECONDS"] = "0"  # The search for an edit has rows of its own.

    def rows(self) -> Iterator[BenchmarkRow]:
        for part in (
            self.huge_output,
            self.languages,
            self.sandbox,
            self.stress_tests,
            self.searches,
            self.everyday_failures,
            self.hangs,
            self.many_cases,
            self.many_pairs,
        ):
            yield from part()

    def huge_output(self) -> Iterator[BenchmarkRow]:
        # A sandboxed run may read a folder of libraries, so the script can start the built solver.
        showing = ["env", f"LD_LIBRARY_PATH={self.built}"]
        case, printed = self._case("huge", [Pair("6", 20)]), self.scratch / "printed.txt"
        for name, text, code in (("right", RIGHT, 0), ("last line wrong", WRONG_LAST_LINE, 1)):
            script = self.scratch / "program.sh"
            script.write_text(text.replace("SOLVER", shlex.quote(str(self.built / "program"))))
            ours = _check(script, "--fixtures", case, exit_code=code)
            ours = ours._replace(command=[*showing, *ours.command])
            files = [script, printed, case / "output.txt"]
            by_hand = TimedCommand(["sh", "-c", RUN_AND_CMP, "sh", *files], case / "input.txt")
            times = medians([ours, by_hand._replace(exit_code=code, leaves=printed)], NOISY_ROUNDS)
            yield within(f"judging 6 20, {name}", "run and cmp", times, 2)
            yield memory("  peak memory", *peak_memory(ours), 64)

    def languages(self) -> Iterator[BenchmarkRow]:
        for extension, goal in RIGHT_GOALS.items():
            yield self._against_loop("right", extension, {}, None, goal)
            if most := VERDICT_GOALS.get(extension):
                yield self._against_loop("verdict only", extension, {}, None, most, "--no-explain")
            yield self._against_loop("wrong answer", extension, *MISSING_MOVE, 3)
            yield self._against_loop("crash", extension, *NO_KEY_9, 3)

    def sandbox(self) -> Iterator[BenchmarkRow]:
        for extension in (".py", ".rs"):
            program, name = self._program(extension, {}), languages.BY_EXTENSION[extension].name
            times = medians([_check(program), _check(program, "--unconfined")], NOISY_ROUNDS)
            yield within(f"{name}, right, sandboxed", "unconfined", times, 1.1)

    def stress_tests(self) -> Iterator[BenchmarkRow]:
        helpers = BASELINES / "typical.py", BASELINES / "generator.py"
        flags = "--no-explain", "--reference", helpers[0], "--generator", helpers[1]
        for work, edits, goal in (("first failure", MISSING_MOVE[0], 4), ("200 seeds", {}, 0.7)):
            program = self._program(".py", edits)
            ours = _check(program, *flags, exit_code=1 if edits else 0)
            loop = ours._replace(command=["sh", "-c", SEED_LOOP, "sh", program, *helpers])
            yield within(f"stress test, {work}", "loop", medians([ours, loop], ROUNDS), goal)

    def searches(self) -> Iterator[BenchmarkRow]:
        for extension, goal in SEARCH_GOALS.items():
            yield self._against_loop("with the search", extension, MISSING_MOVE[0], EDIT, goal)

    def everyday_failures(self) -> Iterator[BenchmarkRow]:
        """Whole checks with the default budget, of samples for other challenges."""
        for folder in ("failing", "held-out"):
            programs = sorted(SAMPLES.glob(f"{folder}/*/program.*"))
            jobs = [_with_the_search(_check(program, exit_code=1)) for program in programs]
            times = medians(jobs, LONG_ROUNDS)
            reports = (subprocess.run(job.command, capture_output=True).stdout for job in jobs)
            heights = [report.count(b"\n") for report in reports]
            yield at_most(f"{folder} samples, median", statistics.median(times), 2.5, "s")
            yield at_most("  the slowest", max(times), 6, "s")
            yield at_most("  the median report", statistics.median(heights), 30, "lines")
            yield at_most("  the longest report", max(heights), 38, "lines")

    def hangs(self) -> Iterator[BenchmarkRow]:
        for extension, edits in HANGS.items():
            ours = _with_the_search(_check(self._program(extension, edits), exit_code=1))
            name = languages.BY_EXTENSION[extension].name
            yield beyond(f"{name}, a hang", seconds(ours), languages.DREDD_SECONDS, 5)

    def many_cases(self) -> Iterator[BenchmarkRow]:
        script, jobs = self.scratch / "copy.sh", []
        script.write_text("exec cat")
        for count in (10_000, 1_000):
            (folder := self.scratch / f"cases{count}").mkdir()
            for number in range(count):
                for ending in ("in", "out"):
                    (folder / f"{number}.{ending}").write_text(f"{number}\n")
            jobs.append(_check(script, "--fixtures", folder))
        yield within("10,000 small cases", "1,000 cases", medians(jobs, LONG_ROUNDS), 10.5)

    def many_pairs(self) -> Iterator[BenchmarkRow]:
        rng = random.Random(1)
        pairs = [Pair(str(rng.randrange(10)), rng.randint(1, 4)) for _ in range(200_000)]
        program = self._program(".py", MISSING_MOVE[0])
        large, small = (
            _check(program, "--fixtures", self._case(name, some), exit_code=1)
            for name, some in (("many", pairs), ("few", pairs[:20]))
        )
        if _report(large)["hints"] != _report(small)["hints"]:
            raise JudgeError("200,000 pairs get other hints than 20 do")
        yield memory("200,000 pairs, explained", *peak_memory(large), 64)

    def _against_loop(
        self,
        work: str,
        extension: str,
        edits: dict[str, str],
        kind: str | None,
        goal: float,
        *flags: str,
    ) -> BenchmarkRow:
        program, language = self._program(extension, edits), languages.BY_EXTENSION[extension]
        ours = _check(program, *flags, exit_code=int(bool(kind)))
        if kind == EDIT:
            ours = _with_the_search(ours)
        if _report(ours)["hint_kinds"][:1] != ([kind] if kind else []):
            raise JudgeError(f"the {work} in {language.name} is not explained as it should be")
        compile, run = (
            shlex.join(languages.command(template or "true", program.name))
            for template in (language.compile, language.run)
        )
        cases = [case.input.parent for case in Dialer().cases(self.scratch)]
        command = ["sh", "-c", LOOP.format(compile=compile, run=run), "sh"]
        loop = ours._replace(command=[*command, program.parent, *cases])
        rounds = NOISY_ROUNDS if kind in (None, EDIT) else ROUNDS  # These are close to their goals.
        return within(f"{language.name}, {work}", "loop", medians([ours, loop], rounds), goal)

    def _program(self, extension: str, edits: dict[str, str]) -> Path:
        text = (BASELINES / f"typical{extension}").read_text()
        for old, new in edits.items():
            text = text.replace(old, new)
        (folder := self.scratch / extension[1:]).mkdir(exist_ok=True)
        (program := folder / f"typical{extension}").write_text(text)
        return program

    def _case(self, name: str, pairs: list[Pair]) -> Path:
        (folder := self.scratch / name).mkdir()
        (folder / "input.txt").write_bytes(dialer.input_of(pairs))
        with (folder / "output.txt").open("wb") as expected:
            expected.writelines(dialer.output(pairs))
        return folder


def _check(*arguments: str | Path, exit_code: int = 0) -> TimedCommand:
    return TimedCommand(
        [sys.executable, PROJECT / "judge" / "check.py", *arguments], exit_code=exit_code
    )


def _with_the_search(job: TimedCommand) -> TimedCommand:
    return job._replace(command=["env", "-u", "KNIGHT_EDIT_SECONDS", *job.command])


def _report(job: TimedCommand) -> dict[str, list[str]]:
    printed = subprocess.run([*job.command, "--json"], stdout=subprocess.PIPE).stdout
    return dict(json.loads(printed))
