"""The compiler's warnings that a failure's report shows."""

from support import Challenge, quick

from explain.crashes.warnings import warnings_in
from harness.model.source import Source

START = '#include <stdio.h>\nint main(void) {\n  int n, unused;\n  scanf("%d", &n);\n'
NO_EFFECT = START + '  n == 7;\n  printf("%d\\n", n);\n}'
UNSIGNED = START + '  printf("%d\\n", n < sizeof n);\n}'


class Warnings(Challenge):
    @quick
    def test_a_likely_bug_is_shown_with_its_line_and_only_after_a_failure(self):
        report = self.graded("p.c", NO_EFFECT, "1\n", "7\n")
        self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("compiler-warning", 5))
        self.assertRegex(self.text(), r"p.c:5: the compiler warns: .*\n(.*\n)? +5 \| n == 7;")
        self.assertNotIn("unused variable", self.text())
        self.assertEqual(self.graded("p.c", NO_EFFECT, "7\n", "7\n")["hints"], [])

    def test_two_are_shown_at_most(self):
        text = NO_EFFECT.replace("  n == 7;\n", "  n == 7;\n" * 3)
        report = self.graded("p.c", text, "1\n", "7\n")
        self.assertEqual(report["hint_kinds"].count("compiler-warning"), 2)

    def test_two_of_a_kind_come_in_the_order_of_the_source(self):
        message = "".join(f"p.c:{line}:1: warning: odd [-Wparentheses]\n" for line in (3, 1))
        found = warnings_in(message, Source("p.c", b"a\nb\nc\n"))
        self.assertEqual([warning.line for warning in found], [1, 3])

    def test_a_number_passed_as_a_pointer_comes_before_the_crash_that_it_causes(self):
        text = "int first(char *word) {\n  return word[0];\n}\n" + START
        report = self.graded("p.c", text + '  printf("%d\\n", first(n));\n}', "6000\n", "7\n")
        self.assertEqual(report["hint_kinds"][:2], ["compiler-warning", "bad-address"])
        self.assertEqual(report["source_line"], 8)

    def test_a_weak_one_gives_way_to_a_cause(self):
        self.assertIn("compiler-warning", self.graded("p.c", UNSIGNED, "-1\n", "1\n")["hint_kinds"])
        kinds = self.graded("p.c", UNSIGNED, "1\n", "1 \n")["hint_kinds"]
        self.assertEqual(kinds, ["white-space"])
