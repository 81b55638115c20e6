"""The search for a small edit that makes the cases pass."""

import os
import random
import re
import signal
import unittest
from unittest import mock

from support import ANSWER, EXAMPLE, RIGHT, SAMPLES, SEARCH, ScriptTest, edited, quick, script

from explain.edits import search
from explain.edits.catalogue import all_edits
from explain.edits.running.confirmation import Confirmation, MutantResult
from explain.edits.site import TextDiff
from explain.languages import SUPPORT
from explain.source.statements import Code

LANGUAGES = {".py": "Python", ".c": "C", ".cpp": "C++", ".java": "Java"}
SUMS = (("3\n", "6\n"), ("4\n", "10\n"), ("10\n", "55\n"))
SUM = "n = int(input())\ntotal = 0\nfor i in range(1, n + 1):\n    total += i\nprint(total)\n"


def edits_of(text, language, printed="", expected=""):
    code = Code(text, is_python=SUPPORT[language].is_indented)
    return all_edits(code, SUPPORT[language].mutation, [TextDiff(printed, expected)])


def squeezed(text):
    return re.sub(r"\bpass\b|[\s;]", "", text)


class Search(ScriptTest):
    def searched(self, name, text, cases=SUMS, *more):
        for number, (question, answer) in enumerate(cases):
            self.case(f"cases/{number}", question, answer)
        self.arguments = [self.write(name, text), "--fixtures", "cases", "--timeout", 60, *more]
        report = self.report(*self.arguments, env=SEARCH)
        self.assertEqual((self.folder / name).read_text(), text)
        return report

    def assert_fixed(self, name, report, line):
        self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("edit-passes", line))
        self.write(name, report["edited_source"])
        self.assertEqual(self.report(*self.arguments)["result"], "Success")

    @quick
    def test_one_edit_drops_both_a_plus_one_and_a_minus_one(self):
        text = "f(a + 1, b-1)\n"
        self.assertIn("f(a, b)\n", [edit.applied(text) for edit in edits_of(text, "Python")])

    def test_an_edit_is_shown_beside_the_known_mistake_and_its_mutant_really_passes(self):
        text = edited(SAMPLES / "success" / "right.c", "if (index)", "if (index > 1)")
        cases = [("6 3\n0 4\n", ANSWER), ("5 1\n1 1\n", "5\n\n1\n")]
        report = self.searched("right.c", text, cases)
        self.assertEqual(report["hint_kinds"][-1], "blank-count")
        self.assert_fixed("right.c", report, 14)

    @quick
    def test_the_line_is_shown_before_and_after(self):
        self.write("p.py", SUM.replace("total = 0", "total = 41 % 40"))
        for number, (question, answer) in enumerate(SUMS):
            self.case(f"cases/{number}", question, answer)
        shown = self.check("p.py", "--fixtures", "cases", env=SEARCH).stdout
        lines = "All 3 cases pass with this change.", "2 - total = 41 % 40", "  + total = 40 % 40"
        self.assertIn("\n      ".join(lines), shown)

    @quick
    def test_an_edit_reaches_into_an_f_string_and_negates_a_condition(self):
        text = "if done(a):\n    print(f'{{a - b}} {a - b:>3} {a!r}')\n"
        texts = [edit.applied(text) for edit in edits_of(text, "Python")]
        self.assertIn(text.replace("{a - b:", "{a + b:"), texts)
        self.assertIn(text.replace("done(a)", "not (done(a))"), texts)
        self.assertNotIn(text.replace("{a - b}", "{a + b}"), texts)

    def test_a_wrong_name_in_a_loop_is_blamed_and_not_the_loops_own_variable(self):
        text = "last = input()\nfor word in last.split():\n    print(last)\n"
        report = self.searched("p.py", text, [("a b\n", "a\nb\n"), ("c d\n", "c\nd\n")])
        self.assertNotIn("p.py:2", str(report["hints"]))
        self.assert_fixed("p.py", report, 3)

    def test_a_result_that_varies_gets_an_edit_where_a_sanitizer_finds_an_error(self):
        text = '#include <stdio.h>\nint large;\nint main(void) {\n  int n;\n  scanf("%d", &n);\n'
        text += "  long row[2] = {n * (n + 1) / 2, (long)&n};\n  long *last = row + 1;\n"
        text += '  large = n + 2147483647;\n  printf("%ld\\n", *last);\n}\n'
        cases = SUMS[:2]
        self.assertIn("varies", self.searched("p.c", text, cases, "--quick")["hint_kinds"])
        self.assert_fixed("p.c", self.searched("p.c", text, cases), 7)

    def test_an_address_in_the_output_keeps_its_line_and_needs_no_single_builds(self):
        text = "word = input()\nprint('got')\nprint(map(str, word))\n"
        cases = [("12\n", "got\n12\n"), ("3\n", "got\n3\n")]
        with mock.patch.object(search, "filter_one_by_one", side_effect=AssertionError):
            report = self.searched("p.py", text, cases)
        self.assertEqual(report["printed_at"], 3)
        self.assert_fixed("p.py", report, 3)

    def test_a_function_named_print_is_not_changed_to_one_that_c_lacks(self):
        text = "f(){ print(a); }"
        self.assertNotIn("println", "".join(edit.applied(text) for edit in edits_of(text, "C")))

    def test_edits_near_an_error_cost_less_than_the_same_ones_far_from_it(self):
        text = "a = b < c\n" + "\n" * 20 + "a = b < c\n"
        swaps = [edit for edit in edits_of(text, "Python") if edit.splices[0].text == "<="]
        best = min(swaps, key=lambda edit: edit.cost_given_an_error_at(20, text))
        self.assertTrue(best.applied(text).endswith("a = b <= c\n"))

    def test_a_second_edit_goes_on_top_of_one_that_helps(self):
        text = "n = int(input())\nif n > 5:\n    print(n * 3)\nelse:\n    print(n - 7)\n"
        cases = [(f"{n}\n", f"{n * 4 if n > 5 else n + 7}\n") for n in (1, 2, 60, 71)]
        report = self.searched("p.py", text, cases)
        shown = self.check(*self.arguments, env=SEARCH).stdout
        self.assertRegex(shown, r"All 4 cases pass.*\n +3 - .*\n.*n \* 4\)\n +5 - .*\n.*n \+ 7\)")
        self.assert_fixed("p.py", report, 5)

    def test_an_edit_that_only_helps_says_how_much(self):
        text = "n = int(input())\nprint(n - 7)\n"
        report = self.searched("p.py", text, [("1\n", "8\n"), ("2\n", "9\n"), ("90\n", "a b c\n")])
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["edit-helps"], 2))
        self.assertRegex(report["hints"][0], "2 more cases pass with .* still leaves 1 failing")

    @quick
    def test_a_helping_edit_that_is_refuted_gives_way_to_the_next_on_its_line(self):
        check, checked = Confirmation.check, []

        def refute_the_first(confirmation, text):
            checked.append(text)
            return check(confirmation, text) if len(checked) > 1 else MutantResult([], [])

        cases = [("1\n", "8\n"), ("2\n", "9\n"), ("90\n", "a b c\n")]
        with mock.patch.object(Confirmation, "check", refute_the_first):
            report = self.searched("p.py", "print(int(input()) + 3 + 3)\n", cases)
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["edit-helps"], 1))

    def test_a_source_as_windows_saves_it_gets_the_same_line(self):
        text = '#include <stdio.h>\nint main(void) {\n  int n;\n  scanf("%d", &n);\n'
        text += '  printf("%d\\n", n * (n - 1) / 2);\n}\n'
        self.write("p.c", "\ufeff" + text.replace("\n", "\r\n"))
        self.case("cases/a", *SUMS[0])
        self.case("cases/b", *SUMS[2])
        report = self.report("p.c", "--fixtures", "cases", env=SEARCH)
        self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("edit-passes", 5))

    def test_edits_that_break_a_macro_do_not_end_the_search(self):
        text = "#include <stdio.h>\n#define REP(i, n) for (int i = 0; i < (n); i++)\n"
        text += 'int main(void) {\n  int n, total = 1;\n  scanf("%d", &n);\n'
        text += '  REP(i, n) total += i + 1;\n  printf("%d\\n", total);\n}\n'
        report = self.searched("p.c", text)
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["edit-passes"], 4))

    def test_a_less_likely_edit_that_passes_too_is_left_out(self):
        cases = [("1\n", "6\n"), ("2\n", "7\n")]
        report = self.searched("p.py", "n = int(input())\nm = n + 4\nprint(m)\n", cases)
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["edit-passes"], 2))

    def test_a_mutant_that_passes_only_its_first_real_run_is_not_said_to_pass(self):
        """It counts its runs in a file of the test's own, so it must run unconfined."""
        mark = str(self.folder / "mark")
        later = f"m > 0 and __file__.count('/run/') and open({mark!r}, 'a').write('x')"
        later += f" and len(open({mark!r}).read()) > 1"
        text = f'm = int(input()) - 7\nprint(m, eval("{later}") or "")\n'
        report = self.searched("p.py", text, [("1\n", "8 \n")], "--unconfined")
        self.assertEqual((report["edited_source"], os.path.exists(mark)), (None, True))

    def test_a_line_is_quoted_once(self):
        report = self.searched("p.py", "n = int(input())\nprint([6, 10][n + 3])\n", SUMS[:2])
        shown = self.check(*self.arguments, env=SEARCH).stdout
        self.assertEqual(report["hint_kinds"], ["index", "edit-passes"])
        self.assertRegex(shown, r" 2 - print.*\n +\+ print")
        self.assertNotIn("2 | print", shown)

    def test_a_crash_keeps_its_own_line(self):
        report = self.searched("p.py", SUM.replace("int(input())", "input()"))
        self.assertEqual((report["hint_kinds"][1], report["source_line"]), ("edit-passes", 3))

    def test_the_answer_is_never_pasted_in(self):
        report = self.searched("p.py", "input()\nprint('No')\n", [("1\n", "Yes\n")])
        self.assertEqual((report["hint_kinds"], report["edited_source"]), ([], None))

    def test_silencing_a_program_is_no_repair(self):
        report = self.searched("p.py", "if input():\n    print(1)\n", [("a\n", "")])
        self.assertIn("edits-not-tried", report["hint_kinds"])
        self.assertIsNone(report["source_line"])

    def test_a_mutant_must_pass_with_dredds_own_build(self):
        text = "#include <stdio.h>\nint main(void) {\n  getchar();\n#ifdef __OPTIMIZE__\n"
        text += '  fputs("x", stdout);\n#endif\n  printf("%d\\n", 4);\n}\n'
        report = self.searched("p.c", text, [("1\n", "5\n"), ("2\n", "5\n")])
        self.assertNotIn("edit-helps", report["hint_kinds"])
        self.assertNotEqual(report["source_line"], 7)

    def test_an_edit_is_a_guess_unless_it_fixes_several_different_inputs(self):
        wrong = SUM.replace("n + 1", "n")
        for cases, is_guess in ((SUMS[:1], True), (SUMS[:1] * 2, True), (SUMS, False)):
            report = self.searched("p.py", wrong, cases)
            self.assertEqual(set(report["hint_kinds"]), {"edit-passes"})
            self.assertEqual(
                (report["source_line_is_guess"], bool(report["steps"])), (is_guess,) * 2
            )

    def test_a_mutant_whose_result_varies_is_never_said_to_pass(self):
        text = "names = list(set(input().split()))\nnames.sort()\nprint(*names)\n"
        report = self.searched("p.py", text, [("oak elm oak\n", "oak elm\n")])
        self.assertEqual(report["hint_kinds"], [])

    def test_a_mutant_that_passes_only_by_misusing_memory_is_not_shown(self):
        text = "#include <stdio.h>\nvolatile int a[SIZE];\nint main(void) {\n  int n;\n"
        text += '  scanf("%d", &n);\n  for (int at = 0; at < n; at++) a[at], putchar(120);\n'
        text += '  puts("");\n  a[n + 87];\n}'
        # With 90 items, only the last line is at fault, and no edit is to blame for that.
        for size, is_shown in (("99", True), ("90", True), ("3", False)):
            report = self.searched(
                "p.c", text.replace("SIZE", size), [("3\n", "xxxx\n"), ("2\n", "xxx\n")]
            )
            self.assertEqual("edit-passes" in report["hint_kinds"], is_shown)

    def test_an_edit_may_not_break_a_case_that_passed(self):
        """The batch cannot see it, since that case is too large for a batch."""
        large = "2\n" + " " * (1 << 20), "-5\n"
        cases = [("1\n", "8\n"), ("3\n", "10\n"), large]
        report = self.searched("p.py", "n = int(input())\nprint(n - 7)\n", cases)
        self.assertEqual(report["hint_kinds"], [])

    @quick
    def test_a_large_case_decides_between_edits_that_pass_the_small_ones(self):
        text = "a, b = map(int, input().split())\nprint(a - b)\n"
        for answer, fix in (("13\n", "a + b"), ("36\n", "a * b")):
            large = "9 4\n" + " " * search.MAX_TEST_BYTES, answer
            report = self.searched("p.py", text, [("2 2\n", "4\n"), (" 2 2\n", "4\n"), large])
            self.assertEqual(report["edited_source"], text.replace("a - b", fix))

    def test_a_case_that_a_time_out_left_unrun_counts_against_an_edit(self):
        text = "print(any(n == 0 for n in __import__('itertools').count(int(input()), -2)))"
        for last, is_shown in (("True\n", True), ("a b c\n", False)):
            for name, question, answer in (("a", "2\n", "True\n"), ("b", "3\n", "True\n")):
                self.case(f"cases/{name}", question, answer)
            self.case("cases/c", "4\n", last)
            arguments = self.write("p.py", text), "--fixtures", "cases", "--timeout", 3
            report = self.report(*arguments, env=SEARCH)
            self.assertEqual(report["not_run"], ["c"])
            self.assertEqual(bool(report["edited_source"]), is_shown)

    def test_edits_that_only_help_are_not_shown_if_they_are_on_several_lines(self):
        cases = [("1\n", "9\n"), ("2\n", "10\n"), ("90\n", "a b c\n")]
        report = self.searched("p.py", "n = int(input())\nm = 7\nprint(n + m)\n", cases)
        self.assertEqual(report["hint_kinds"], [])

    @quick
    def test_there_is_no_search_when_no_edit_can_help(self):
        report = self.searched("p.py", f"import no_such_module\n{SUM}")
        self.assertEqual(report["hint_kinds"], ["missing-import", "missing-module"])

    @quick
    def test_no_explain_runs_each_failing_case_once_and_nothing_else(self):
        log = self.shared / "log"
        text = f"print(input(), file=open('{log}', 'a'))\n"
        report = self.searched("p.py", text, SUMS, "--no-explain")
        told = report["result"], report["hints"], report["edited_source"]
        self.assertEqual(told, ("Wrong Answer", [], None))
        self.assertCountEqual(log.read_text().split(), ["3", "4", "10"])  # They run in parallel.

    @quick
    def test_ctrl_c_ends_the_search_and_the_report_has_what_is_known(self):
        # Only a mutant in the search has another path, so the search lasts until the signal.
        text = "import sys, time\ntime.sleep(900 * ('mutant' in sys.argv[0]))\n"
        self.write("p.py", text + SUM.replace("n + 1", "n"))
        self.case("cases/1", *SUMS[0])
        judge = self.start(script("check.py", "p.py", "--fixtures", "cases"), SEARCH)
        self.wait_until(lambda: any("printed" in x for _, _, x in os.walk(self.temporary)))
        judge.send_signal(signal.SIGINT)
        result = self.finish(judge)
        self.assertRegex(result.stdout, r"(?s)Where: .*\n  >    1   6 .*Result Wrong Answer")
        self.assertEqual(result.returncode, 130)

    @quick
    def test_a_pass_does_not_load_the_explaining_code(self):
        command = script("check.py", RIGHT, "--fixtures", EXAMPLE)
        loaded = self.execute([command[0], "-X", "importtime", *command[1:]]).stderr
        self.assertIn("harness.run.grader", loaded)
        self.assertNotRegex(loaded, r"explain\.builds\.copier|explain\.features")


