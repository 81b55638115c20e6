"""No program takes all of the machine's memory or time."""

import json
import os
import subprocess
import sys
import unittest
from unittest import mock

from support import EXAMPLE, SEARCH, ScriptTest, patched_check, quick

from harness.check import workers
from harness.model.results import Stop
from harness.run.system import pause, process, process_table, stopwatch, watch

ON_LINUX = unittest.skipUnless(sys.platform == "linux", "it needs Linux")


class Stopwatch(unittest.TestCase):
    def seconds(self, *samples):
        """Each sample is a second apart: the processor time, the state, and the threads' waits."""
        with (
            mock.patch.object(pause, "now", return_value=0) as now,
            mock.patch.object(stopwatch, "processors", return_value=2),
        ):
            clock = stopwatch.Stopwatch()
            for now.return_value, (used, is_runnable, waits) in enumerate(samples, 1):
                with mock.patch.object(stopwatch, "run_queue_seconds", return_value=waits):
                    clock.observe([process_table.Process(9, 1, 9, 0, used, is_runnable)])
            return clock.seconds

    def test_the_waits_of_successive_threads_add_up(self):
        self.assertEqual(self.seconds((0.25, True, {"a": 0.75}), (0.5, True, {"b": 0.75})), 0.5)

    def test_threads_that_only_wait_for_each_other_are_charged(self):
        self.assertEqual(self.seconds((2, True, dict.fromkeys("abcdefgh", 0.75))), 1)

    def test_without_linuxs_figures_a_runnable_process_waits_and_a_sleeping_one_does_not(self):
        self.assertEqual(self.seconds((0.25, True, {}), (0.5, True, {})), 0.5)
        self.assertEqual(self.seconds((0, False, {}), (0, False, {})), 2)


