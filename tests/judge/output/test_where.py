"""What a report shows of a failure: its input, its outputs and the compiler's words."""

from support import Challenge, quick

from explain.crashes.diagnostics import diagnostic_of


class ShownFailure(Challenge):
    @quick
    def test_a_crash_shows_the_input_the_output_so_far_and_the_line(self):
        text = "import sys\nprint('reached', input())\nprint('oh', file=sys.stderr)\n[][0]"
        self.assertEqual(self.graded("p.py", text, "1 2\n", "3\n")["source_line"], 4)
        shown = self.text()
        for part in (
            "input  1 2\n",
            "printed:\n  reached 1 2\n",
            "error:\n  oh\n\n",
            "p.py:4:",
            "4 | [][0]\n",
        ):
            self.assertIn(part, shown)

    def test_output_that_a_crash_may_have_lost_is_said_to_be_lost(self):
        text = '#include <stdio.h>\nint main(void) {\n  puts("a");\n  __builtin_trap();\n}'
        self.graded("p.c", text, "1\n", "a\n")
        self.assertIn("not yet flushed was lost", self.text())

    def test_a_wrong_answer_shows_standard_error_and_a_long_line_whole(self):
        line = "Orchard 1: after the long and rainy summer, the harvest is {}.\n"
        body = f"cat >&2; printf '{line.format(0)}'"
        report = self.graded("p.sh", body, "debug me\n", line.format(25))
        self.assertEqual(report["hints"], [])
        for part in (line.format(25), line.format(0), "Standard error:\n  debug me\n"):
            self.assertIn(part, self.text())

    def test_outputs_are_related_to_the_expected_ones(self):
        for printed, kinds, words in (
            ("1,2,3,4,5,6,7,8", "tally", "prints 8 lines, and the answer has 2"),
            ("6", "tally", "prints 1 line, and the answer has 2"),
            ("8,6", "line-order", "reverse"),
            ("6 8", "line-breaks", "1 line instead of 2"),
            ("7,9", "values", "1 too high"),
            ("6.0,8.0", "values", "written another way"),
            ("-6,8", "values", "wrong sign"),
            ("4294967302,8", "values", "wrapped around"),
            ("1,2,3", "tally", "prints 3 lines, and the answer has 2"),
        ):
            saved = self.write("saved", printed.replace(",", "\n") + "\n")
            report = self.report(
                "--output", saved, "--fixtures", self.case("c", "3\n4\n", "6\n8\n")
            )
            self.assertEqual(report["hint_kinds"], kinds.split())
            self.assertIn(words, report["hints"][-1])

    @quick
    def test_white_space_is_named_with_its_column(self):
        long = "x " * 9000
        for printed, expected, words in (
            ("a\tb", "a b", "has a tab for a space at column 2"),
            ("ab", "a b", "lacks a space at column 2"),
            (f"{long}y ", f"{long}y", "is long, and differs in white space or case"),
        ):
            report = self.graded("p.sh", f"read -r; echo '{printed}'", "1\n", f"{expected}\n")
            self.assertEqual(report["hints"], [f"Line 1 of the output {words}."])

    def test_a_layout_that_is_right_by_chance_on_some_cases_is_not_blamed(self):
        for name, question, answer in (
            ("a", "1 20\n", "19\n"),
            ("b", "2 40\n", "38\n"),
            ("c", "50 3\n", "47\n"),
        ):
            self.case(f"cases/{name}", question, answer)
        program = self.write("p.py", "a, b = map(int, input().split())\nprint(a - b)")
        self.assertNotIn(
            "fields-swapped", self.report(program, "--fixtures", "cases")["hint_kinds"]
        )

    def test_the_first_error_is_shown_after_any_number_of_warnings(self):
        text = '#warning "an error: not this"\n' * 900 + "int main(void) { return 0 }"
        report = self.graded("p.c", text, "", "")
        self.assertEqual((report["source_line"], report["hint_kinds"]), (901, ["compile-error"]))
        self.assertRegex(self.text(), r"The compiler says:\n  p.c:901:\d+: error")
        self.assertEqual(self.text().count("int main(void)"), 1)

    @quick
    def test_a_second_scanner_is_not_said_to_have_reached_the_end_of_the_input(self):
        diagnostic = diagnostic_of("NoSuchElementException: No line found", [4], context="Scanner")
        self.assertRegex(diagnostic.words, "finds nothing to read.*only one Scanner")

    def test_a_deep_java_traceback_still_names_its_exception(self):
        self.needs("javac")
        text = "class p {\n static int f() {\n  return f(); }\n"
        text += " public static void main(String[] a) { f(); } }"
        report = self.graded("p.java", text, "", "a\n")
        self.assertEqual((report["source_line"], report["hint_kinds"]), (3, ["recursion"]))
        self.assertIn("StackOverflowError", self.text())
