"""A gradebook for several sources."""

import csv

from support import ANSWER, EXAMPLE, RIGHT, SEARCH, ScriptTest, quick


class Gradebook(ScriptTest):
    def rows(self, *arguments):
        return list(csv.DictReader(self.check(*arguments, "--csv").stdout.splitlines()))

    def test_with_a_problem_everyone_gets_the_same_cases_and_otherwise_a_row_says_so(self):
        for name in "ab":
            self.write(f"{name}/program.py", RIGHT.read_text())
        self.write("a/input.txt", "6 3\n\n")
        rows = self.rows("a", "b", "--problem", "dialer", "--no-explain")
        self.assertEqual([(row["score"], row["cases run"]) for row in rows], [("6.00", "15")] * 2)
        first, second = self.rows("a", "b", "--no-explain")
        self.assertEqual((first["score"], second["first hint"]), ("2.00", ""))
        self.assertIn("and 1 case beside the program", first["first hint"])

    @quick
    def test_each_folder_gets_one_row_whatever_it_holds(self):
        for name in ("a/dialer.py", "a/notes.txt", "b/program.c", "b/program.sh"):
            self.write(name, "")
        first, second = (row["first hint"] for row in self.rows("a/", "b/"))
        self.assertEqual(first, "a holds no program.* file, only dialer.py")
        self.assertIn("b/program.sh did best of the 2 programs", second)

    @quick
    def test_of_several_programs_a_pass_counts_first_and_then_one_that_may_pass(self):
        for folder, text in (
            ("a", RIGHT.read_text()),
            ("b", "import sys; sys.path = []; import yaml"),
        ):
            self.write(f"{folder}/program.py", text)
            self.write(f"{folder}/program.sh", "")
        rows = self.rows("a", "b", "--fixtures", EXAMPLE, "--no-explain")
        told = [(row["source"], row["verdict"], "program.py" in row["first hint"]) for row in rows]
        self.assertEqual(told, [("a", "Success", True), ("b", "No verdict", True)])

    @quick
    def test_quick_marks_a_flaky_pass_and_a_memory_error_and_runs_no_mutant(self):
        count = self.shared / "count"
        lucky = f"read -r; echo >> '{count}'; [ $(wc -l < '{count}') -eq 3 ] || printf '{ANSWER}'"
        overrun = "#include <stdio.h>\nint a[2], b[9];\nint main(int n, char **words) {\n"
        overrun += (
            f'  a[n + 1] = getchar();\n  printf("{ANSWER.encode("unicode_escape").decode()}");\n}}'
        )
        wrong = RIGHT.read_text().replace("if index:", "if index > 1:")
        names = [self.write(*each) for each in (("a.sh", lucky), ("b.c", overrun), ("c.py", wrong))]
        result = self.check(*names, "--fixtures", EXAMPLE, "--quick", "--csv", env=SEARCH)
        first, second, third = csv.DictReader(result.stdout.splitlines())
        self.assertEqual((first["score"], second["score"], second["line"]), ("3.00", "6.00", "4"))
        self.assertRegex(first["first hint"], "varies.*passed, and then gave Wrong Answer")
        self.assertEqual((third["score"], third["line"]), ("3.00", ""))

    @quick
    def test_folders_whose_names_look_like_a_source_and_its_leftovers_each_get_a_row(self):
        names = ["a.c/", "a.g/", "a.l/", "b.b/"]
        for name in names:
            self.write(f"{name}program.sh", "echo 1")
        rows = self.rows(*names, "--fixtures", self.case("c", "", "1\n"), "--no-explain")
        self.assertEqual([row["source"] for row in rows], names)
