"""The direction of imports, and the manual's examples and lists."""

import ast
import re

from fake_dredd import FakeDredd, reply
from support import PROJECT, SAMPLES, ScriptTest

from harness.explain.faults import MEANINGS

HARNESS = PROJECT / "judge" / "harness"
ROWS = ["", "model", "dredd", "run", "copies", "explain", "problems", "report", "cli"]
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
        self.assertEqual(late, ["harness.explain.explanation.explain"])


class Manual(ScriptTest):
    def test_the_readmes_report_is_real(self):
        readme = (PROJECT / "README.md").read_text(encoding="utf-8")
        command, shown = readme.split("$ judge/check.py ")[1].split("```")[0].split("\n", 1)
        self.folder = PROJECT
        measured = re.compile(r" +[\d.]+ s .* MiB|Time [\d.]+|  note: run with.*\n")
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
            self.write("program.cpp", (SAMPLES / "success" / "right.cpp").read_text()),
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

    def test_every_kind_of_hint_is_listed_and_tested(self):
        makers = {"Hint", "Fault", "Layout", "row", "_only", "_with", "_note"}
        nodes = (node for tree in MODULES.values() for node in ast.walk(tree))
        calls = (node for node in nodes if isinstance(node, ast.Call) and node.args)
        firsts = [call.args[0] for call in calls if getattr(call.func, "id", "") in makers]
        kinds = {first.value for first in firsts if isinstance(first, ast.Constant)}
        kinds |= {row[1] for row in MEANINGS}
        page = (PROJECT / "docs" / "hints.md").read_text(encoding="utf-8")
        current = set(re.findall(r"(?m)^\| `([a-z0-9-]+)` \| \w", page))
        retired = set(re.findall(r"`([a-z0-9-]+)`", page.split("Retired")[1]))
        self.assertGreater(len(kinds), 100)
        self.assertEqual((kinds - current, kinds & retired), (set(), set()))
        tests = "".join(path.read_text("utf-8") for path in PROJECT.glob("tests/judge/*.py"))
        strings = re.findall(r'"([a-z0-9 {}A-Z-]+)"', tests)
        self.assertEqual(kinds - {word for text in strings for word in text.split()}, set())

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
