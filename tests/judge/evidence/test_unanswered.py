"""What a pass proves, and what inputs without an answer can still show."""

import json

from support import RIGHT, ScriptTest, quick

DIVIDES = "for line in open(0):\n    print(12 // int(line))\n"
OVERRUN = """#include <stdio.h>
int main(void) {
  int n, table[4] = {0}, after[9] = {0};
  scanf("%d", &n);
  volatile int seen = table[n];
  printf("%d\\n", n + after[0]);
}
"""


class UnansweredInputs(ScriptTest):
    def beside(self, name, text, answer, **inputs):
        self.case(".", "3\n", answer)
        for stem, content in inputs.items():
            self.write(f"{stem}.in", content)
        return self.write(name, text)

    def test_a_pass_on_few_cases_says_so_and_a_dialers_pass_does_not(self):
        shown = " ".join(self.check(self.beside("p.py", DIVIDES, "4\n")).stdout.split())
        self.assertRegex(
            shown, "only 1 answer.*--reference slow.py --generator gen.py.*Result Success"
        )
        self.assertIsNone(self.report(RIGHT, "--fixtures", self.write("x", "6 2\n"))["next_step"])

    @quick
    def test_a_crash_is_a_warning_with_its_line_and_the_verdict_stands(self):
        program = self.beside("p.py", DIVIDES, "4\n", fine="6\n", zero="0\n", zeros="0\n0\n")
        report = self.report(program)
        told = report["result"], report["hint_kinds"], report["source_line"], len(report["cases"])
        self.assertEqual(told, ("Success", ["division"], 2, 1))
        self.assertIn("`zero.in` crashes it", report["hints"][0])
        self.assertEqual(report["inputs_alone"][0]["output"], "2\n")
        self.assertRegex(self.check(program).stdout, r"fine.in .* [\d.]+ s, and printed:\n  2\n")

    def test_a_memory_error_is_found_by_the_checked_build(self):
        report = self.report(self.beside("p.c", OVERRUN, "3\n", past="4\n"))
        told = report["result"], report["hint_kinds"], report["source_line"]
        self.assertEqual(told, ("Success", ["index"], 5))

    def test_an_exit_code_is_a_warning(self):
        program = self.beside("p.sh", "read -r n; echo 4; exit $((n - 3))", "4\n", odd="5\n")
        self.assertEqual(
            self.report(program)["hints"], ["On the input `odd.in`, it ends with exit code 2."]
        )

    def test_a_hang_is_a_warning(self):
        text = "read -r n; [ $n = 3 ] || sleep 900; echo 4"
        report = self.report(self.beside("p.sh", text, "4\n", slow="1\n"), "--timeout", 2)
        self.assertEqual((report["result"], report["hint_kinds"]), ("Success", ["time-limit"]))

    def test_a_warning_gives_no_line_to_a_failure_elsewhere(self):
        report = self.report(self.beside("p.py", DIVIDES, "5\n", zero="0\n"))
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["division"], None))

    def test_with_no_answer_at_all_it_still_runs_but_there_is_no_verdict(self):
        self.write("input.txt", "0\n")
        result = self.check(self.write("p.py", DIVIDES))
        self.assert_no_verdict(result, "input.txt has no expected output")
        self.assertIn("p.py:2: it divides by zero", " ".join(result.stdout.split()))


class GeneratorWithoutReference(ScriptTest):
    def arguments(self, name, text, numbers):
        generator = self.write("g.sh", f"numbers=({numbers}); echo ${{numbers[$1 % 3]}}")
        return self.write(name, text), "--generator", generator

    def test_a_crash_is_explained_as_usual(self):
        report = self.report(*self.arguments("p.py", DIVIDES, "1 0 22"))
        told = report["result"], report["failed_case"], report["hint_kinds"], report["source_line"]
        self.assertEqual(told, ("Execution Error", "seed 1", ["division"], 2))

    @quick
    def test_finding_nothing_is_no_verdict_and_says_what_was_tried(self):
        arguments = self.arguments("p.sh", "cat", "1 2 3")
        result = self.check(*arguments, "--json")
        self.assert_no_verdict(result, "no case has an answer")
        report = json.loads(result.stdout)
        tried = [report["generated"][key] for key in ("seeds", "inputs", "inputs_run")]
        self.assertRegex(report["generated"]["slowest"], "seed [123]")
        self.assertEqual((report["result"], report["cases"], tried), (None, [], [200, 3, 3]))

    def test_a_memory_error_is_found_and_a_case_with_an_answer_gives_the_verdict(self):
        self.case(".", "3\n", "3\n")
        report = self.report(*self.arguments("p.c", OVERRUN, "1 4 2"))
        told = report["result"], report["hint_kinds"], report["source_line"], len(report["cases"])
        self.assertEqual(told, ("Success", ["index"], 5, 1))
