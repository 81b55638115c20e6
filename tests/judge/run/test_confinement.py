"""No run of a program, or of a copy, can harm a file of the user's."""

import errno
import json
import os
import socket
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

from support import SEARCH, ScriptTest, patched_check, quick

from explain.builds import copier
from explain.builds.copier import Gap
from harness.model.source import Source
from harness.run import confinement, landlock
from harness.run.program import AS_ON_DREDD, Program
from harness.run.system import scratch
from harness.run.system.watch import Limits
from harness.source.statements import Code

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
# The files lie in a temporary folder, where the program may write and a copy may not.
UNTOUCHED = {**dict.fromkeys(THEIRS, "mine"), "write2": ""}


def landlock_version():
    try:
        return landlock.version() if sys.platform == "linux" else 0
    except OSError:
        return 0


CONFINES = unittest.skipUnless(
    landlock_version() or sys.platform == "darwin", "this system cannot confine a program"
)


class Files(ScriptTest):
    def arguments(self, name, text):
        for each in THEIRS:
            self.write(self.shared / each, "mine")
        program = self.write(name, text.replace("HOME", str(self.shared)))
        return [program, "--fixtures", self.case("c", "\n", "3\n"), "--timeout", 60]

    def files(self):
        return {path.name: path.read_text() for path in self.shared.iterdir()}

    def assert_mended_without_harm(self, name):
        report = self.report(*self.arguments(name, HARMFUL[name]), env=SEARCH)
        self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("edit-passes", 3))
        self.assertEqual(self.files(), UNTOUCHED)

    @CONFINES
    def test_python(self):
        self.assert_mended_without_harm("p.py")

    @CONFINES
    def test_c(self):
        self.assert_mended_without_harm("p.c")

    @CONFINES
    def test_cpp(self):
        self.assert_mended_without_harm("p.cpp")

    @CONFINES
    def test_java(self):
        self.needs("javac")
        self.assert_mended_without_harm("p.java")

    @CONFINES
    def test_a_program_that_must_write_outside_is_told_why_there_is_no_search(self):
        text = "number = 2\ninput()\nopen(f'HOME/write{number}', 'w')\nprint(number)\n"
        report = self.report(*self.arguments("p.py", text), env=SEARCH)
        self.assertEqual(report["hint_kinds"], ["edits-not-tried"])
        self.assertRegex(report["hints"][0], "unedited copy.*PermissionError.*its own folder")
        self.assertEqual(self.files(), UNTOUCHED)

    @CONFINES
    def test_a_pool_of_processes_is_not_said_to_write_a_file(self):
        text = "import multiprocessing\nmultiprocessing.Lock()\ninput()\nprint(2)\n"
        report = self.report(*self.arguments("p.py", text), env=SEARCH)
        self.assertRegex(report["hints"][0], 'no "printed by", steps or edits.*`multiprocessing`')

    @quick
    @unittest.skipUnless(landlock_version(), "only Landlock leaves these to their names")
    def test_no_copy_runs_of_a_source_that_names_what_cannot_be_blocked(self):
        start = "import os, pathlib\ninput()\nnumber = 2\npath = f'HOME/write{number}'\n"
        for name, call in (
            ("chmod", "os.path.exists(path) and os.chmod(path, 0o700)"),
            ("touch", "pathlib.Path(path).touch()"),
        ):
            arguments = self.arguments("p.py", f"{start}{call}\nprint(number)\n")
            theirs = self.shared / "write3"
            before = theirs.stat()
            report = self.report(*arguments, env=SEARCH)
            self.assertEqual(report["hint_kinds"], ["edits-not-tried"])
            self.assertIn(f"`{name}` can", report["hints"][0])
            self.assertEqual(theirs.stat().st_ctime_ns, before.st_ctime_ns)

    @unittest.skipUnless(landlock_version() >= landlock.SIGNALS_SINCE, "it needs a newer Landlock")
    def test_a_kernel_that_refuses_the_scope_for_signals_still_runs_copies(self):
        real_call = landlock._call

        def call(name, *words):
            is_a_ruleset = words[0] == landlock.CREATE_RULESET and isinstance(words[1], bytes)
            if is_a_ruleset and any(words[1][16:]):
                raise OSError(errno.EINVAL, "Invalid argument")
            return real_call(name, *words)

        landlock.version.cache_clear()
        self.addCleanup(landlock.version.cache_clear)
        with mock.patch.object(landlock, "_call", call):
            self.assertIn(Gap.SIGNALS, copier.gaps())
            self.assert_mended_without_harm("p.py")

    def broken(self, name, value, *more):
        arguments = "--json", *self.arguments("p.py", HARMFUL["p.py"]), *more
        command = patched_check("harness.run.landlock", name, value, *arguments)
        return json.loads(self.execute(command, env=SEARCH).stdout)

    @quick
    @unittest.skipUnless(landlock_version(), "it breaks Landlock")
    def test_no_copy_runs_unless_the_confinement_is_proved(self):
        for name, value, cause in (
            ("CREATE_RULESET", 99999, "Landlock is not available"),
            (
                "FILE_RIGHTS",
                {1: landlock.WRITE_FILE},
                "outside the program's folder was not refused",
            ),
        ):
            report = self.broken(name, value)
            self.assertEqual(report["hint_kinds"], ["edits-not-tried"])
            self.assertRegex(report["hints"][0], f"{cause}.*`--unconfined`")
            self.assertEqual(self.files(), UNTOUCHED)

    @unittest.skipUnless(sys.platform == "linux", "it breaks Landlock")
    def test_the_marked_copy_needs_the_proof_too(self):
        self.needs("node")
        arguments = self.arguments("p.js", "require('fs').readFileSync(0); console.log(2)")
        with mock.patch.object(landlock, "CREATE_RULESET", 99999):
            report = self.report(*arguments)
        told = report["hint_kinds"], report["printed_at"]
        self.assertEqual(told, (["edits-not-tried"], None))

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
        self.assertIn("Permission denied", self.check(right, "--generator", spoils).stderr)
        self.assertIn("Permission denied", self.report(right, "--reference", spoils)["notes"][0])
        self.assert_unharmed()

    @quick
    @CONFINES
    def test_a_temporary_folder_is_open_unless_a_source_or_a_case_lies_in_it(self):
        text = f"note={self.shared}.note\ncat > $note && tr 4 8 < $note && rm $note"
        self.assertEqual(self.report(self.write("p.sh", text))["result"], "Success")
        self.write(self.shared / "program.sh", "")
        for name in ("input.txt", "output.txt"):
            (self.shared / name).write_text((self.folder / name).read_text())
        (self.folder / "input.txt").unlink()
        (self.folder / "input.txt").symlink_to(self.shared / "input.txt")
        for more in (["--fixtures", self.shared], [self.shared], []):
            result = self.check("p.sh", *more, "--json")
            self.assertIn("refused the write", result.stdout.split("}\n")[0], more)

    @CONFINES
    def test_c_is_told_of_a_refusal_that_it_does_not_print(self):
        text = '#include <stdio.h>\nint main(void) { return !fopen("%s", "w"); }'
        self.assert_no_verdict(self.check(self.write("p.c", text % "/tmp/log.txt")), "/tmp")

    @CONFINES
    def test_processes_and_threads_work(self):
        text = """import multiprocessing, threading
def double(n): return 2 * n
if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool:
        threading.Thread(target=print, args=pool.map(double, [int(input())])).start()
"""
        self.assertEqual(self.report(self.write("p.py", text))["result"], "Success")

    @quick
    @unittest.skipUnless(sys.platform == "linux", "it breaks Landlock")
    def test_without_confinement_one_program_runs_against_the_answer_as_it_was(self):
        result = self.without_landlock(self.write("p.sh", self.spoils), "--no-explain")
        self.assertIn("Result Wrong Answer", result.stdout)

    @quick
    @unittest.skipUnless(sys.platform == "linux", "it breaks Landlock")
    def test_without_confinement_a_class_needs_the_flag_and_keeps_its_answers(self):
        self.write("amy/program.sh", f"tr 4 8; echo 9 > '{self.folder}/ben/output.txt'")
        self.write("ben/program.sh", "tr 4 8")
        for name in ("amy", "ben"):
            self.case(name, "4\n", "8\n")
        self.assert_no_verdict(self.without_landlock("amy", "ben"), "--unconfined")
        self.assertEqual((self.folder / "ben" / "output.txt").read_text(), "8\n")
        result = self.without_landlock("amy", "ben", "--unconfined", "--no-explain")
        self.assertIn("2 programs: 2 Success", result.stdout)


