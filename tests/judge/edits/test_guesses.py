"""What one sample cannot prove is called a guess, and a report says no more than is so."""

import csv

from support import EXAMPLE, RIGHT, SEARCH, ScriptTest, edited, quick

STARTS_AT_ONE = """#include <stdio.h>
int main(void) {
  int n, total = 1, count = 0;
  while (scanf("%d", &n) == 1) total += n, count++;
  printf("%d in %d\\n", total, count);
}
"""


class OneSample(ScriptTest):
    def graded(self, name, text, question, answer, env=None):
        self.arguments = self.write(name, text), "--fixtures", self.case("c", question, answer)
        return self.report(*self.arguments, env=env)

    def text(self, *more, env=None):
        return self.check(*self.arguments, *more, env=env).stdout


class Guesses(OneSample):
    def test_an_edit_that_fixes_one_long_case_is_a_guess_and_hides_nothing(self):
        numbers = range(2, 60)
        question, answer = ("".join(f"{n + more}\n" for n in numbers) for more in (0, 2))
        text = "for line in open(0):\n    print(int(line) + 1)\n"
        report = self.graded("p.py", text, question, answer, SEARCH)
        told = report["hint_kinds"], report["source_line"], report["source_line_is_guess"]
        self.assertEqual(told, (["edit-passes", "values"], 2, True))
        shown = self.text(env=SEARCH)
        self.assertRegex(shown, "(?s)Where:.*A guess: the case.* 2 - print.*1 too low.*How it got")
        self.assertNotIn("Why", shown)
        (row,) = csv.DictReader(self.text("--csv", env=SEARCH).splitlines())
        self.assertEqual((row["line"], row["first hint"][:8]), ("2", "A guess:"))

    @quick
    def test_a_crash_on_the_only_case_gets_no_guess_whatever_the_budget(self):
        text = "numbers = input().split()\nprint(numbers[3])\n"
        report = self.graded("p.py", text, "4 5 6\n", "6\n", SEARCH)
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["index"], 2))

    @quick
    def test_no_edit_passes_by_avoiding_a_misspelt_name(self):
        for number in (1, 5):
            self.case(f"two/{number}", f"{number}\n", f"{number + 1}\n")
        for body, kinds in (
            ("print(n + 1)\n    retrun\n    print(n)", ["undefined-name"]),
            ("total = n + 1\n    print(totl)", ["undefined-name", "edit-passes"]),
        ):
            program = self.write("p.py", f"def f(n):\n    {body}\nf(int(input()))\n")
            report = self.report(program, "--fixtures", "two", env=SEARCH)
            self.assertEqual((report["hint_kinds"], report["source_line"]), (kinds, 3))

    @quick
    def test_a_starting_value_comes_before_making_up_for_it(self):
        report = self.graded("p.c", STARTS_AT_ONE, "4 5\n", "9 in 2\n", SEARCH)
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["edit-passes"], 3))

    @quick
    def test_output_that_can_be_left_out_is_not_called_debug_output(self):
        text = "n = int(input())\nif n < 0: print('cold')\nprint('warm')\n"
        report = self.graded("p.py", text, "-4\n", "cold\n")
        self.assertRegex(
            report["hints"][0], "line 3 prints, the case passes.*may be debug.*an answer"
        )

    def test_an_experiment_that_fixes_one_short_answer_is_a_guess_and_gives_way_to_an_edit(self):
        text = "first = int(input())\nprint(first + int(input()) * 2)"
        report = self.graded("p.py", text, "30\n32\n", "62\n", SEARCH)
        self.assertEqual(report["hint_kinds"], ["edit-passes"])
        self.assertIn("\nA guess: it is right when a count", self.text())

    @quick
    def test_every_experiment_needs_two_fixed_inputs_to_be_a_cause(self):
        programs = {
            "extra-output": "print('?')\nprint(int(input()) + 1)",
            "reads-a-file": "print(int(open('in.txt').read()) + 1)",
            "reads-arguments": "import sys\nprint(int(sys.argv[1]) + 1)",
        }
        for name, number in (("same/a", 1), ("same/b", 1), ("two/a", 1), ("two/b", 5)):
            self.case(name, f"{number}\n", f"{number + 1}\n")
        for kind, text in programs.items():
            for folder, is_a_guess in (("same", True), ("two", False)):
                with self.subTest(kind=kind, folder=folder):
                    self.arguments = self.write("p.py", text), "--fixtures", folder
                    kinds = self.report(*self.arguments)["hint_kinds"]
                    self.assertIn(kind, kinds if is_a_guess else kinds[:1])
                    self.assertEqual("A guess:" in self.text(), is_a_guess)

    def test_an_answer_in_the_wrong_place_is_seen_and_is_no_guess(self):
        text = "import sys\nprint(int(input()) + 1, file=sys.stderr)"
        self.graded("p.py", text, "1\n", "2\n")
        self.assertIn("Why:\n  - It prints the answer on standard error", self.text())

    def test_a_line_gets_only_one_guess(self):
        report = self.graded("p.py", "print('?')\nprint(input())", "1\n", "1\n", SEARCH)
        self.assertEqual(report["hint_kinds"], ["extra-output", "unexpected-lines"])


