"""With no flag, a verdict is right or there is none."""

import csv
import json
import shutil
import sys

from support import ANSWER, PROJECT, RIGHT, SAMPLES, ScriptTest, edited, quick, script

DOUBLES = "for line in open(0):\n    print(2 * int(line))\n"
STRANGER = "for line in open(0):\n    print(sum(map(int, line.split())))\n"


class WithoutASample(ScriptTest):
    @quick
    def test_a_stranger_gets_no_verdict_no_score_and_nothing_of_a_dialers(self):
        for name, text in (("a/program.py", STRANGER), ("b/program.py", DOUBLES)):
            self.write(name, text)
            for mode in ([], ["--quick"], ["--no-explain"]):
                result = self.check(name, *mode)
                self.assert_no_verdict(result, "no sample", "--problem dialer", "PROBLEM=dialer")
                self.assertEqual(result.stdout, "Checking program.py ...\n")
        rows = csv.DictReader(self.check("a", "b", "--csv").stdout.splitlines())
        self.assertEqual([(x["verdict"], x["score"]) for x in rows], [("No verdict", "")] * 2)
        self.assertEqual(self.report("a", "--problem", "dialer")["result"], "Wrong Answer")

    @quick
    def test_a_solution_of_the_counting_problem_is_not_failed_as_a_dialer(self):
        pasted = self.write("a.py", "def knightDialer(n):\n    return 10\n")
        whole = edited(SAMPLES / "success" / "counts.py", "count_numbers", "knight_hops")
        for program in (pasted, self.write("b.py", whole)):
            self.assert_no_verdict(self.check(program), "--problem count")
        self.write("large.in", "5000\n")
        self.assert_no_verdict(self.check("b.py"), "there is no sample")

    @quick
    def test_a_challenge_on_a_chessboard_or_a_phone_is_not_failed_as_a_dialer(self):
        for table in (
            "KNIGHT_HOPS = [(-2, -1), (2, 1)]",
            "DIAL = ['123', '456', '789', '*0#']; hops = 0",
            "# moves = ['46', '68', '79', '48', '039', '', '017']",
            "import sys; print(604, 606, file=sys.stderr)",
        ):
            program = self.write("program.py", f"{table}\nprint(input().upper())\n")
            self.assert_no_verdict(self.check(program), "there is no sample")

    def test_a_keypad_counts_only_if_the_compiler_keeps_it(self):
        text = '#if %d\nchar *moves[] = {"039", "", "017"};\n#endif\nint main(void) {}'
        self.assert_no_verdict(self.check(self.write("p.c", text % 0)), "there is no sample")
        self.assertEqual(self.report(self.write("p.c", text % 1))["result"], "Wrong Answer")

    @quick
    def test_empty_files_are_no_sample(self):
        self.write("program.py", "print(int(input()) + 1)")
        for name in ("input.txt", "output.txt"):
            self.write(name, "")
            self.assert_no_verdict(self.check(), "there is no sample")

    @quick
    def test_a_source_that_does_not_parse_keeps_its_verdict(self):
        self.assertEqual(self.report(self.write("p.c", "no"))["result"], "Compilation Error")
        self.assertEqual(self.report(self.write("p.py", "("))["result"], "Execution Error")

    @quick
    def test_a_saved_output_of_another_challenge_gets_none(self):
        self.assert_no_verdict(self.check("--output", self.write("saved", "9\n")), "no sample")


class WhichSource(ScriptTest):
    @quick
    def test_a_folders_only_source_is_taken_and_our_solver_never_is(self):
        self.case(".", "4\n", "8\n")
        self.assert_no_verdict(self.check(), "there is no program")
        self.write("solution.py", STRANGER)
        report = self.report()
        self.assertEqual((report["source"], report["result"]), ("solution.py", "Wrong Answer"))
        submitted = self.execute(script("submit.py", "http://127.0.0.1:1/code/a/b"))
        self.assert_no_verdict(submitted, "no program.*", "only solution.py")
        self.write("slow.py", DOUBLES)
        self.assert_no_verdict(self.check(), "several programs (slow.py, solution.py)")
        self.assertEqual(self.report("--reference", "slow.py")["source"], "solution.py")

    def test_inside_the_checkout_our_solver_is(self):
        self.folder = PROJECT / "docs"
        self.assertIn("own solver", self.report("--no-explain")["source"])


