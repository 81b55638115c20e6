"""What the tests of the scripts share. Importing it makes `harness` importable."""

import functools
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

PROJECT = Path(__file__).resolve().parents[2]
SAMPLES = PROJECT / "tests" / "samples"
EXAMPLE = PROJECT / "fixtures" / "example"
RIGHT = SAMPLES / "success" / "right.py"
ANSWER = (EXAMPLE / "output.txt").read_text()
ALL_IN_ONE = PROJECT / "judge" / "expected" / "all-in-one"
NEEDS_EVERY_CASE = "public-inputs-pass|other-verdict"  # These kinds compare the built-in cases.
PATIENCE = 240  # seconds; turns a hang into a failure
# On any Python, this fails as it would before 3.11.
LACKS_CBRT = "import math; vars(math).pop('cbrt', None)\nmath.cbrt(8)"

sys.path.insert(0, str(PROJECT / "judge"))

import forked  # noqa: E402

from explain.languages import SUPPORT  # noqa: E402

# A shell's `&` and nohup make these ignored, and the scripts under test would inherit that.
for _number in (signal.SIGINT, signal.SIGHUP):
    if signal.getsignal(_number) == signal.SIG_IGN:
        signal.signal(_number, signal.SIG_DFL)

# Start-up is most of a short run, so the tests' tools leave out what no sample needs.
QUICK_JVM = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData")
QUICK_TOOLS = {
    "python3": [sys.executable, "-S"],
    "java": [shutil.which("java"), *QUICK_JVM],
    "javac": [shutil.which("javac"), *(f"-J{option}" for option in QUICK_JVM)],
}
# The tests choose their tools through PATH, so the machine's own `gcc-13` must not be preferred.
QUICK_TOOLS.update(dict.fromkeys(("python3.12", "gcc-13", "g++-13"), ("false",)))
_tools = tempfile.TemporaryDirectory()
for _name, _words in QUICK_TOOLS.items():
    if _words[0]:
        Path(_tools.name, _name).write_text(f'#!/bin/sh\nexec {shlex.join(_words)} "$@"\n')
        Path(_tools.name, _name).chmod(0o755)

# A home of their own hides the user's ~/dredd-tools. Rust is still found in the real one.
_home = tempfile.TemporaryDirectory()
OWN_HOME = {
    "HOME": _home.name,
    "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
    "CARGO_HOME": os.environ.get("CARGO_HOME", str(Path.home() / ".cargo")),
}

UNWANTED = (
    *("DREDD_URL", "NO_COLOR", "MAKEFLAGS", "MAKELEVEL", "SRC", "URL", "PREFIX"),
    *("DESTDIR", "GITHUB_HEAD_REF", "CI_BUILD_REF_NAME"),
    *("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"),
)


# The search for an edit is slow, so only its own tests run it.
NO_EDITS = {"KNIGHT_EDIT_SECONDS": "0"}
# This is far more than the search needs, so its result does not depend on how busy the machine is.
SEARCH = {"KNIGHT_EDIT_SECONDS": "900"}


def environment(**more):
    """Without the user's proxies, server or make flags, and with this Python as python3."""
    kept = {k: v for k, v in os.environ.items() if k not in UNWANTED and "proxy" not in k.lower()}
    path = f"{_tools.name}{os.pathsep}{os.environ['PATH']}"
    fixed = {"PATH": path, "PYTHONUTF8": "1", "no_proxy": "*"}
    return {**kept, **fixed, **OWN_HOME, **NO_EDITS, **more}


def script(name, *arguments):
    return [sys.executable, "-S", str(PROJECT / "judge" / name), *map(str, arguments)]


def patched_check(module, name, value, *arguments):
    """check.py with one constant changed, so that a test reaches a limit quickly."""
    code = f"import sys; sys.path.insert(0, {str(PROJECT / 'judge')!r}); import check, {module};"
    code += f"{module}.{name} = {value!r}; check.run_script(check.main)"
    return [sys.executable, "-S", "-c", code, *map(str, arguments)]


def with_mutation(language, **changes):
    """Changes how a language's edits are searched, for the length of a `with` block."""
    record = SUPPORT[language]
    changed = record._replace(mutation=record.mutation._replace(**changes))
    return mock.patch.dict(SUPPORT, {language: changed})


def edited(path, *edits):
    """A sample's text with each `old, new` pair replaced."""
    text = path.read_text()
    for old, new in zip(edits[::2], edits[1::2]):
        assert old in text, old
        text = text.replace(old, new)
    return text


# These are the kinds of hint that the tests in this process have been given.
KINDS_SEEN = set()


def kinds_of(hints):
    kinds = [hint.kind for hint in hints]
    KINDS_SEEN.update(kinds)
    return kinds


