"""The verdict needs nothing of judge/explain."""

import csv
import json
import re
import shutil
import sys

from fake_dredd import FakeDredd, reply
from support import PROJECT, RIGHT, SAMPLES, ScriptTest, quick

WRONG = SAMPLES / "wrong-answer" / "zero_is_false.py"
MAX_MODULES = 90


class WithoutTheExplainingPart(ScriptTest):
    def setUp(self):
        super().setUp()
        for part in ("judge", "fixtures"):
            shutil.copytree(PROJECT / part, self.folder / "copy" / part)
        shutil.rmtree(self.folder / "copy" / "judge" / "explain")

    def command(self, name, *arguments, options=()):
        script = self.folder / "copy" / "judge" / name
        return self.execute([sys.executable, "-S", *options, script, *arguments])

    def verdict(self, *arguments):
        return self.command("check.py", "--no-explain", *arguments).stdout

    @quick
    def test_a_verdict_comes_as_text_json_and_csv(self):
        self.assertRegex(self.verdict(WRONG), r"Result Wrong Answer\n.*\n +Score 3.00 / 6.00\n$")
        report = json.loads(
            self.verdict(SAMPLES / "compilation-error/missing_semicolon.cpp", "--json")
        )
        self.assertEqual((report["score"], report["hint_kinds"]), (1, ["compile-error"]))
        trap = self.write("run.py", RIGHT.read_text())
        first, second = csv.DictReader(self.verdict(trap, WRONG, "--csv").splitlines())
        self.assertEqual((first["score"], second["score"]), ("", "3.00"))
        self.assertIn("dredd's runner needs a file of that name", first["first hint"])

    @quick
    def test_a_generator_and_a_reference_find_a_failure(self):
        helpers = "--generator", self.write("g.sh", "echo $(($1 % 5))"), "--reference"
        arguments = self.write("p.sh", "tr 3 4"), *helpers, self.write("r.sh", "cat"), "--json"
        last = json.loads(self.verdict(*arguments))["cases"][-1]
        self.assertEqual((last["name"], last["result"]), ("seed 3", "Wrong Answer"))

    @quick
    def test_a_program_is_submitted(self):
        server = FakeDredd(reply(200, b'{"result": "Success", "score": 6, "time": 0, "value": 6}'))
        self.addCleanup(server.stop)
        result = self.command("submit.py", f"{server.origin}/code/course/task", RIGHT)
        self.assertEqual((result.returncode, len(server.uploads)), (0, 1))

    @quick
    def test_few_modules_are_loaded(self):
        result = self.command("check.py", "--no-explain", WRONG, options=("-X", "importtime"))
        modules = re.findall(r"\| +(harness\S*)", result.stderr)
        self.assertIn("harness.dredd.compare", modules)
        self.assertLessEqual(len(modules), MAX_MODULES)

    def test_asking_for_an_explanation_names_what_is_missing(self):
        self.assert_no_verdict(self.command("check.py", WRONG), "only --no-explain works")