class InputThatIsNeverRead(ScriptTest):
    @quick
    def test_a_program_that_opens_the_case_itself_gets_no_success(self):
        self.case(".", "4\n", "8\n")
        self.write("program.py", DOUBLES.replace("0", repr(f"{self.folder}/input.txt")))
        self.assert_no_verdict(
            self.check("--no-explain", "--unconfined"), "never reads standard input"
        )

    def test_its_memory_error_is_still_told(self):
        self.case(".", "4\n", "8\n")
        text = 'int a[2], b[9], puts();\nint main(int n) {\n  a[n + 1] = puts("8");\n}'
        result = self.check(self.write("p.c", text), "--unconfined")
        self.assert_no_verdict(result, "never reads standard input")
        self.assertIn("3 | a[n + 1]", result.stdout)

    @quick
    def test_its_look_alikes_pass(self):
        negatives = "print(sum(int(x) < 0 for x in open({})))"
        for text, question, answer in (
            (DOUBLES.replace("0", "'/dev/stdin'"), "4\n", "8\n"),
            ("print(8)", "", "8\n"),
            (negatives.format(0), "4\n", "0\n"),
            ("import os\nprint(int(os.read(0, 9) or 0) // 9); os.lseek(0, 0, 0)", "90\n", "10\n"),
        ):
            self.case(".", question, answer)
            self.assertEqual(
                self.report(self.write("p.py", text), "--unconfined")["result"], "Success", text
            )


class OnlyOnDredd(ScriptTest):
    def graded(self, name, text, answer="", env=None):
        case = self.case("c", "", answer)
        return self.report(self.write(name, text), "--fixtures", case, env=env)

    @quick
    def test_an_import_that_dredd_lacks_fails_though_it_is_installed(self):
        for module in ("turtle", "tkinter", "numpy"):
            self.write(f"lib/{module}.py", "")
        env = self.tool("python3", f'PYTHONPATH="{self.folder}/lib" exec {sys.executable} "$@"')
        for text in ("from turtle import left", "import tkinter", "import numpy.ma", "import nt"):
            report = self.graded("p.py", text, env=env)
            told = report["result"], report["hint_kinds"], report["source_line"]
            self.assertEqual(told, ("Execution Error", ["missing-import", "missing-module"], 1))
            self.assertIsNone(report["toolchain_note"])
        guarded = "try:\n    import numpy\nexcept ImportError:\n    print('without')"
        self.assertEqual(self.graded("p.py", guarded, "without\n", env)["result"], "Success")

    @quick
    def test_an_import_that_only_dredd_has_gets_no_verdict(self):
        for module, remedy in (("tornado", "Install it"), ("tomllib", "To get dredd's")):
            hidden = f"import sys\nsys.path.clear()\nimport {module}"
            arguments = self.write("p.py", hidden), "--fixtures", self.case("c", "", "")
            self.assert_no_verdict(self.check(*arguments), f"has the module `{module}`", remedy)

    def test_a_system_header_that_dredd_lacks_prevents_a_pass(self):
        folder = self.write("system/boost/any.hpp", "").parents[1]
        env = self.tool("g++", f'exec {shutil.which("g++")} -isystem "{folder}" "$@"')
        text = "#if %d\n#include <boost/any.hpp>\n#endif\n#include <unistd.h>\nint main() {}"
        self.assertEqual(self.graded("p.cpp", text % 0, env=env)["result"], "Success")
        report = self.refusal(self.write("p.cpp", text % 1), "--fixtures", "c", env=env)
        self.assertIn("dredd does not have `boost/any.hpp`", report["error"])

    def test_only_a_file_that_the_compiler_really_reads_counts(self):
        header, case = self.write("my files/moves.h", ""), self.case("c", "", "")
        for name, text in (
            ("p.c", f"#include <{header}>\nint main(void) {{}}"),
            ("p.cpp", f'#define H "{header}"\n#include H\nint main() {{ return 1; }}'),
            ("p.rs", f'fn main() {{ print!("{{}}", include_str!("{header}")) }}'),
        ):
            report = self.refusal(self.write(name, text), "--fixtures", case, "--no-explain")
            self.assertIn(f"dredd does not have `{header}`", report["error"])
        unused = f'#ifdef LOCAL\n#include "{header}"\n#endif\nint main(void) {{}}'
        self.assertEqual(self.graded("p.c", unused)["result"], "Success")


