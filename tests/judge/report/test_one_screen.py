"""Everyday failures get a short report, within one deadline."""

import statistics
from unittest import mock

from support import SAMPLES, SEARCH, Challenge, quick

from explain import budget
from explain.edits.best_edit import diff_lines

# For each sample in failing/, the line that its report points to first.
LINES = {
    **{"anagrams": 19, "courses": 33, "distance": 12, "postfix": 26},
    **{"brackets": 16, "islands": 14, "roman": 13, "routes": None},
    **{"median": 8, "queue": 19, "runs": None, "weekdays": None},
}


class OneScreen(Challenge):
    def test_each_report_fits_and_the_median_has_30_lines_at_most(self):
        heights = []
        for name, line in LINES.items():
            (program,) = (SAMPLES / "failing" / name).glob("program.*")
            with self.subTest(name):
                self.assertEqual(self.report(program, env=SEARCH)["source_line"], line)
                shown = self.check(program, env=SEARCH).stdout
                heights.append(len(shown.splitlines()))
                self.assertLessEqual(heights[-1], 24 if "\nWhy:" in shown else 38)
                self.assertLessEqual(max(map(len, shown.splitlines()[1:])), 80)
                self.assertLessEqual(shown.count("Notes:"), 1)
        self.assertLessEqual(statistics.median(heights), 30)

    @quick
    def test_one_line_says_that_nothing_was_found(self):
        self.graded("p.sh", "read -r n; echo a", "1\n", "b\n")
        self.assertIn("\nNo cause was found. Bash gets no trace or edits.\n", self.text())

    @quick
    def test_with_no_time_left_nothing_more_runs_and_one_note_says_so(self):
        with mock.patch.object(budget, "DEFAULT_SECONDS", 1e-9):
            report = self.graded("p.py", "n = int(input())\nprint(n)", "1\n", "5\n")
        self.assertEqual(report["result"], "Wrong Answer")
        self.assertEqual((report["printed_at"], report["steps"]), (None, None))
        self.assertEqual(report["hint_kinds"].count("cut-short"), 1)

    def test_the_deadline_ends_a_run_that_is_under_way(self):
        # Only an instrumented build or a mutant is run from another file.
        text = "import sys, time\ntime.sleep(900 * ('mutant' in sys.argv[0]))\nprint(input())"
        self.write("p.py", text)
        arguments = "p.py", "--fixtures", self.case("c", "1\n", "a\n")
        report = self.report(*arguments, env={"KNIGHT_EDIT_SECONDS": "2"})
        self.assertIn("`KNIGHT_EDIT_SECONDS=8` gives it more", str(report["hints"]))

    @quick
    def test_an_edit_is_shown_as_the_line_before_and_after(self):
        before = "if a:\n    b = 1\n    c()\n"
        for after, shown in (
            (before.replace("1", "2"), ["2 - b = 1", "  + b = 2"]),
            (before.replace("c()", "pass"), ["3 - c()"]),
            (before + "    break\n", ["4 + break"]),
            (before.replace("    c", "c"), ["3 -     c()", "  + c()"]),
            (before.replace("1", "'\x1b'"), ["2 - b = 1", "  + b = '\\x1b'"]),
        ):
            self.assertEqual(diff_lines(before, after), shown)
