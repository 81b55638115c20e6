"""The compiler's warnings that a failure's report shows."""

from support import Challenge, quick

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

    def test_a_weak_one_gives_way_to_a_cause(self):
        self.assertIn("compiler-warning", self.graded("p.c", UNSIGNED, "-1\n", "1\n")["hint_kinds"])
        kinds = self.graded("p.c", UNSIGNED, "1\n", "1 \n")["hint_kinds"]
        self.assertEqual(kinds, ["white-space"])