class OneRun(ScriptTest):
    def confined(self, text):
        limits = Limits(60, 1 << 30, 1 << 20)
        program = Program(
            Source("p.py", text.encode()),
            self.folder,
            limits,
            confinement=confinement.ONLY_ITS_OWN_FOLDER,
        )
        with scratch.capture_file() as output:
            run = program.run(Path(os.devnull), output, limits, AS_ON_DREDD)
            return scratch.read_at(output, 0, 999).decode(), run.errors.decode()

    @quick
    @CONFINES
    def test_its_children_are_confined_too_and_the_judge_is_not(self):
        script = f"echo a > own; cat own > /dev/stdout; echo a > '{self.folder}/other'"
        printed, _ = self.confined(f"import os; os.system({script!r})")
        self.assertEqual((printed, (self.folder / "other").exists()), ("a\n", False))
        self.assertEqual(self.write("other", "b").read_text(), "b")

    @unittest.skipUnless(landlock_version() >= landlock.UDP_SINCE, "it needs a newer Landlock")
    def test_truncation_signals_and_the_network_are_refused(self):
        kept = self.write("kept", "mine")
        with (
            socket.create_server(("127.0.0.1", 0)) as server,
            subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
        ):
            address = server.getsockname()
            for attempt in (
                f"os.truncate({str(kept)!r}, 0)",
                f"os.kill({bystander.pid}, 15)",
                f"socket.create_connection({address})",
                f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'a', {address})",
            ):
                self.assertIn("PermissionError", self.confined(f"import os, socket; {attempt}")[1])
        self.assertEqual((kept.read_text(), bystander.returncode), ("mine", 0))

    @quick
    def test_a_mac_gets_the_folder_as_a_parameter_and_a_profile_that_fails_costs_no_file(self):
        log = self.folder / "log"
        for name, body, cause in (
            ("lax", f'printf "%s\\n" "$@" > "{log}"; shift 4; exec "$@"', "was not refused"),
            ("refusing", "echo bad profile >&2; exit 65", "failed: bad profile"),
        ):
            (tool := self.write(f"{name}/sandbox-exec", f"#!/bin/sh\n{body}")).chmod(0o755)
            with mock.patch.multiple(confinement, USES_LANDLOCK=False, SANDBOX_EXEC=str(tool)):
                self.assertIn(cause, confinement.trouble(tool.parent))
        self.assertRegex(log.read_text(), r"\A-D\nFOLDER0=.*/lax/.*/home\n-p\n\(version 1\)")
        self.assertEqual(log.read_text().count(str(self.folder)), 1)


