"""The direction of imports, and the manual's examples and lists."""

import ast
import re

from fake_dredd import FakeDredd, reply
from support import PROJECT, SAMPLES, ScriptTest, listed_kinds

from harness.evidence.messages.faults import MEANINGS
from harness.model.hint import Strength

HARNESS = PROJECT / "judge" / "harness"
ROWS = [
    "",
    "model",
    "dredd",
    "run",
    "problems",
    "copies",
    "evidence",
    "hints",
    "report",
    "check",
    "cli",
]
MODULES = {path: ast.parse(path.read_bytes()) for path in HARNESS.rglob("*.py")}
IMPORTS = (ast.Import, ast.ImportFrom)


def row_of(parts):
    return ROWS.index(parts[0] if parts and parts[0] in ROWS else "")


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, IMPORTS):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((prefix + alias.name).split(".") for alias in node.names)


class Imports(ScriptTest):
    def test_a_row_imports_only_from_rows_above_it(self):
        self.assertCountEqual(
            [path.parent.name for path in HARNESS.glob("*/__init__.py")], ROWS[1:]
        )
        for path, tree in MODULES.items():
            own = row_of(path.relative_to(HARNESS).parts)
            allowed = {0, 1, own} if ROWS[own] == "report" else range(own + 1)
            for top, *parts in imported(tree):
                self.assertNotEqual(top, "benchmark")
                if top == "harness":
                    self.assertIn(row_of(parts), allowed, (path, parts))

    def test_only_the_explanation_is_imported_late(self):
        nodes = (node for tree in MODULES.values() for node in ast.walk(tree))
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
        late = [".".join(parts) for function in functions for parts in imported(function)]
        self.assertCountEqual(late, ["harness.evidence.diagnosis.diagnose"])

    def test_only_the_problems_speak_of_pairs_and_hops(self):
        for path in MODULES:
            if "problems" not in path.relative_to(HARNESS).parts:
                words = re.findall(r"[ `]pairs?\b|HOPS|\bSTART\b", path.read_text(encoding="utf-8"))
                self.assertEqual(words, [], path)

    def test_no_function_has_more_than_ten_decisions(self):
        """ruff counts branches, but not the conditions within an expression."""
        branches = (ast.If, ast.IfExp, ast.For, ast.While, ast.ExceptHandler, ast.comprehension)
        for path, tree in MODULES.items():
            for function in (x for x in ast.walk(tree) if isinstance(x, ast.FunctionDef)):
                nodes = list(ast.walk(function))
                joined = sum(len(x.values) - 1 for x in nodes if isinstance(x, ast.BoolOp))
                decisions = joined + sum(isinstance(x, branches) for x in nodes)
                self.assertLessEqual(decisions, 10, (path, function.name))


class Manual(ScriptTest):
    def test_the_readmes_report_is_real(self):
        readme = (PROJECT / "README.md").read_text(encoding="utf-8")
        command, shown = readme.split("$ judge/check.py ")[1].split("```")[0].split("\n", 1)
        self.folder = PROJECT
        measured = re.compile(
            r" +[\d.]+ s .* MiB|Time [\d.]+|  note: this machine.*\n(?:    .*\n)*"
        )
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
        commands = [line for line in block.splitlines() if not line.startswith("make test")]
        self.assertGreaterEqual(len(commands), 3)
        for command in commands:
            command = command.replace("path/to/program.cpp", str(program)).replace(
                "https://HOST", server.origin
            )
            result = self.execute(["bash", "-c", command])
            self.assertRegex(
                result.stdout, r"Score 6.00 / 6.00\n|^60\n61\n67\n\n04\n06\n", result.stderr
            )
        self.assertEqual(len(server.uploads), 1)

    def test_every_kind_of_hint_is_listed_and_none_is_a_retired_one(self):
        page = (PROJECT / "docs" / "hints.md").read_text(encoding="utf-8")
        retired = set(re.findall(r"`([a-z0-9-]+)`", page.split("## Retired")[1]))
        makers = {"Hint", "Fault", "Layout", "Change", "row", "_only"}
        nodes = (node for tree in MODULES.values() for node in ast.walk(tree))
        calls = (node for node in nodes if isinstance(node, ast.Call) and node.args)
        firsts = [call.args[0] for call in calls if getattr(call.func, "id", "") in makers]
        kinds = {first.value for first in firsts if isinstance(first, ast.Constant)}
        kinds |= {row[1] for row in MEANINGS}
        self.assertGreater(len(kinds), 100)
        self.assertEqual((kinds - listed_kinds(), listed_kinds() & retired), (set(), set()))

    def test_the_manual_has_the_codes_strengths_in_their_order(self):
        page = (PROJECT / "docs" / "hints.md").read_text(encoding="utf-8")
        listed = re.findall(r"(?m)^\| \[(\w+)\]\(#", page)
        self.assertEqual(listed, [strength.name.lower() for strength in Strength])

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
