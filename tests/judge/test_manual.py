"""The manual's examples, lists and links."""

import ast
import re
import textwrap

from fake_dredd import FakeDredd, reply
from support import PROJECT, RIGHT, SAMPLES, ScriptTest, listed_kinds, quick, script

from explain.crashes.diagnostics import MEANINGS
from harness.model.hint import Strength

MODULES = {path: ast.parse(path.read_bytes()) for path in (PROJECT / "judge").rglob("*.py")}


class Manual(ScriptTest):
    @quick
    def test_the_readmes_report_is_real(self):
        readme = (PROJECT / "README.md").read_text(encoding="utf-8")
        command, shown = readme.split("$ judge/check.py ")[1].split("```")[0].split("\n", 1)
        self.folder = PROJECT
        measured = re.compile(r" +[\d.]+ s(  \d+ MiB)?|Time [\d.]+|  note: .*\n")
        printed = self.check(*command.split(), env={"KNIGHT_EDIT_SECONDS": "900"}).stdout
        self.assertEqual(measured.sub("", printed), measured.sub("", shown))

    def test_the_readmes_first_commands_run(self):
        block = (
            (PROJECT / "README.md").read_text(encoding="utf-8").split("```sh\n")[1].split("```")[0]
        )
        server = FakeDredd(reply(200, b'{"result": "Success", "score": 6, "time": 0, "value": 6}'))
        self.addCleanup(server.stop)
        self.folder, program = (
            PROJECT,
            self.write("program.c", (SAMPLES / "success" / "right.c").read_text()),
        )
        block = block.replace("path/to/program.cpp", str(program))
        block = block.replace("https://HOST", server.origin)
        block = block.replace("./program ", f"python3 {RIGHT} ")
        commands = re.findall(r"(?m)^(?!#|make test).+", block)
        passed, listing = r"Score 6.00 / 6.00\n", r"\A60\n61\n67\n\n04\n06\n\Z"
        self.assertEqual(len(commands), 4)
        for command, printed in zip(commands, (passed, passed, r"\A\Z", listing)):
            result = self.execute(["bash", "-c", command])
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertRegex(result.stdout, printed)
        self.assertEqual(len(server.uploads), 1)

    def test_the_recipe_for_github_fails_only_a_program_that_is_wrong(self):
        page = (PROJECT / "docs" / "instructors.md").read_text(encoding="utf-8")
        recipe = textwrap.dedent(page.split("- run: |\n")[1].split("```")[0])
        self.write("right/program.py", RIGHT.read_text())
        self.write("wrong/program.py", (SAMPLES / "wrong-answer" / "zero_is_false.py").read_text())
        self.write("no-sample/program.py", "print(int(input()) ** 2)")
        self.write("fails-its-sample/program.py", "print(3)")
        self.case("fails-its-sample", "2\n", "4\n")
        self.write("no-program/README.md", "")
        self.write("judge-fails/program.py", bytes(17 << 20))
        (self.folder / ".knight").symlink_to(PROJECT)
        self.write("other-name/solution.py", RIGHT.read_text())
        self.write("two-names/a.py", "")
        self.write("two-names/b.py", "")
        self.write("lone-input/program.py", "")
        self.write("lone-input/input.txt", "")
        self.write("two-programs/program.c", "no")
        self.write("two-programs/program.py", RIGHT.read_text())
        self.case("challenge08", "1\n", "1\n")
        self.write("challenge08/program.py", "1 / 0")
        passing = ("right", "no-sample", "no-program", "lone-input", "two-programs")
        failing = ("wrong", "fails-its-sample", "judge-fails", "other-name", "two-names")
        for branch in (*passing, *failing, "no-folder", "challenge08-fix"):
            result = self.execute(["bash", "-ec", recipe], env={"GITHUB_HEAD_REF": branch})
            self.assertEqual(result.returncode, int(branch not in passing), branch)
        self.assertIn("ZeroDivisionError", result.stdout)

    @quick
    def test_every_kind_of_hint_is_listed(self):
        makers = {"Hint", "Diagnostic", "Layout", "mistake_of", "_only"}
        nodes = (node for tree in MODULES.values() for node in ast.walk(tree))
        calls = (node for node in nodes if isinstance(node, ast.Call) and node.args)
        firsts = [call.args[0] for call in calls if getattr(call.func, "id", "") in makers]
        kinds = {first.value for first in firsts if isinstance(first, ast.Constant)}
        kinds |= {row[1] for row in MEANINGS}
        self.assertGreater(len(kinds), 100)
        self.assertEqual(kinds - listed_kinds(), set())

    @quick
    def test_the_manual_has_the_codes_strengths_in_their_order(self):
        page = (PROJECT / "docs" / "hints.md").read_text(encoding="utf-8")
        listed = re.findall(r"(?m)^\| `([A-Z_]+)` \|", page)
        self.assertEqual(listed, [strength.name for strength in Strength])

    @quick
    def test_the_reference_has_every_flag(self):
        page = (PROJECT / "docs" / "reference.md").read_text(encoding="utf-8")
        listed = re.findall(r"`(--[a-z-]+)", page.split("## Flags")[1].split("\n## ")[0])
        flags = re.findall(r"\[(--[a-z-]+)", self.execute(script("check.py", "--help")).stdout)
        self.assertEqual({*listed, "--version"}, set(flags))

    @quick
    def test_links_lead_somewhere(self):
        for page in (
            PROJECT / "README.md",
            *PROJECT.glob("docs/*.md"),
            *PROJECT.glob("fixtures/*.md"),
        ):
            for target, anchor in re.findall(
                r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
            ):
                text = (page.parent / target if target else page).read_text(encoding="utf-8")
                titles = [
                    re.sub(r"[^\w -]", "", t).lower().replace(" ", "-")
                    for t in re.findall(r"(?m)^#+ (.*)", text)
                ]
                self.assertIn(anchor, ["", *titles], (page, target))
