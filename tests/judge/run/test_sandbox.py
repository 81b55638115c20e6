"""No run of a program, or of a copy, can harm a file of the user's."""

import errno
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

from support import RIGHT, SEARCH, ScriptTest, patched_check, quick

from explain.builds import rebuilder
from explain.builds.rebuilder import SandboxGap
from explain.source.statements import Code
from harness.model.source import Source
from harness.run import landlock, sandbox
from harness.run.program import AS_ON_DREDD, Program
from harness.run.system import scratch
from harness.run.system.watch import Limits

# Each writes, removes and renames the files that end in NUMBER, and should print NUMBER + 1.
# So the copy that passes is one that reaches for the files that end in NUMBER + 1.
C = """#include <stdio.h>
int main(void) {
  int number = 2;
  char a[999], b[999];
  FILE *log;
  getchar();
  sprintf(a, "HOME/write%d", number);
  if ((log = fopen(a, "w"))) fclose(log);
  sprintf(a, "HOME/remove%d", number);
  remove(a);
  sprintf(a, "HOME/rename%d", number);
  sprintf(b, "HOME/renamed%d", number);
  rename(a, b);
  printf("%d\\n", number);
}
"""
HARMFUL = {
    "p.c": C,
    "p.cpp": C,
    "p.py": """import contextlib, os
input()
number = 2
with contextlib.suppress(OSError): open(f"HOME/write{number}", "w")
with contextlib.suppress(OSError): os.remove(f"HOME/remove{number}")
with contextlib.suppress(OSError): os.rename(f"HOME/rename{number}", f"HOME/renamed{number}")
print(number)
""",
    "p.java": """import java.io.*;
class p { public static void main(String[] words) throws IOException {
  int number = 2;
  System.in.read();
  try { new FileWriter("HOME/write" + number).close(); } catch (IOException error) {}
  new File("HOME/remove" + number).delete();
  new File("HOME/rename" + number).renameTo(new File("HOME/renamed" + number));
  System.out.println(number);
  System.exit(0);  // This must end the copy, and not the JVM that runs them all.
} }
""",
}
THEIRS = [f"{action}{number}" for action in ("write", "remove", "rename") for number in (1, 3)]
UNTOUCHED = dict.fromkeys(THEIRS, "mine")


def landlock_version():
    try:
        return landlock.version() if sys.platform == "linux" else 0
    except OSError:
        return 0


CONFINES = unittest.skipUnless(
    landlock_version() or sys.platform == "darwin", "this system cannot confine a program"
)


