"""The direction of imports, and the features that can be deleted."""

import ast
import json
import shutil
import sys
import unittest

from support import PROJECT, SEARCH, ScriptTest, quick

from harness.languages import languages
from harness.languages.languages import LANGUAGES
from harness.model.language import Language

JUDGE = PROJECT / "judge"
DELETABLE = ("mistakes", "experiments", "steps", "edits")
HARNESS = ("", "model", "languages", "dredd", "run", "problems", "sample", "cases")
SHARED = ("", "source", "builds", "records", "crashes", "output")
# A folder imports only from those before it. The files at a part's top are "".
FOLDERS = [
    *(("harness", x) for x in (*HARNESS, "report", "check", "cli")),
    *(("explain", x) for x in (*SHARED, *DELETABLE, "features", "explainer")),
]
PATHS = [path for part in ("harness", "explain") for path in (JUDGE / part).rglob("*.py")]
MODULES = {path: ast.parse(path.read_bytes()) for path in PATHS}
IMPORTS = (ast.Import, ast.ImportFrom)


def place_of(parts):
    return FOLDERS.index(tuple(parts[:2]) if tuple(parts[:2]) in FOLDERS else (parts[0], ""))


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, IMPORTS):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((prefix + alias.name).split(".") for alias in node.names)


class Imports(unittest.TestCase):
    def test_a_folder_imports_only_from_those_before_it(self):
        found = {path.relative_to(JUDGE).parts[:2] for path in JUDGE.glob("*/*/__init__.py")}
        self.assertEqual(found, {folder for folder in FOLDERS[:-2] if folder[1]})
        for path, tree in MODULES.items():
            own = place_of(path.relative_to(JUDGE).with_suffix("").parts)
            allowed = {0, 1, own} if FOLDERS[own][1] == "report" else range(own + 1)
            for parts in imported(tree):
                self.assertNotEqual(parts[0], "benchmark")
                if parts[0] in ("harness", "explain"):
                    self.assertIn(place_of(parts), allowed, (path, parts))

    def test_only_its_record_says_what_a_language_needs(self):
        names = {word for each in LANGUAGES for word in (each.name, *each.extensions.split())}
        names |= {each.tool.name for each in LANGUAGES if each.tool}
        names |= {name for name, x in vars(languages).items() if isinstance(x, Language)}
        for path, tree in MODULES.items():
            comparisons = (node for node in ast.walk(tree) if isinstance(node, ast.Compare))
            for side in (x for each in comparisons for x in (each.left, *each.comparators)):
                compared = ast.unparse(side).removeprefix("languages.").strip("'")
                self.assertNotIn(compared, names, path)

    def test_no_index_is_an_assignment(self):
        """Python 3.9 cannot parse `items[end := 1]`, and neither ruff nor mypy says so."""
        for path, tree in MODULES.items():
            indices = [node.slice for node in ast.walk(tree) if isinstance(node, ast.Subscript)]
            self.assertFalse(any(isinstance(index, ast.NamedExpr) for index in indices), path)

    def test_a_class_name_means_one_thing(self):
        nodes = (node for tree in MODULES.values() for node in ast.walk(tree))
        names = [node.name for node in nodes if isinstance(node, ast.ClassDef)]
        self.assertEqual([name for name in names if names.count(name) > 1], [])

    def test_only_the_list_of_features_names_one_that_can_be_deleted(self):
        for path, tree in MODULES.items():
            named = {parts[1] for parts in imported(tree) if parts[0] == "explain"}
            if path.name != "features.py":
                self.assertLessEqual(
                    named.intersection(DELETABLE), set(path.relative_to(JUDGE).parts), path
                )


class DeletableFeatures(ScriptTest):
    def explained_without(self, feature):
        for part in ("judge", "fixtures"):
            shutil.copytree(PROJECT / part, self.folder / feature / part)
        explain = self.folder / feature / "judge" / "explain"
        shutil.rmtree(explain / feature)
        lines = (explain / "features.py").read_text().splitlines(keepends=True)
        (explain / "features.py").write_text("".join(x for x in lines if feature not in x))
        self.write("q.py", "n = int(input())\nprint('got')\nprint(n + 1)\n")
        arguments = "q.py", "--fixtures", self.case("c", "4\n", "got\n6\n"), "--json"
        command = [sys.executable, "-S", explain.with_name("check.py"), *arguments]
        return json.loads(self.execute(command, env=SEARCH).stdout)

    @quick
    def test_each_can_be_deleted_with_the_lines_that_name_it(self):
        for feature in DELETABLE:
            with self.subTest(feature):
                report = self.explained_without(feature)
                self.assertEqual((report["result"], report["printed_at"]), ("Wrong Answer", 3))
                self.assertEqual(bool(report["steps"]), feature != "steps")
                self.assertEqual(bool(report["edited_source"]), feature != "edits")