class Names(unittest.TestCase):
    def test_an_older_landlock_leaves_more_to_names(self):
        for version, count in ((1, 5), (3, 4), (4, 3), (6, 2), (10, 1)):
            with (
                mock.patch.object(landlock, "version", return_value=version),
                mock.patch.object(confinement, "USES_LANDLOCK", True),
            ):
                self.assertEqual(len(copier.gaps()), count)

    def test_what_cannot_be_blocked_is_named_and_its_look_alikes_are_not(self):
        for gap, is_python, risky, harmless in (
            (Gap.PERMISSIONS, True, "os.chmod(name, 0)", "permissions = 1  # chmod"),
            (Gap.PERMISSIONS, False, '#define LOCK system("chmod 0 a")', "// chmod"),
            (Gap.TRUNCATION, False, "truncate(name, 0);", "int truncate;"),
            (Gap.SIGNALS, False, "kill(pid, 9);", "int kill = 1;"),
            (Gap.SOCKETS, True, "import socket", "sockets = 3"),
            (Gap.INTERNET, True, "import requests", "requests = int(input())"),
        ):
            codes = (Code(text, is_python=is_python) for text in (risky, harmless))
            found = [bool(copier.unblocked_name(code, gap)) for code in codes]
            self.assertEqual(found, [True, False], risky)