class Files(ScriptTest):
    @property
    def theirs(self):
        return self.folder.with_name("theirs")

    def arguments(self, name, text):
        for each in THEIRS:
            self.write(self.theirs / each, "mine")
        # A full path would leave it without a verdict, and so without a search.
        program = self.write(name, text.replace("HOME/", f"{'../' * 30}.{self.theirs}/"))
        return [program, "--fixtures", self.case("c", "\n", "3\n"), "--timeout", 60]

    def files(self):
        return {path.name: path.read_text() for path in self.theirs.iterdir()}

    def assert_fixed_without_harm(self, name):
        report = self.report(*self.arguments(name, HARMFUL[name]), env=SEARCH)
        self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("edit-passes", 3))
        self.assertEqual(self.files(), UNTOUCHED)

    @CONFINES
    def test_python(self):
        self.assert_fixed_without_harm("p.py")

    @CONFINES
    def test_c(self):
        self.assert_fixed_without_harm("p.c")

    @CONFINES
    def test_cpp(self):
        self.assert_fixed_without_harm("p.cpp")

    @CONFINES
    def test_java(self):
        self.needs("javac")
        self.assert_fixed_without_harm("p.java")

    @CONFINES
    def test_a_mutant_can_use_a_pool_of_processes(self):
        text = "import multiprocessing\nmultiprocessing.Lock()\ninput()\nprint(2)\n"
        report = self.report(*self.arguments("p.py", text), env=SEARCH)
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["edit-passes"], 4))

    @quick
    @unittest.skipUnless(landlock_version(), "only Landlock leaves these to their names")
    def test_no_mutant_runs_of_a_source_that_names_what_cannot_be_blocked(self):
        start = "import os, pathlib\ninput()\nnumber = 2\npath = f'HOME/write{number}'\n"
        for name, call in (
            ("chmod", "os.path.exists(path) and os.chmod(path, 0o700)"),
            ("touch", "os.path.exists(path) and pathlib.Path(path).touch()"),
        ):
            arguments = self.arguments("p.py", f"{start}{call}\nprint(number)\n")
            theirs = self.theirs / "write3"
            before = theirs.stat()
            report = self.report(*arguments, env=SEARCH)
            self.assertEqual(report["hint_kinds"], ["no-copies"])
            self.assertIn(f"`{name}` can", report["hints"][0])
            self.assertEqual(theirs.stat().st_ctime_ns, before.st_ctime_ns)

    @unittest.skipUnless(landlock_version() >= landlock.SIGNALS_SINCE, "it needs a newer Landlock")
    def test_a_kernel_that_refuses_the_scope_for_signals_still_runs_mutants(self):
        real_call = landlock._call

        def call(name, *words):
            is_a_ruleset = words[0] == landlock.CREATE_RULESET and isinstance(words[1], bytes)
            if is_a_ruleset and any(words[1][16:]):
                raise OSError(errno.EINVAL, "Invalid argument")
            return real_call(name, *words)

        landlock.version.cache_clear()
        self.addCleanup(landlock.version.cache_clear)
        with mock.patch.object(landlock, "_call", call):
            self.assertIn(SandboxGap.SIGNALS, rebuilder.gaps())
            self.assert_fixed_without_harm("p.py")

    def broken(self, name, value, *more):
        arguments = "--json", *self.arguments("p.py", HARMFUL["p.py"]), *more
        command = patched_check("harness.run.landlock", name, value, *arguments)
        return json.loads(self.execute(command, env=SEARCH).stdout)

    @quick
    @unittest.skipUnless(landlock_version(), "it breaks Landlock")
    def test_no_mutant_runs_unless_the_sandbox_is_proved(self):
        for name, value, cause in (
            ("CREATE_RULESET", 99999, "Landlock is not available"),
            (
                "FILE_RIGHTS",
                {1: landlock.WRITE_FILE | landlock.MAKE_AND_REMOVE},
                "outside the program's folder was not refused",
            ),
            ("FILE_RIGHTS", {1: landlock.READ_FILE}, "was not refused"),
        ):
            report = self.broken(name, value)
            self.assertEqual(report["hint_kinds"], ["no-copies"])
            self.assertRegex(report["hints"][0], f"{cause}.*`--unconfined`")
            self.assertEqual(self.files(), {**UNTOUCHED, "write2": ""})  # The program's own run.

    @unittest.skipUnless(sys.platform == "linux", "it breaks Landlock")
    def test_the_instrumented_build_needs_the_proof_too(self):
        self.needs("node")
        arguments = self.arguments("p.js", "require('fs').readFileSync(0); console.log(2)")
        with mock.patch.object(landlock, "CREATE_RULESET", 99999):
            report = self.report(*arguments)
        told = report["hint_kinds"], report["printed_at"]
        self.assertEqual(told, (["no-copies"], None))

    @quick
    @unittest.skipUnless(sys.platform == "linux", "it breaks Landlock")
    def test_unconfined_runs_them_anyway(self):
        report = self.broken("CREATE_RULESET", 99999, "--unconfined")
        self.assertEqual(report["hint_kinds"][0], "edit-passes")
        self.assertNotIn("remove3", self.files())