class Fixtures(ScriptTest):
    def checked(self, *more):
        return self.check(self.write("p.py", DOUBLES), "--fixtures", "cases", *more)

    @quick
    def test_paths_that_differ_only_in_in_and_out_are_a_case(self):
        names = (
            ("in2.txt", "out2.txt"),
            ("B.IN", "b.Out"),
            ("SampleInput.dat", "SampleOutput.dat"),
            ("in/1.txt", "OUT/1.txt"),
            ("inputs/main.in", "outputs/main.out"),
            ("in.7", "out.7"),
            ("stdin/7", "stdout/7"),
            ("bigIn.csv", "bigOut.csv"),
            ("c.in", "c.expected"),
            ("d.in", "d.exp"),
            ("login/input.txt", "login/output.txt"),
            ("logout/input.txt", "logout/output.txt"),
            ("in-degree.in", "in-degree.out"),
            ("out-degree.in", "out-degree.out"),
            ("in_flow_input.txt", "in_flow_output.txt"),
            ("out_flow_input.txt", "out_flow_output.txt"),
            ("e.in", "e.ans"),
            ("E.in", "E.ans"),
        )
        if self.write("probe", "").with_name("PROBE").exists():  # A Mac ignores a name's case.
            names = names[:-1]
        for number, (question, answer) in enumerate(names):
            self.write(f"cases/{question}", f"{number}\n")
            self.write(f"cases/{answer}", f"{2 * number}\n")
        report = json.loads(self.checked("--json").stdout)
        told = report["result"], len(report["cases"]), report["notes"]
        self.assertEqual(told, ("Success", len(names), []))
        for question, _ in names:
            report = self.report("p.py", "--fixtures", f"cases/{question}", "--no-explain")
            self.assertEqual(report["result"], "Success", question)

    @quick
    def test_a_file_that_is_named_like_a_case_bars_a_success_and_no_other_verdict(self):
        for name in ("test2.txt", "expected_2", "in/1.txt", "a/b/c/y.in", "half/output.txt"):
            case, lost = self.case("cases/a", "4\n", "8\n"), self.write(f"cases/{name}", "1\n")
            self.assert_no_verdict(self.checked("--no-explain"), name)
            (case / "output.txt").write_text("9\n")
            self.assertEqual(self.checked("--no-explain").returncode, 1)
            lost.unlink()

    @quick
    def test_a_kattis_package_passes(self):
        self.write("cases/data/sample/1.in", "4\n")
        self.write("cases/data/sample/1.ans", "8\n")
        for name in (
            *("problem.yaml", "data/sample/1.out", "data/sample/1.desc", "data/testdata.yaml"),
            *("input_validators/input.ctd", "data/invalid_input/1.in", "attachments/sample.txt"),
            *("problem_statement/problem.en.tex", "submissions/accepted/test.py"),
        ):
            self.write(f"cases/{name}", "x\n")
        self.assertEqual(self.checked().returncode, 0)

    @quick
    def test_a_timeout_file_sets_the_limit_unless_the_flag_does(self):
        self.case("cases/a", "0\n", "")
        self.case("cases/b", "1\n", "")
        self.write("cases/timeout", "900\n")
        self.write("cases/b/timeout", "\ufeff0.2\r\n")
        arguments = self.write("p.sh", "sleep $(cat)"), "--fixtures", "cases"
        report = self.report(*arguments)
        self.assertEqual((report["result"], report["notes"]), ("Time Limit Exceeded", []))
        self.assertIn("the limit of 0.2 s", " ".join(report["hints"]))
        self.assertEqual(self.report(*arguments, "--timeout", 900)["result"], "Success")
        self.write("cases/b/timeout", "soon")
        self.assert_no_verdict(self.check(*arguments), "b/timeout must hold a number", "`soon`")


class Contradictions(ScriptTest):
    @quick
    def test_two_answers_for_one_input_give_no_verdict(self):
        self.case(".", "4\n", "8\n")
        self.write("a.in", "4\n")
        self.write("a.out", "9\n")
        self.assert_no_verdict(self.check(self.write("p.py", DOUBLES)), "same input", "`9` and `8`")

    @quick
    def test_a_reference_that_differs_only_in_its_format_contradicts_nothing(self):
        self.case(".", "4\n", "8\n")
        reference = "--reference", self.write("slow.sh", "echo ' 8 '")
        self.assertEqual(self.report(self.write("p.py", DOUBLES), *reference)["result"], "Success")

    def test_a_dialers_own_cases_may_repeat_an_input(self):
        self.case(".", "6 3\n0 4\n", ANSWER)
        self.write("a.in", "6 3\n0 4\n")
        self.assertEqual(self.report(self.write("p.py", RIGHT.read_text()))["result"], "Success")
