"""No program takes all of the machine's memory or time."""

import json
import os
import subprocess
import sys
import unittest
from unittest import mock

from support import EXAMPLE, SEARCH, ScriptTest, patched_check, quick

from harness.model.outcome import Stop
from harness.run.system import process, process_table, watch

ON_LINUX = unittest.skipUnless(sys.platform == "linux", "it needs Linux")


class Runaways(ScriptTest):
    HOG = "import time\nheld = b'x' * (90 << 20)\n"

    def stopped(self, name, text, *more):
        result = self.check(
            self.write(name, text), "--json", "--problem", "dialer", "--timeout", 900, *more
        )
        self.assertEqual(
            (result.returncode, len(result.stderr.splitlines())), (2, 1), result.stderr
        )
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

    def test_a_peak_between_two_looks_counts_too(self):
        arguments = self.write("p.py", self.HOG), "--memory", 60, "--fixtures", EXAMPLE
        command = patched_check("harness.run.system.watch", "TICKS_PER_SURVEY", 10**6, *arguments)
        self.assert_no_verdict(self.execute(command), "60 MiB")

    def test_children_count_together(self):
        text = f"import os\nos.fork() and os.fork()\n{self.HOG}time.sleep(900)"
        self.assertIn("memory-limit", self.stopped("p.py", text, "--memory", 200)["hint_kinds"])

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
    def test_a_trial_is_not_charged_for_its_wait_for_a_processor(self):
        limits = watch.Limits(900, 1 << 40, own_seconds=1)
        for queued, stop in ((1e6, None), (0, Stop.TIME)):
            watcher = watch.Watch(None, None, self.folder, limits)
            watcher.started -= 5
            with mock.patch.object(watch, "seconds_queued", return_value=queued):
                self.assertEqual(watcher._survey(0), stop)

    @quick
    @ON_LINUX
    def test_ps_tells_what_proc_does(self):
        tables = process_table.from_proc(), process_table.from_ps()
        ours, theirs = (next(each for each in table if each.pid == os.getpid()) for table in tables)
        self.assertEqual(ours[:3], theirs[:3])
        self.assertAlmostEqual(theirs.cpu_seconds, sum(os.times()[:2]), delta=1.5)
        self.assertAlmostEqual(ours.resident_bytes / theirs.resident_bytes, 1, delta=0.2)