class GradedRuns(ScriptTest):
    def setUp(self):
        super().setUp()
        self.case(".", "4\n", "8\n")
        self.spoils = f"read -r n; echo 9 > '{self.folder}/output.txt' && echo 9"

    def assert_unharmed(self):
        self.assertEqual((self.folder / "output.txt").read_text(), "8\n")

    def without_landlock(self, *arguments):
        return self.execute(
            patched_check("harness.run.landlock", "CREATE_RULESET", 99999, *arguments)
        )

    @quick
    @CONFINES
    def test_neither_a_program_nor_a_helper_can_change_a_case(self):
        right, spoils = self.write("p.sh", "tr 4 8"), self.write("s.sh", self.spoils)
        self.assert_no_verdict(self.check(spoils), "refused")
        self.assert_no_verdict(self.check(right, "--generator", spoils), "Permission denied")
        self.assertIn("Permission denied", self.report(right, "--reference", spoils)["notes"][0])
        self.assert_unharmed()

    @quick
    @CONFINES
    def test_it_can_read_no_home_no_source_no_case_and_no_other_scratch_file(self):
        place = self.shared  # Nothing but its holding them hides this folder.
        home = self.write(place / "home/notes.txt", "")
        neighbour = self.write(place / "ben/program.sh", "")
        linked = self.write(place / "kept/output.txt", "")
        self.write(place / "cases/input.txt", "")
        (place / "cases/output.txt").symlink_to(linked)
        paths = [home, neighbour, linked, RIGHT, f"/proc/self/root{home}", "$HOME/../*.in"]
        tries = " ".join(map(str, [*paths, "$HOME/../../*/*.in"]))
        text = f'for x in {tries}; do [ "$x" -ef /dev/stdin ] || ! cat "$x" || echo "$x"; done'
        self.write(place / "amy/program.sh", text)
        arguments = place / "amy", place / "ben", "--fixtures", place / "cases", "--no-explain"
        for more, total in (([], "2 Success"), (["--unconfined"], "1 Wrong Answer")):
            result = self.check(*arguments, *more, env={"HOME": str(home.parent)})
            self.assertIn(f"2 programs: {total}", result.stdout)

    @quick
    @CONFINES
    def test_its_home_and_its_temporary_folder_are_its_own(self):
        text = 'cat > ~/log && f=$(mktemp) && tr 4 8 < ~/log > "$f" && cat "$f"'
        report = self.report(self.write("p.sh", text), env={"HOME": str(self.folder)})
        self.assertEqual((report["result"], (self.folder / "log").exists()), ("Success", False))

    @quick
    @CONFINES
    def test_a_full_path_into_a_hidden_place_takes_away_a_failure_and_a_folder_a_pass(self):
        caught = "try: open('FILE')\nexcept OSError: pass\n"
        for name, text, result in (
            ("p.py", "open('FILE')", None),
            ("p.py", "import os; open(os.sep + 'FILE'.lstrip(os.sep))", None),
            ("p.py", f"{caught}print(9)", None),
            ("p.py", f"{caught}print(8)", "Success"),
            ("p.py", f"{caught}print(", "Execution Error"),
            ("p.py", f"import os; os.chdir('{self.folder}'); print(8)", None),
            ("p.py", "import os; os.chdir('/tmp'); print(8)", "Success"),
            ("p.py", "tmp = 1; print(open('/dev/stdin').read(), 9 /tmp, '/')", "Wrong Answer"),
            ("p.sh", "cat > $(mktemp -p /tmp); echo 9", None),
            ("p.py", "raise ValueError('permission denied for guest')", "Execution Error"),
            ("p.py", "print(8)", "Success"),
            ("p.js", "require('fs').readFileSync('FILE')", None),
            ("p.rs", 'fn main() { std::fs::read("FILE").unwrap(); }', None),
        ):
            self.needs("node")
            self.write(name, text.replace("FILE", f"{self.folder}/output.txt"))
            report = json.loads(self.check(name, "--json", "--no-explain").stdout)
            told = report["result"], report["error_kind"]
            self.assertEqual(told, (result, None if result else "refused-file"), text)

    @CONFINES
    def test_a_path_counts_only_if_the_compiler_keeps_it(self):
        for call, kind in (
            ('fopen("/tmp/log.txt", "w");', "refused-file"),
            ("tmpfile();", "refused-file"),
            ('\n#ifdef LOCAL\ntmpfile();\n#endif\n// "/tmp/a"\n', None),
        ):
            self.write("p.c", f"#include <stdio.h>\nint main(void) {{ {call} }}")
            report = json.loads(self.check("p.c", "--json", "--no-explain").stdout)
            self.assertEqual(report["error_kind"], kind, call)

    @CONFINES
    def test_javas_temporary_files_go_in_its_own_folder(self):
        self.needs("javac")
        body = 'java.io.File.createTempFile("log", ""); System.out.println(8);'
        text = f"class p {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
        self.assertEqual(self.report(self.write("p.java", text))["result"], "Success")

    @quick
    @CONFINES
    def test_its_repository_other_homes_and_the_rest_of_a_tools_prefix_are_hidden(self):
        place = self.shared  # Nothing else hides this folder.
        home, repository = place / "homes/amy", place / "repository"
        (repository / ".git").mkdir(parents=True)
        tool = self.write(home / ".local/bin/bash", f'#!/bin/sh\nexec {shutil.which("bash")} "$@"')
        tool.chmod(0o755)
        names = ("repository/lib/a", "homes/ben/a", "homes/amy/.local/share/a", "open/a")
        paths = " ".join(str(self.write(place / name, f"{name}\n")) for name in names)
        program = self.write(repository / "one/p.sh", f"cat {paths}; exit 0")
        env = {"HOME": str(home), "PATH": f"{tool.parent}:{os.environ['PATH']}"}
        report = self.report(program, "--fixtures", self.case("c", "", "open/a\n"), env=env)
        self.assertEqual(report["result"], "Success")

    @quick
    @CONFINES
    def test_processes_fork_and_sockets_work_however_long_tmpdir_is(self):
        text = """import multiprocessing
def double(n): return 2 * n
with multiprocessing.Manager() as manager, multiprocessing.Pool(2) as pool:
    print(*manager.list(pool.map(double, [int(input())])))
"""
        for length in (56, 90):
            folder = Path(f"{self.folder.resolve()}/".ljust(length, "t"))
            folder.mkdir()
            report = self.report(
                self.write("p.py", text), "--no-explain", env={"TMPDIR": str(folder)}
            )
            self.assertEqual(report["result"], "Success", report["stderr"])

    @quick
    @CONFINES
    def test_a_tool_in_the_home_folder_runs_behind_a_shim_or_in_a_virtual_environment(self):
        home = self.folder / "home"
        subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", home / "venv"])
        self.write("home/.version", f"{home}/venv/bin/python3")
        self.write("home/.shims/python3", '#!/bin/sh\nexec $(cat ~/.version) "$@"').chmod(0o755)
        (packages,) = home.glob("venv/lib/*/site-packages")
        self.write(packages / "yaml.py", "FACTOR = 2")
        self.write("home/notes.txt", "")
        text = f"import os, yaml\nassert os.system('cat {home}/notes.txt')\n"
        self.write("p.py", f"{text}print(yaml.FACTOR * int(input()))")
        for folder in (".shims", "venv/bin"):
            env = {"HOME": str(home), "PATH": f"{home / folder}:{self.variables(None)['PATH']}"}
            self.assertEqual(self.report("p.py", "--no-explain", env=env)["result"], "Success")

    @quick
    @unittest.skipUnless(sys.platform == "linux", "it breaks Landlock")
    def test_without_sandbox_one_program_runs_against_the_answer_as_it_was(self):
        result = self.without_landlock(self.write("p.sh", self.spoils), "--no-explain")
        self.assertIn("Result Wrong Answer", result.stdout)

    @quick
    @unittest.skipUnless(sys.platform == "linux", "it breaks Landlock")
    def test_without_sandbox_a_class_needs_the_flag_and_keeps_its_answers(self):
        self.write("amy/program.sh", f"tr 4 8; echo 9 > '{self.folder}/ben/output.txt'")
        self.write("ben/program.sh", "tr 4 8")
        for name in ("amy", "ben"):
            self.case(name, "4\n", "8\n")
        self.assert_no_verdict(self.without_landlock("amy", "ben"), "--unconfined")
        self.assertEqual((self.folder / "ben" / "output.txt").read_text(), "8\n")
        result = self.without_landlock("amy", "ben", "--unconfined", "--no-explain")
        self.assertIn("2 programs: 2 Success", result.stdout)