class TrueSentences(OneSample):
    def test_a_difference_that_the_table_shows_is_not_repeated(self):
        report = self.graded("p.py", "print(input())", "1\n", "7\n")
        self.assertEqual(report["hints"], [])
        self.assertIn("Line 1 of the output is `1` instead of `7`.", self.text("--csv"))

    def test_a_syntax_error_gets_no_word_about_input(self):
        report = self.graded("p.py", "if input()\n    pass", "1\n" * 9, "7\n")
        self.assertEqual((report["hint_kinds"], report["input_line"]), (["syntax"], None))
        self.assertNotIn("Where", self.text())

    def test_a_case_that_is_there_is_not_asked_for(self):
        for name in ("input.txt", "output.txt"):
            self.write(name, (EXAMPLE / name).read_text())
        self.assertEqual(self.report(self.write("p.py", "1 / 0"))["hint_kinds"], ["division"])

    def test_lines_are_counted_and_none_is_called_missing_or_extra(self):
        report = self.graded("p.py", "print(*input().split(), sep='\\n')", "b b a\n", "a\nb\n")
        self.assertEqual(report["hints"], ["It prints 3 lines, and the answer has 2."])

    def test_a_statement_whose_lines_the_answer_lacks_is_named_beside_another_bug(self):
        text = "for line in open(0):\n    n = int(line)\n    if n > 5: print(n, n)\n    print(-n)"
        report = self.graded("p.py", text, "1\n6\n", "1\n6\n")
        self.assertEqual(report["hints"][0], "Line 3 prints 1 line that the answer lacks: `6 6`.")

    def test_the_only_statement_is_quoted_if_the_form_is_wrong(self):
        for printed, is_quoted in (("[a, b]", True), ("a + b", False)):
            self.graded(
                "p.py", f"a, b = map(int, input().split())\nprint({printed})", "1 2\n", "1 2\n"
            )
            self.assertEqual("wrong character comes from line 2" in self.text(), is_quoted)

    def test_the_end_of_a_line_is_not_blamed_for_what_is_missing_before_it(self):
        text = "for word in input().split()[:1]: print(word, end='')\nprint()"
        self.assertIsNone(self.graded("p.py", text, "a b\n", "ab\n")["printed_at"])

    def test_the_first_hint_is_about_the_input_that_is_shown(self):
        blank_unless_repeated = "first = first if index else line\n    if line != first:"
        text = edited(RIGHT, "if index:", blank_unless_repeated, "int(hops)", "int(hops[0])")
        report = self.report(self.write("p.py", text))
        self.assertEqual(report["hint_kinds"][:2], ["blank-count", "hops-one-character"])
        self.assertNotIn("10", report["smallest_input"])

    @quick
    def test_a_row_explains_its_own_verdict(self):
        self.case("cases/small", "1\n", "7\n")
        self.case("cases/large", "0000\n", "7\n")
        self.arguments = (
            self.write("p.py", "n = int(input())\nprint(6 // n)"),
            "--fixtures",
            "cases",
        )
        (row,) = csv.DictReader(self.text("--quick", "--csv").splitlines())
        self.assertEqual((row["verdict"], row["line"]), ("Execution Error", "2"))
        self.assertRegex(row["first hint"], "^p.py:2: it divides by zero")