def listed_kinds():
    page = (PROJECT / "docs" / "hints.md").read_text(encoding="utf-8")
    first_cells = re.findall(r"(?m)^\| (`.*?) \|", page.split("\n## Kinds of hint\n")[1])
    return set(re.findall(r"`([a-z0-9-]+)`", "".join(first_cells)))


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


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


def unwrapped(text):
    return " ".join(text.split())


def quick(test):
    """Puts a ScriptTest's test in `make test`. Without this mark, only `make test-all` runs it."""
    test.is_quick = True
    return test


class ScriptTest(unittest.TestCase):
    """Each test works in a folder of its own, and fails if a script leaves a temporary file."""

    maxDiff = None

    def setUp(self):
        root = tempfile.TemporaryDirectory(dir="/tmp")  # The judge passes over a long TMPDIR.
        self.addCleanup(root.cleanup)
        self.folder, self.temporary = Path(root.name, "work"), Path(root.name, "temporary")
        self.folder.mkdir()
        self.temporary.mkdir()

    def tearDown(self):
        self.assertEqual(list(self.temporary.iterdir()), [])

    @functools.cached_property
    def shared(self):
        """A folder in shared memory, which is the only place where a run can leave a trace."""
        if not os.path.isdir("/dev/shm"):
            self.skipTest("it needs /dev/shm")
        folder = tempfile.TemporaryDirectory(dir="/dev/shm")
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def case(self, name, question, answer):
        self.write(f"{name}/input.txt", question)
        return self.write(f"{name}/output.txt", answer).parent

    def two_cases(self):
        """One small case and the instructors' case show most of what all fifteen do."""
        shutil.copytree(ALL_IN_ONE, self.folder / "two" / ALL_IN_ONE.name)
        return self.case("two/small", "0 2\n4 2\n", "04\n06\n\n40\n43\n49\n").parent

    def variables(self, more):
        return environment(
            **{"TMPDIR": str(self.temporary), "PWD": str(self.folder), **(more or {})}
        )

    def start(self, command, env=None, **options):
        env = self.variables(env)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(command, cwd=self.folder, env=env, **{**pipes, **options})

    def finish(self, child, given=b""):
        with child:
            try:
                stdout, stderr = child.communicate(given, timeout=PATIENCE)
            finally:
                child.kill()
        printed = stdout.decode(), stderr.decode()
        return self.orderly(subprocess.CompletedProcess(child.args, child.returncode, *printed))

    def orderly(self, result):
        for kinds in re.findall(r'"hint_kinds": (\[[^]]*\])', result.stdout):
            KINDS_SEEN.update(json.loads(kinds))
        self.assertNotIn("Traceback", result.stderr)
        self.assertNotIn("A part of the judge failed", result.stdout)
        self.assertNotIn("\x1b", result.stdout + result.stderr)
        return result

    def execute(self, command, given=b"", env=None):
        return self.finish(self.start(command, env), given)

    def in_shell(self, preamble, command):
        return self.execute(["bash", "-c", f'{preamble}; exec "$@"', "bash", *command])

    def tool(self, name, body):
        """A stand-in for a tool, and the variables that put it first on PATH."""
        self.write(f"bin/{name}", f"#!/bin/sh\n{body}").chmod(0o755)
        return {"PATH": f"{self.folder}/bin{os.pathsep}{environment()['PATH']}"}

    def needs(self, tool):
        if not shutil.which(tool) and not os.environ.get("CI"):
            self.skipTest(f"{tool} is not installed")

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def make(self, *arguments, env=None):
        return self.execute(["make", "--no-print-directory", "-C", PROJECT, *arguments], env=env)

    def check(self, *arguments, env=None):
        return self.orderly(forked.run_check(arguments, self.folder, self.variables(env), PATIENCE))

    def report(self, *arguments, env=None):
        result = self.check("--json", *arguments, env=env)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        report = json.loads(result.stdout)
        self.assertEqual(result.returncode == 0, report["result"] == "Success")
        return report

    def refusal(self, *arguments, env=None):
        """The report of a check that gives no verdict."""
        result = self.check("--json", *arguments, env=env)
        self.assert_no_verdict(result)
        report = json.loads(result.stdout)
        self.assertEqual((report["result"], report["score"]), (None, None))
        self.assertIn(unwrapped(report["error"]), unwrapped(result.stderr))
        return report

    def assert_no_verdict(self, result, *causes):
        self.assertEqual(result.returncode, 2, result.stdout + result.stderr)
        self.assertNotIn("Result", result.stdout)
        self.assertIn(len(result.stderr.splitlines()), range(1, 6), result.stderr)
        for cause in causes:
            self.assertIn(cause, unwrapped(result.stderr))


class Challenge(ScriptTest):
    """Grades a program on one case of another challenge."""

    def graded(self, name, text, question, answer, *more):
        self.arguments = [
            self.write(name, text),
            "--fixtures",
            self.case("c", question, answer),
            *more,
        ]
        return self.report(*self.arguments)

    def text(self):
        return self.check(*self.arguments).stdout