class Tables(unittest.TestCase):
    def test_each_stock_slip_has_an_edit_that_fixes_it(self):
        for language, wrong, right in (
            ("Python", "if a < b: f()", "if a <= b: f()"),
            ("Python", "f(a, b)\ng(a)", "f(a, b)\ng(b)"),
            ("Python", "x = f(n)", "x = f(n - 1)"),
            ("Python", "def f():\n  g(1)", "def f():\n  return g(1)"),
            ("Python", "def f():\n  g(1)", "def f():\n  yield from g(1)"),
            ("Python", "r.append(p)", "r.append(p.copy())"),
            ("Python", "x = s.split", "x = s.split()"),
            ("Python", "if t:\n  f()", "if t is not None:\n  f()"),
            (
                "Python",
                "for k in m:\n  p.append(k)\n  f()",
                "for k in m:\n  p.append(k)\n  f()\n  p.pop()",
            ),
            ("Python", "c = 0\nfor k in m:\n  c += k", "c = 0\nfor k in m:\n  c = 0\n  c += k"),
            ("Python", "for k in m:\n  f()\n  g()", "for k in m:\n  f()\ng()"),
            ("Python", "M = {4: [3, 9]}", "M = {4: [0, 3, 9]}"),
            ("C", "f(){ if (a = 0) g(); }", "f(){ if (a == 0) g(); }"),
            ("C", 'f(){ scanf("%d", a); }', 'f(){ scanf("%d", &a); }'),
            ("C", "f(){ g(a, b); }", "f(){ g(b, a); }"),
            ("C", "f(){ int s; }", "f(){ int s = 0; }"),
            ("C", "f(){ while (a) if (b) g(); }", "f(){ while (a) if (b) {g(); break;} }"),
            ("C", "f(){ g(t->left, t->left, u.right); }", "f(){ g(t->left, t->right, u.right); }"),
            ("Python", "f(t.left)\nf(t.left)\nt.right", "f(t.left)\nf(t.right)\nt.right"),
            ("Java", "void f(){ out.print(a); }", "void f(){ out.println(a); }"),
            ("C++", "void f(set<int> s) {}", "void f(set<int> &s) {}"),
            (
                "C++",
                "void f() { if (a) { g(); } h(); }",
                "void f() { if (a) { g(); return; } h(); }",
            ),
            ("Java", "void f() { if (a) g(); }", "void f() { while (a) g(); }"),
        ):
            texts = (edit.applied(wrong) for edit in edits_of(wrong, language, "43\n", "40\n43\n"))
            self.assertIn(squeezed(right), map(squeezed, texts), wrong)

    def test_a_string_is_fixed_by_how_the_output_differs(self):
        wrong = 'f(){ printf("The aera is %.2f", a); }'
        edits = edits_of(wrong, "C", "The aera is 2.50", "The area is 2.50.\n")
        self.assertEqual(edits[0].applied(wrong), 'f(){ printf("The area is %.2f.\\n", a); }')

    def test_a_damaged_source_never_breaks_the_reading(self):
        rng = random.Random(1)
        paths = sorted(path for path in SAMPLES.glob("*/*") if path.suffix in LANGUAGES)
        for path in rng.choices(paths, k=100):
            text = path.read_text(encoding="utf-8")
            at = rng.randrange(len(text))
            text = (
                text[:at]
                + rng.choice(["", "(", "}", "\n", '"', ":"])
                + text[at + rng.randrange(9) :]
            )
            for edit in edits_of(text, LANGUAGES[path.suffix]):
                self.assertLessEqual(edit.place, len(text))
