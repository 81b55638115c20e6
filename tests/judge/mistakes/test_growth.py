"""How a slow program's time is seen to grow."""

import unittest
from unittest import mock

from support import (
    kinds_of,
)

from explain.mistakes import growth
from explain.records.knowledge import DialerKnowledge
from harness.model.results import SUCCESS, TIME_LIMIT_EXCEEDED, GradedRun, RecordedRun, Run, Stop


class GrowthOfTime(unittest.TestCase):
    """On made-up times, since no test may depend on the machine's."""

    def rerunner(self, seconds_for, limit=1):
        def run(data, _seconds=0):
            seconds = seconds_for(int(data.split()[-1]))
            stop = Stop.TIME if seconds > limit else None
            verdict = TIME_LIMIT_EXCEEDED if stop else SUCCESS
            graded = GradedRun(None, verdict, Run(stop=stop, cpu_seconds=min(seconds, limit)))
            return RecordedRun(graded, data, b"", b"", True)

        return mock.Mock(run=run)

    def measured(self, times):
        return growth.measure_growth(
            (b"%d" % n for n in range(len(times))), self.rerunner(times.__getitem__)
        )

    def test_the_rate_is_set_beside_the_answers_own(self):
        for problem, data, factor, kinds, words in (
            (
                DialerKnowledge(),
                b"6 13\n",
                10,
                ["too-slow"],
                "about 10 times as long. The answer grows 2.3",
            ),
            (DialerKnowledge(), b"6 13\n", 2.4, [], ""),
        ):
            rerunner = self.rerunner(lambda size, factor=factor: 0.05 + 3e-6 * factor**size)
            hints = list(
                growth.slowness(mock.Mock(smallest=rerunner.run(data), problem=problem), rerunner)
            )
            self.assertEqual(kinds_of(hints), kinds)
            self.assertIn(words, "".join(hint.sentence for hint in hints))

    def test_the_factor_is_found_past_start_up(self):
        for factor in (2.3, 5, 10):
            found = self.measured([0.05 + 3e-6 * factor**step for step in range(20)])
            self.assertAlmostEqual(found.factor, factor, delta=0.05)
            self.assertFalse(found.is_lower_bound)

    def test_a_run_that_is_cut_short_gives_a_lower_bound(self):
        found = self.measured([0.05, 0.05, 0.05, 0.26, 9])
        told = round(found.factor, 1), found.is_lower_bound, found.last_right.input
        self.assertEqual(told, (4.5, True, b"3"))

    def test_a_sudden_hang_or_a_flat_time_is_no_rate(self):
        self.assertIsNone(self.measured([0.05] * 5 + [9]))
        self.assertIsNone(self.measured([0.05] * 9))
