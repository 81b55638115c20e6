"""From a passing sample to a failing input, and every claim tried on the generated inputs."""

import re
import subprocess
from unittest import mock

from fake_dredd import FakeDredd, reply
from support import PROJECT, SEARCH, ScriptTest, quick, script

from explain import budget
from explain.records import cases
from harness.cases import seeds


class GeneratedInputs(ScriptTest):
    def setUp(self):
        super().setUp()
        few_seeds = mock.patch.object(seeds, "SEEDS", 12)
        few_seeds.start()
        self.addCleanup(few_seeds.stop)

    def graded(self, text, reference="echo $(($(cat) * 2))", generator="echo $1", env=None):
        self.case(".", "2\n", "4\n")
        helpers = "--reference", self.write("r.sh", reference)
        helpers += "--generator", self.write("g.sh", generator)
        return self.report(self.write("p.py", text), *helpers, env=env)

    def test_output_is_not_called_extra_while_a_generated_input_still_fails_without_it(self):
        text = "n = int(input())\nprint('debug')\nprint(n * 2 if n < {} else 0)\n"
        self.assertNotIn("extra-output", self.graded(text.format(10))["hint_kinds"])
        hint = self.graded(text.format(99))["hints"][0]
        self.assertIn("line 2 prints, 1 case and 12 generated inputs all pass", hint)

    @quick
    def test_an_edit_that_a_generated_input_refutes_gives_way_to_one_that_holds(self):
        report = self.graded("n = int(input())\nstep = 1\nprint(n + step)\n", env=SEARCH)
        on_the_sample = self.report("p.py", env=SEARCH)
        self.assertEqual(self.graded(on_the_sample["edited_source"])["result"], "Wrong Answer")
        self.assertIn("1 case and 12 generated inputs all pass", report["hints"][0])
        self.assertFalse(report["source_line_is_guess"])
        self.assertEqual(self.graded(report["edited_source"])["result"], "Success")

    def test_an_edit_is_tried_on_inputs_that_the_program_itself_was_not_run_on(self):
        reference = "n=$(cat); echo $((n == 12 ? 1000 : n + 2))"
        with mock.patch.object(cases, "MAX_TRIED", 3):
            report = self.graded("print(int(input()) + 1)\n", reference, env=SEARCH)
        self.assertNotIn("edit-passes", report["hint_kinds"])

    @quick
    def test_an_input_that_the_reference_cannot_answer_is_named_and_run_with_no_answer(self):
        self.write("large.in", "900\n")
        reference = "n=$(cat); [ $n -lt 11 ] && echo $((n * 2))"
        report = self.graded("print(int(input()) * 2)", reference)
        self.assertEqual(report["result"], "Success")
        self.assertEqual([each["output"] for each in report["inputs_alone"]], ["1800\n"])
        self.assertRegex(str(report["notes"]), "large.in has no answer.*2 inputs ran with")

    @quick
    def test_the_failure_is_the_same_with_any_number_of_processors(self):
        """Seed 5 fails first. Seed 6 is shorter and fails too, and seed 7 stops the generator."""
        generator = "[ $1 != 7 ] && echo $(($1 == 5 ? 500 : $1))"
        text = "n = int(input())\nprint(2 * n if n < 5 else 0)\n"
        for count in (1, 2, 8):
            with mock.patch.object(seeds, "processors", return_value=count):
                report = self.graded(text, generator=generator)
            told = report["failed_case"], report["generated"]["seeds"]
            self.assertEqual(told, ("seed 5", 5), count)

    @quick
    def test_a_search_for_more_inputs_that_the_clock_ends_says_so(self):
        text, reference = "print(input())", "n=$(cat); [ $n = 2 ] || sleep 900; echo $((n * 2))"
        self.assertNotIn("cut-short", self.graded(text)["hint_kinds"])
        with mock.patch.object(budget, "DEFAULT_SECONDS", 1):
            report = self.graded(text, reference)
        self.assertIn("cut-short", report["hint_kinds"])

    def test_a_failing_input_comes_with_a_command_that_makes_it_again(self):
        for generator in ("echo $(($1 + 2))", "printf '%5000d\\n' $(($1 + 2))"):
            report = self.graded("print(int(input()) + 2)", generator=generator)
            made = subprocess.check_output(["bash", "-c", report["input_command"]], cwd=self.folder)
            self.assertEqual((report["failed_case"], made.strip()), ("seed 1", b"3"))

    @quick
    def test_a_generator_that_floods_is_stopped_at_its_limit_on_output(self):
        generator = self.write(
            "g.sh", f"head -c 99000000 /dev/zero; sleep 30; touch '{self.folder}/late'"
        )
        result = self.check(self.write("p.sh", "cat"), "--generator", generator)
        self.assert_no_verdict(result, "printed over 16 MiB on seed 1")
        self.assertFalse((self.folder / "late").exists())


class WalkThrough(ScriptTest):
    def test_the_advice_after_a_wrong_answer_leads_to_the_manuals_failing_input(self):
        manual = (PROJECT / "docs" / "judge.md").read_text(encoding="utf-8")
        section = manual.split("## Find a failing input")[1].split("\n## ")[0]
        programs = re.findall(r"(?s)```python\n(.*?)```", section)
        for name, text in zip(("program.py", "slow.py", "gen.py"), programs):
            self.write(name, text)
        self.case(".", "2 -1 3\n", "4\n")
        self.assertEqual(self.report()["result"], "Success")

        server = FakeDredd(
            reply(200, b'{"result": "Wrong Answer", "score": 3, "time": 0, "value": 6}')
        )
        self.addCleanup(server.stop)
        advice = self.execute(script("submit.py", server.url)).stdout
        (command,) = re.findall(r"(?m)^  (\S*check.py .*)", advice)
        self.assertIn("Find a failing input", self.execute(["bash", "-c", command]).stdout)
        shown = self.check(*re.search(r"\$ knight-check (.*)", section)[1].split()).stdout
        self.assertIn(section.split("...\n")[1].split("```")[0], shown)

    def test_make_takes_a_reference_and_a_generator(self):
        for name, text in (("p.sh", "echo 1"), ("r.sh", "cat"), ("g.sh", "echo $(($1 % 3))")):
            self.write(name, text)
        result = self.make("check", "SRC=p.sh", "REFERENCE=r.sh", "GENERATOR=g.sh")
        self.assertRegex(result.stdout, r"(?s)seed 2.*Result Wrong Answer")