class Runaways(ScriptTest):
    # A peak shows only if it is above the judge's own, which here starts from that of the tests.
    HOG = "import time\nheld = b'x' * (300 << 20)\n"

    def stopped(self, name, text, *more):
        result = self.check(
            self.write(name, text), "--json", "--problem", "dialer", "--timeout", 900, *more
        )
        self.assert_no_verdict(result, "dredd has no such limit")
        return json.loads(result.stdout)

    def test_too_much_memory_is_no_verdict_and_ends_the_cases(self):
        for ending in ("", "time.sleep(900)"):
            report = self.stopped("p.py", self.HOG + ending, "--memory", 60)
            self.assertEqual((report["result"], len(report["cases"])), (None, 1))
            self.assertEqual(report["hint_kinds"], ["memory-limit"])
            self.assertIn("60 MiB", report["error"])

    def test_memory_that_grows_with_a_bug_still_gets_its_edit(self):
        text = "n, held = int(input()), []\nwhile n:\n    held.append('x' * (999 + n))\n"
        program = self.write("p.py", text + "    n += 1\nprint(len(held))\n")
        case = self.case("c", "3\n", "3\n")
        done = self.check(program, "--fixtures", case, "--memory", 60, "--json", env=SEARCH)
        report = json.loads(done.stdout)
        self.assertEqual((report["error_kind"], report["source_line"]), ("limit", 4))

    @quick
    def test_a_run_that_is_asked_for_its_line_gets_no_more_memory(self):
        limits = watch.Limits(900, 1 << 20, dump_signal=(0, 900))
        for passed, kills in ((Stop.TIME, 0), (Stop.MEMORY, 1)):
            with mock.patch.object(watch, "signal_group") as signal_group:
                watch.Watch(None, None, self.folder, limits)._enforce(7, passed)
            self.assertEqual(signal_group.call_args_list.count(mock.call(7)), kills)

    @quick
    def test_a_run_is_held_to_its_limit_even_if_no_thread_can_start(self):
        with open(os.devnull, "rb") as empty:
            watched = watch.Watch(empty, empty, self.folder, watch.Limits(0, 1 << 40))
            kill = mock.Mock(side_effect=lambda _: watched._ended.set())
            with (
                mock.patch.object(watch.threading.Thread, "start", side_effect=RuntimeError),
                mock.patch.object(watch, "signal_group", kill),
            ):
                watched.take_over(7)
        self.assertEqual((watched.stop, kill.call_args), (Stop.TIME, mock.call(7)))

    def test_a_peak_between_two_looks_counts_too(self):
        arguments = self.write("p.py", self.HOG), "--memory", 60, "--fixtures", EXAMPLE
        command = patched_check("harness.run.system.watch", "TICKS_PER_SURVEY", 10**6, *arguments)
        self.assert_no_verdict(self.execute(command), "60 MiB")

    def test_children_count_together(self):
        text = f"import os\nos.fork() and os.fork()\n{self.HOG}time.sleep(900)"
        self.assertIn("memory-limit", self.stopped("p.py", text, "--memory", 500)["hint_kinds"])

    @quick
    def test_dying_for_lack_of_memory_is_an_execution_error_that_ends_the_cases(self):
        report = self.report(
            self.write("p.py", "hops = input()\nbytearray(1 << 60)"), "--problem", "dialer"
        )
        self.assertEqual((report["result"], len(report["cases"])), ("Execution Error", 1))
        self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("out-of-memory", 2))

    def test_the_default_limit_and_no_limit_on_address_space(self):
        half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
        self.assertEqual(process.default_memory_limit(), min(4 << 30, half))
        hard = subprocess.check_output(["bash", "-c", "ulimit -H -v"])
        report = self.report(
            self.write("p.sh", "ulimit -v"), "--fixtures", self.case("c", "", hard)
        )
        self.assertEqual(report["result"], "Success")

    @quick
    def test_a_run_that_ends_just_after_its_limit_is_not_passed(self):
        arguments = self.write("p.sh", "sleep 0.2"), "--fixtures", self.case("c", "", "")
        with mock.patch.object(watch, "TICK_SECONDS", 900):  # Nothing looks at it until it ends.
            report = self.report(*arguments, "--timeout", 0.1, "--no-explain")
        self.assertEqual(report["result"], "Time Limit Exceeded")

    @quick
    def test_a_run_is_not_charged_for_its_wait_for_a_processor(self):
        arguments = self.write("p.sh", "sleep 0.5"), "--fixtures", self.case("c", "", "")
        with mock.patch.object(stopwatch, "run_queue_seconds", lambda _: {"1": pause.now()}):
            report = self.report(*arguments, "--timeout", 0.2, "--no-explain")
        self.assertEqual(report["result"], "Success")

    @quick
    def test_a_case_that_is_slow_beside_others_is_run_again_alone(self):
        for name, seconds in zip("abc", ("0", "0.5", "0.5")):
            self.case(f"cases/{name}", seconds, "")
        arguments = self.write("p.sh", "sleep $(cat)"), "--fixtures", "cases", "--timeout", 900
        self.assertEqual(self.report(*arguments, "--no-explain")["result"], "Success")

    def test_a_slow_largest_case_goes_first_only_once(self):
        """After that it is tried in its turn, and then alone."""
        log = self.shared / "log"
        for name, seconds in zip("abcdef", ("0", "0", "0", "0", "0", "2.0")):
            self.case(f"cases/{name}", seconds, "")
        program = self.write("p.sh", f"sleep $(tee -a '{log}')")
        with mock.patch.object(workers, "worker_count", return_value=1):
            report = self.report(program, "--fixtures", "cases", "--timeout", 900, "--no-explain")
        self.assertEqual(report["result"], "Success")
        self.assertIn(log.read_text().count("2.0"), (1, 2, 3))

    @quick
    @ON_LINUX
    def test_ps_tells_what_proc_does(self):
        tables = process_table.from_proc(), process_table.from_ps()
        ours, theirs = (next(each for each in table if each.pid == os.getpid()) for table in tables)
        self.assertEqual(ours[:3], theirs[:3])
        self.assertAlmostEqual(theirs.cpu_seconds, sum(os.times()[:2]), delta=1.5)
        self.assertAlmostEqual(ours.resident_bytes / theirs.resident_bytes, 1, delta=0.2)
