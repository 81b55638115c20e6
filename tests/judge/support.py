"""What the tests of the scripts share. Importing it makes `harness` importable."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
SAMPLES = PROJECT / "tests" / "samples"
EXAMPLE = PROJECT / "fixtures" / "example"
RIGHT = SAMPLES / "success" / "right.py"
ANSWER = (EXAMPLE / "output.txt").read_text()
PATIENCE = 240  # seconds; turns a hang into a failure

sys.path.insert(0, str(PROJECT / "judge"))


def environment(**more):
    """Without the user's proxies, server or make flags, and with this Python as python3."""
    unwanted = ("DREDD_URL", "NO_COLOR", "MAKEFLAGS", "MAKELEVEL", "PYTHONUNBUFFERED", "SRC", "URL")
    kept = {k: v for k, v in os.environ.items() if k not in unwanted and "proxy" not in k.lower()}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return {**kept, "PATH": path, "PYTHONUTF8": "1", "no_proxy": "*", **more}


def script(name, *arguments):
    return [sys.executable, str(PROJECT / "judge" / name), *map(str, arguments)]


def read_terminal(leader):
    """All that is written to a pseudo-terminal, until its other end is closed."""
    received = b""
    with open(leader, "rb", buffering=0) as terminal:
        try:
            while block := terminal.read(4096):
                received += block
        except OSError:  # how Linux reports the end
            pass
    return received.decode()


class ScriptTest(unittest.TestCase):
    """Each test works in a folder of its own, and fails if a script leaves a temporary file."""

    maxDiff = None

    def setUp(self):
        root = tempfile.TemporaryDirectory()
        self.addCleanup(root.cleanup)
        self.folder, self.temporary = Path(root.name, "work"), Path(root.name, "temporary")
        self.folder.mkdir()
        self.temporary.mkdir()

    def tearDown(self):
        self.assertEqual(list(self.temporary.iterdir()), [])

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def case(self, name, question, answer):
        self.write(f"{name}/input.txt", question)
        return self.write(f"{name}/output.txt", answer).parent

    def start(self, command, env=None, **options):
        env = environment(TMPDIR=str(self.temporary), **(env or {}))
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, cwd=self.folder, env=env, **{**pipes, **options})

    def finish(self, child, given=b""):
        with child:
            try:
                stdout, stderr = child.communicate(given, timeout=PATIENCE)
            finally:
                child.kill()
        result = subprocess.CompletedProcess(
            child.args, child.returncode, stdout.decode(), stderr.decode()
        )
        self.assertNotIn("Traceback", result.stderr)
        self.assertNotIn("\x1b", result.stdout + result.stderr)
        return result

    def execute(self, command, given=b"", env=None):
        return self.finish(self.start(command, env), given)

    def make(self, *arguments, env=None):
        return self.execute(["make", "--no-print-directory", "-C", PROJECT, *arguments], env=env)

    def check(self, *arguments, **options):
        return self.execute(script("check.py", *arguments), **options)

    def report(self, *arguments, **options):
        result = self.check("--json", *arguments, **options)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        report = json.loads(result.stdout)
        self.assertEqual(result.returncode == 0, report["result"] == "Success")
        return report

    def assert_no_verdict(self, result, *causes):
        self.assertEqual(result.returncode, 2, result.stdout + result.stderr)
        self.assertNotIn("Result", result.stdout)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        for cause in causes:
            self.assertIn(cause, result.stderr)
