"""Each reason for no verdict has its kind, and the manual lists them all."""

import json
import re
import sys

from support import LACKS_CBRT, PROJECT, ScriptTest, quick

from harness.check.verdicts import RULES

DOUBLES = "for line in open(0):\n    print(2 * int(line))\n"
SAMPLE = {"input.txt": "4\n", "output.txt": "8\n"}
RIGHT = {**SAMPLE, "program.py": DOUBLES}
OLD_PYTHON = '#!/bin/sh\n[ "$1" = --version ] && exec echo Python 3.9.1\nexec PYTHON "$@"'

# kind: (the files, the arguments, words of the sentence)
REASONS = {
    "file-name": ({**SAMPLE, "json.py": DOUBLES}, "", "rename `json.py` to `program.py`"),
    "outside-file": (
        {**SAMPLE, "a.h": "", "p.c": "#include <HERE/a.h>\nint main(void) {}"},
        "",
        "dredd does not have",
    ),
    "contradiction": ({**RIGHT, "a.in": "4\n", "a.out": "9\n"}, "", "have the same input"),
    "copying-slip": ({**RIGHT, "output.txt": "8 \n"}, "", "ends with a space"),
    "no-sample": ({"program.py": DOUBLES}, "", "--sample PAGE"),
    "limit": ({**SAMPLE, "p.py": "held = b'x' * (300 << 20)"}, "--memory 200", "200 MiB"),
    "other-version": (
        {**SAMPLE, "bin/python3": OLD_PYTHON, "p.py": LACKS_CBRT},
        "",
        "^`math.cbrt` needs Python 3.11.*run `(micromamba create .* python=3.12.3|brew install)",
    ),
    "missing-module": (
        {**SAMPLE, "p.py": "import sys\nsys.path.clear()\nimport tornado"},
        "",
        "virtual environment",
    ),
    "refused-file": ({**SAMPLE, "p.py": "open('HERE/log', 'w')"}, "", "refused the write"),
    "blank-lines": ({**SAMPLE, "p.py": f"{DOUBLES}print()"}, "", "output.txt"),
    "unchecked-case": ({**RIGHT, "b.out": "1\n"}, "--fixtures .", "b.out"),
    "unread-input": ({**SAMPLE, "p.py": "print(8)"}, "--unconfined", "never reads"),
    "usage": (RIGHT, "--timeout soon", "--timeout"),
    "no-program": (SAMPLE, "", "there is no program"),
    "which-program": ({"a.py": "", "b.py": ""}, "", "several programs"),
    "which-problem": (
        {"input.txt": "6 3\n", "output.txt": "604\n606\n", "p.py": "print(1)"},
        "",
        "--problem other",
    ),
    "bad-page": ({**RIGHT, "page.html": "<p>"}, "--sample page.html", "nothing was saved"),
    "helper-failed": ({**RIGHT, "g.sh": "exit 3"}, "--generator g.sh", "exit code 3"),
    "missing-tool": ({**SAMPLE, "p.sh": "exit 1", "bin/bash": "#!/bin/sh\nexit 1"}, "", "install"),
    "other": (RIGHT, "--fixtures nowhere", "not a folder"),
}


class Reasons(ScriptTest):
    def assert_kind(self, kind):
        files, arguments, words = REASONS[kind]
        tools = self.variables(None)["PATH"]
        for name, text in files.items():
            text = text.replace("HERE", str(self.folder))
            self.write(name, text.replace("PYTHON", sys.executable)).chmod(0o755)
        result = self.check(
            "--json", *arguments.split(), env={"PATH": f"{self.folder}/bin:{tools}"}
        )
        report = json.loads(result.stdout)
        told = result.returncode, report["result"], report["score"], report["error_kind"]
        self.assertEqual(told, (2, None, None, kind), report["error"])
        self.assertRegex(report["error"], words)

    @quick
    def test_the_manual_lists_every_kind(self):
        page = (PROJECT / "docs" / "reference.md").read_text(encoding="utf-8")
        section = page.split("## When there is no verdict")[1].split("\n## ")[0]
        self.assertCountEqual(re.findall(r"(?m)^\| `([a-z-]+)` \|", section), REASONS)
        self.assertLessEqual({kind for kind, _ in RULES}, set(REASONS))

    @quick
    def test_a_name_that_dredd_cannot_grade_has_none_whatever_the_program_does(self):
        case = self.case("c", "", "")
        for name in ("run.py", "string.py", "a b.sh", "stdout.c", "p.swift"):
            for text in ("", "exit(1)"):
                report = self.refusal(self.write(name, text), "--fixtures", case)
                self.assertEqual(report["error_kind"], "file-name", name)


for kind in REASONS:
    test = quick(lambda self, kind=kind: self.assert_kind(kind))
    setattr(Reasons, f"test_{kind.replace('-', '_')}", test)
