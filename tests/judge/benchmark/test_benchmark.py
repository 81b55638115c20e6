"""The benchmark's own checks. Nothing here measures speed."""

import re
import sys

from support import ANSWER, EXAMPLE, ScriptTest, quick

from benchmark import clock, table
from benchmark.clock import BASELINES, TimedCommand
from harness.errors import JudgeError


class Benchmark(ScriptTest):
    @quick
    def test_sides_that_differ_or_fail_stop_it(self):
        clock.require_same_output(TimedCommand(["echo", "604"]), TimedCommand(["printf", "604\n"]))
        with self.assertRaisesRegex(JudgeError, "different bytes"):
            clock.require_same_output(TimedCommand(["echo", "604"]), TimedCommand(["echo", "606"]))
        with self.assertRaisesRegex(JudgeError, "ended with 1"):
            clock.seconds(TimedCommand(["false"], sink=None))

    @quick
    def test_jobs_take_turns(self):
        log = self.folder / "log"
        clock.medians(
            [TimedCommand(["sh", "-c", f'printf {name} >> "$0"', log]) for name in "ab"], 9
        )
        rounds = re.findall("..", log.read_text())
        self.assertEqual((len(rounds), set(rounds)), (9, {"ab", "ba"}))

    @quick
    def test_a_missed_goal_is_marked(self):
        self.assertRegex(str(table.faster("", "", [1, 19], 20)), r"19\.0x faster .* MISSED$")
        self.assertRegex(str(table.within("", "", [1.05, 1], 1.1)), r"1\.05x time .* met$")
        self.assertRegex(str(table.beyond("", 13.5, 10, 3)), r"3\.5 s more .* MISSED$")
        self.assertRegex(str(table.memory("", 9 << 20, 20 << 20, 8)), r"9\.0 MiB .* MISSED$")

    def test_the_baselines_give_the_known_answers(self):
        question = (EXAMPLE / "input.txt").read_bytes()
        for name, given, expected in (
            ("plain", question, ANSWER),
            ("matrix", b"1\n5000\n", "10\n406880451\n"),
        ):
            self.execute(["rustc", BASELINES / f"{name}.rs"])
            self.assertEqual(self.execute([self.folder / name], given).stdout, expected)
        exact = self.execute([sys.executable, BASELINES / "integers.py"], b"5000").stdout
        self.assertEqual(int(exact) % 1_000_000_007, 406880451)
