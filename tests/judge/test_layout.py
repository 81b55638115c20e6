"""The direction of imports, and the size of functions."""

import ast
import re
import unittest

from support import PROJECT

JUDGE = PROJECT / "judge"
# A folder imports only from those before it. The files at a part's top are "".
FOLDERS = [
    *(("harness", x) for x in ("", "model", "dredd", "run", "problems", "report", "check", "cli")),
    *(("explain", x) for x in ("model", "problems", "copies", "evidence", "hints", "")),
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
        self.assertEqual(found, {folder for folder in FOLDERS if folder[1]})
        for path, tree in MODULES.items():
            own = place_of(path.relative_to(JUDGE).parts)
            allowed = {0, 1, own} if FOLDERS[own][1] == "report" else range(own + 1)
            for parts in imported(tree):
                self.assertNotEqual(parts[0], "benchmark")
                if parts[0] in ("harness", "explain"):
                    self.assertIn(place_of(parts), allowed, (path, parts))

    def test_only_the_diagnosis_is_imported_late(self):
        nodes = (node for tree in MODULES.values() for node in ast.walk(tree))
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
        late = [".".join(parts) for function in functions for parts in imported(function)]
        self.assertCountEqual(late, ["explain.evidence.diagnosis.diagnose"])

    def test_no_index_is_an_assignment(self):
        """Python 3.9 cannot parse `items[end := 1]`, and neither ruff nor mypy says so."""
        for path, tree in MODULES.items():
            indices = [node.slice for node in ast.walk(tree) if isinstance(node, ast.Subscript)]
            self.assertFalse(any(isinstance(index, ast.NamedExpr) for index in indices), path)

    def test_a_class_name_means_one_thing(self):
        nodes = (node for tree in MODULES.values() for node in ast.walk(tree))
        names = [node.name for node in nodes if isinstance(node, ast.ClassDef)]
        self.assertEqual([name for name in names if names.count(name) > 1], [])

    def test_no_finder_runs_a_program(self):
        for path, tree in MODULES.items():
            if path.is_relative_to(JUDGE / "explain" / "hints"):
                modules = " ".join(".".join(parts) for parts in imported(tree))
                self.assertNotRegex(
                    modules, r"explain\.(copies|evidence\.trials)|run\.grader", path
                )
                # For another challenge, these run the user's reference.
                self.assertNotRegex(
                    ast.unparse(tree), r"problem\.(expected|imitate|smaller)\(", path
                )

    def test_only_the_problems_speak_of_pairs_and_hops(self):
        for path in MODULES:
            if "problems" not in path.relative_to(JUDGE).parts:
                words = re.findall(r"[ `]pairs?\b|HOPS|\bSTART\b", path.read_text(encoding="utf-8"))
                self.assertEqual(words, [], path)

    def test_only_the_problems_ask_whether_an_answer_is_wrapped(self):
        for path, tree in MODULES.items():
            if {"problems", "model", "imitations", "count"}.isdisjoint(
                path.relative_to(JUDGE).parts
            ):
                self.assertNotRegex(ast.unparse(tree), r"\.wrap\b|pasted_function", path)

    def test_no_function_has_more_than_ten_decisions(self):
        """ruff counts branches, but not the conditions within an expression."""
        branches = (ast.If, ast.IfExp, ast.For, ast.While, ast.ExceptHandler, ast.comprehension)
        for path, tree in MODULES.items():
            for function in (x for x in ast.walk(tree) if isinstance(x, ast.FunctionDef)):
                nodes = list(ast.walk(function))
                joined = sum(len(x.values) - 1 for x in nodes if isinstance(x, ast.BoolOp))
                decisions = joined + sum(isinstance(x, branches) for x in nodes)
                with self.subTest(f"{path.name}: {function.name}"):
                    self.assertLessEqual(decisions, 10)