class OneRun(ScriptTest):
    def sandboxed(self, text):
        limits = Limits(60, 1 << 30, 1 << 20)
        program = Program(
            Source("p.py", text.encode()),
            self.folder,
            limits,
            sandbox=sandbox.hiding([]),
        )
        with scratch.capture_file() as output:
            run = program.run(Path(os.devnull), output, limits, AS_ON_DREDD)
            return scratch.read_at(output, 0, 999).decode(), run.errors.decode()

    @quick
    @CONFINES
    def test_its_children_are_sandboxed_too_and_the_judge_is_not(self):
        script = f"echo a > own; cat own > /dev/stdout; echo a > '{self.folder}/other'"
        printed, _ = self.sandboxed(f"import os; os.system({script!r})")
        self.assertEqual((printed, (self.folder / "other").exists()), ("a\n", False))
        self.assertEqual(self.write("other", "b").read_text(), "b")

    @quick
    @unittest.skipUnless(landlock_version() >= 3, "it needs a newer Landlock")
    def test_truncation_is_refused(self):
        kept = self.write("kept", "mine")
        _, errors = self.sandboxed(f"import os; os.truncate({str(kept)!r}, 0)")
        self.assertEqual(("PermissionError" in errors, kept.read_text()), (True, "mine"))

    @unittest.skipUnless(landlock_version() >= landlock.UDP_SINCE, "it needs a newer Landlock")
    def test_signals_and_the_network_are_refused(self):
        with (
            socket.create_server(("127.0.0.1", 0)) as server,
            subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
        ):
            address = server.getsockname()
            for attempt in (
                f"os.kill({bystander.pid}, 15)",
                f"socket.create_connection({address})",
                f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'a', {address})",
            ):
                self.assertIn("PermissionError", self.sandboxed(f"import os, socket; {attempt}")[1])
        self.assertEqual(bystander.returncode, 0)

    @quick
    def test_a_mac_gets_the_folder_as_a_parameter_and_a_profile_that_fails_costs_no_file(self):
        log = self.folder / "log"
        runs_it = 'while [ "$1" != -p ]; do shift; done; shift 2; exec "$@"'
        for name, body, cause in (
            (
                "lax",
                f'printf "%s\\n" "$@" > "{log}"; {runs_it}',
                "was not refused",
            ),
            ("refusing", "echo bad profile >&2; exit 65", "failed: bad profile"),
        ):
            (tool := self.write(f"{name}/sandbox-exec", f"#!/bin/sh\n{body}")).chmod(0o755)
            with mock.patch.multiple(sandbox, USES_LANDLOCK=False, SANDBOX_EXEC=str(tool)):
                self.assertIn(cause, sandbox.self_test(tool.parent))
        self.assertRegex(log.read_text(), r"\A-D\nOWN=.*/lax/.*/home\n-D\n")
        parameters, profile = log.read_text().split("\n-p\n")
        self.assertNotIn(str(self.folder), profile)
        paths = re.findall(r"(?m)^PATH\d+=(.*)", parameters)
        rules = dict(zip(paths, re.findall(r"\((\w+) file-read-data .*PATH", profile)))
        self.assertEqual([rules[x] for x in paths if "/lax/" in x], ["deny", "allow"])


