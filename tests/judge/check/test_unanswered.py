"""What a pass proves, and what inputs without an answer can still show."""

import json
from unittest import mock

from support import RIGHT, ScriptTest, quick

from explain.crashes.endings import where_the_time_goes
from harness.model.source import Source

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
            shown, "only 1 case.*see .Find a failing input. in .*judge.md Result Success"
        )
        self.assertIsNone(self.report(RIGHT, "--fixtures", self.write("x", "6 2\n"))["next_step"])

    @quick
    def test_a_crash_is_the_verdict_in_every_mode_and_names_its_file(self):
        program = self.beside("p.py", DIVIDES, "4\n", fine="6\n", zero="0\n", zeros="0\n0\n")
        report = self.report(program)
        told = report["result"], report["hint_kinds"], report["source_line"]
        self.assertEqual(told, ("Execution Error", ["division", "input-without-answer"], 2))
        self.assertEqual(report["inputs_alone"][0]["output"], "2\n")
        self.assertRegex(self.check(program).stdout, r"fine.in .* [\d.]+ s, and printed:\n  2\n")
        for mode in (["--no-explain"], ["--csv"], ["--fixtures", ".", "--quick"]):
            result = self.check(program, *mode)
            self.assertRegex(result.stdout, r"(?s)Execution Error.*comes from `\S*zero.in`")
            self.assertEqual(result.returncode, 1)

    def test_a_memory_error_is_found_by_the_sanitizer_build(self):
        report = self.report(self.beside("p.c", OVERRUN, "3\n", past="4\n"))
        told = report["result"], report["hint_kinds"], report["source_line"]
        self.assertEqual(told, ("Success", ["index"], 5))

    def test_a_time_out_is_the_verdict_and_its_line_is_a_fact(self):
        python = "n = int(input())\nwhile n != 3:\n    sum(range(10**6))\nprint(4)"
        c = "#include <stdio.h>\n#include <string.h>\nchar big[1 << 22];\nint main(void) {\n"
        c += "  while (getchar() != '3')\n    memset(big, big[9] + 1, sizeof big);\n"
        c += '  puts("4");\n}'
        for name, text, line in (("p.py", python, 3), ("p.c", c, 6)):
            report = self.report(self.beside(name, text, "4\n", slow="1\n"), "--timeout", 2)
            told = report["result"], report["source_line"], report["source_line_is_guess"]
            self.assertEqual(told, ("Time Limit Exceeded", line, False))
            self.assertEqual(report["hint_kinds"][0], "still-running")

    @quick
    def test_most_of_the_time_is_said_only_of_most_of_the_samples(self):
        for samples, words in (
            ((2,) * 8 + (1,) * 2, "p.py:2: most of the time goes to this line."),
            ((2, 1) * 6 + (3,), "p.py:2: most of the time goes to lines 1 and 2."),
            ((2,), "p.py:2: a second run was at this line when the judge stopped it."),
        ):
            facts = mock.Mock(source=Source("p.py", b"a\nb\nc\n"))
            facts.sanitizer.lines_sampled = samples
            self.assertEqual([hint.sentence for hint in where_the_time_goes(facts)], [words])

    @quick
    def test_with_no_answer_at_all_only_a_crash_is_a_verdict(self):
        self.write("input.txt", "6\n")
        result = self.check(self.write("p.py", DIVIDES))
        self.assert_no_verdict(result, "no sample", "input.txt has no expected output")
        self.assertIn("and printed:\n  2\n", result.stdout)
        self.write("input.txt", "0\n")
        self.assertEqual(self.report("p.py")["result"], "Execution Error")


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