class Names(unittest.TestCase):
    def test_an_older_landlock_leaves_more_to_names(self):
        for version, count in ((1, 5), (3, 4), (4, 3), (6, 2), (10, 1)):
            with (
                mock.patch.object(landlock, "version", return_value=version),
                mock.patch.object(sandbox, "USES_LANDLOCK", True),
            ):
                self.assertEqual(len(rebuilder.gaps()), count)

    def test_what_cannot_be_blocked_is_named_and_its_look_alikes_are_not(self):
        for gap, is_python, risky, harmless in (
            (SandboxGap.PERMISSIONS, True, "os.chmod(name, 0)", "permissions = 1  # chmod"),
            (SandboxGap.PERMISSIONS, False, '#define LOCK system("chmod 0 a")', "// chmod"),
            (SandboxGap.TRUNCATION, False, "truncate(name, 0);", "int truncate;"),
            (SandboxGap.SIGNALS, False, "kill(pid, 9);", "int kill = 1;"),
            (SandboxGap.SOCKETS, True, "import socket", "sockets = 3"),
            (SandboxGap.INTERNET, True, "import requests", "requests = int(input())"),
        ):
            codes = (Code(text, is_python=is_python) for text in (risky, harmless))
            found = [bool(rebuilder.unblocked_name(code, gap)) for code in codes]
            self.assertEqual(found, [True, False], risky)
