"""The user's shell, disk and keyboard change no verdict, and no program takes the machine."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import unittest
from unittest import mock

from support import ANSWER, EXAMPLE, PROJECT, RIGHT, SAMPLES, ScriptTest, patched_check, script

from harness.dredd import languages
from harness.model.outcome import Stop
from harness.run.system import process, process_table, watch

ON_LINUX = unittest.skipUnless(sys.platform == "linux", "it needs Linux")
FRAMES = "void f(int n) { volatile char a[1024]; a[0] = 0; if (n) f(n - 1); a[1] = 0; }\n"


class AsOnDredd(ScriptTest):
    def test_the_commands_and_the_limit_are_dredds(self):
        dredds = {
            ".c": ("gcc -std=gnu17 -O2 -o NAME FILE -lm", "./NAME"),
            ".cc .cpp": ("g++ -std=gnu++17 -O2 -o NAME FILE -lm", "./NAME"),
            ".py": ("", "python3 FILE"),
            ".rs": ("rustc -O FILE", "./NAME"),
            ".java": ("javac FILE", "java -cp . NAME"),
            ".js": ("", "node FILE"),
            ".ts": ("tsc --typeRoots TYPES FILE", "node NAME.js"),
            ".go": ("go build FILE", "go run FILE"),
            ".rb": ("", "ruby FILE"),
            ".sh": ("", "bash FILE"),
            ".hs": ("ghc -o NAME FILE", "./NAME"),
            ".ml": ("ocamlc -o NAME FILE", "./NAME"),
            ".cs": ("mcs -out:NAME FILE", "mono NAME"),
            ".lisp .cl": ("", "sbcl --script FILE"),
            ".scm": ("", "guile -s FILE"),
            ".swift": ("swiftc -O FILE", "./NAME"),
        }
        ours = {each.extensions: (each.compile, each.run) for each in languages.LANGUAGES}
        self.assertEqual(ours, dredds)
        self.assertRegex(
            self.execute(script("check.py", "--help")).stdout, r"each case\s+\(default:\s+10\)"
        )

    def test_seeking_in_the_output_works(self):
        text = "import os\nos.write(1, b'1 2 ')\nos.lseek(1, -1, 1)\nos.write(1, b'\\n')"
        report = self.report(self.write("p.py", text), "--fixtures", self.case("c", "", "1 2\n"))
        self.assertEqual(report["result"], "Success")

    def test_only_what_finds_a_toolchain_is_passed_on(self):
        program = self.write(
            "p.sh", 'echo "$FORCE_COLOR$PYTHONPATH$NODE_OPTIONS$CPATH|$JAVA_HOME$PYTHONNOUSERSITE"'
        )
        env = dict.fromkeys(
            ("FORCE_COLOR", "PYTHONPATH", "NODE_OPTIONS", "CPATH", "JAVA_HOME"), "1"
        )
        report = self.report(program, "--fixtures", self.case("c", "", "|11\n"), env=env)
        self.assertEqual(report["result"], "Success")

    @ON_LINUX
    def test_the_stack_is_8_mib_whatever_the_shell_says(self):
        case = self.case("c", "", "")
        for depth, limit, code in ((6000, 1024, 0), (20000, "hard", 1)):
            program = self.write("p.c", f"{FRAMES}int main(void) {{ f({depth}); }}")
            result = self.in_shell(
                f"ulimit -S -s {limit}", script("check.py", program, "--fixtures", case)
            )
            self.assertEqual(result.returncode, code, result.stdout)

    def test_a_cap_that_cannot_be_lifted_is_no_verdict(self):
        program = self.write("p.sh", "exec head -c 300000 /dev/zero")
        command = script("check.py", program, "--fixtures", EXAMPLE)
        self.assert_no_verdict(self.in_shell("ulimit -f 100", command), "ulimit -f")

    def test_what_dredd_would_not_have_gets_a_warning_whatever_the_verdict(self):
        self.write("moves.h", "")
        self.write("helper.py", "")
        for name, text, kinds in (
            ("a.py", "def unused():\n    import numpy.linalg", ["missing-import"]),
            ("a.py", "import helper", ["not-uploaded", "missing-module"]),
            ("a.py", "import os.path\ntry:\n    import numpy\nexcept ImportError:\n    pass", []),
            ("a.py", "def unused():\n    import requests, tomllib", []),
            ("a.c", '#include "moves.h"\nint main(void) {}', ["not-uploaded", "compile-error"]),
            ("run.py", "", ["file-name"]),
            ("json.py", "", ["file-name"]),
            ("code.py", "", []),
            ("stdout.c", "int main(void) {}", ["file-name"]),
            ("stdout.py", "", []),
        ):
            report = self.report(self.write(name, text), "--fixtures", self.case("c", "", ""))
            self.assertEqual(report["hint_kinds"], kinds, (name, text))


class JudgesOwnTrouble(ScriptTest):
    def on_tmpfs(self, options, *arguments):
        mount = f'mount -t tmpfs -o {options} tmpfs "$TMPDIR"'
        if (
            not shutil.which("unshare")
            or self.execute(["unshare", "-rm", "sh", "-c", mount]).returncode
        ):
            self.skipTest("it needs to mount a file system")
        command = ["unshare", "-rm", "sh", "-c", f'{mount} && exec "$@"', "sh"]
        return self.execute([*command, *script("check.py", *arguments)])

    def test_a_full_temporary_folder(self):
        large = PROJECT / "judge" / "expected" / "large"
        for extension in ("c", "py", "rs"):
            result = self.on_tmpfs(
                "size=300k", SAMPLES / "success" / f"right.{extension}", "--fixtures", large
            )
            self.assert_no_verdict(result, "is full", "TMPDIR")

    def test_a_temporary_folder_where_nothing_may_run(self):
        result = self.on_tmpfs("noexec", SAMPLES / "success" / "right.c")
        self.assert_no_verdict(result, "cannot run in", "TMPDIR")

    @ON_LINUX
    def test_a_standard_output_that_is_closed_or_full(self):
        for command in (script("check.py", RIGHT), script("bundle.py")):
            self.assert_no_verdict(self.in_shell("exec >&-", command), "standard output is closed")
            self.assert_no_verdict(self.in_shell("exec >/dev/full", command), "standard output")

    def test_closed_input_and_error_streams_change_nothing(self):
        command = script("check.py", RIGHT, "--fixtures", EXAMPLE)
        self.assertEqual(self.in_shell("exec <&- 2>&-", command).returncode, 0)


class Keyboard(ScriptTest):
    def waiting_program(self, preamble, *more):
        """It ends, rightly, once the file `go` is there."""
        self.pid, go = self.folder / "pid", self.folder / "go"
        body = (
            f"echo $$ > '{self.pid}'; until [ -e '{go}' ]; do sleep 0.02; done; printf '{ANSWER}'"
        )
        command = script("check.py", self.write("p.sh", body), "--fixtures", EXAMPLE, *more)
        judge = self.start(["bash", "-c", f'{preamble}; exec "$@"', "bash", *command])
        self.wait_until(lambda: self.pid.exists() and self.pid.read_text())
        return judge

    def is_paused(self, pid):
        return subprocess.check_output(["ps", "-o", "stat=", "-p", str(pid)]).strip()[:1] == b"T"

    def test_ctrl_z_pauses_the_program_and_its_clock(self):
        judge = self.waiting_program(":", "--json", "--timeout", 900)
        judge.send_signal(signal.SIGTSTP)
        self.wait_until(lambda: self.is_paused(judge.pid))
        paused = time.monotonic()
        self.assertTrue(self.is_paused(int(self.pid.read_text())))
        self.write("go", "")
        time.sleep(1.5)
        resumed = time.monotonic()
        judge.send_signal(signal.SIGCONT)
        report = json.loads(self.finish(judge).stdout)
        awake = time.monotonic() - self.started - (resumed - paused)
        self.assertEqual(report["result"], "Success")
        self.assertLess(report["time"], awake)

    def setUp(self):
        super().setUp()
        self.started = time.monotonic()

    def test_a_signal_waits_for_the_threads_that_run_programs(self):
        code = f"""import os, sys, threading
sys.path.insert(0, {str(PROJECT / "judge")!r})
from harness.cli.script import run_script
from harness.run.system.parallel import in_parallel
has_left = threading.Event()
def work(_):
    os.kill(os.getpid(), 2)
    print("left early" if has_left.wait(1) else "waited", flush=True)
def main():
    try:
        in_parallel(work, [1])
    finally:
        has_left.set()
run_script(main)
"""
        result = self.execute([sys.executable, "-c", code])
        self.assertEqual((result.returncode, result.stdout), (130, "waited\n"))

    def test_an_ignored_hangup_stays_ignored(self):
        judge = self.waiting_program("trap '' HUP", "--timeout", 900)
        judge.send_signal(signal.SIGHUP)
        self.write("go", "")
        self.assertEqual(self.finish(judge).returncode, 0)

    def test_a_ctrl_c_while_the_modules_load_prints_nothing(self):
        self.write("early/argparse.py", "import os, time\nos.kill(os.getpid(), 2)\ntime.sleep(90)")
        for name in ("check.py", "submit.py"):
            result = self.execute(script(name), env={"PYTHONPATH": "early"})
            self.assertEqual((result.returncode, result.stderr), (-signal.SIGINT, ""))


class Runaways(ScriptTest):
    HOG = "import time\nheld = b'x' * (90 << 20)\n"

    def stopped(self, name, text, *more):
        result = self.check(self.write(name, text), "--json", "--timeout", 900, *more)
        self.assertEqual(
            (result.returncode, len(result.stderr.splitlines())), (2, 1), result.stderr
        )
        return json.loads(result.stdout)

    def test_too_much_memory_is_no_verdict_and_ends_the_cases(self):
        for ending in ("", "time.sleep(900)"):
            report = self.stopped("p.py", self.HOG + ending, "--memory", 60)
            self.assertEqual((report["result"], len(report["cases"])), (None, 1))
            self.assertIn("memory-limit", report["hint_kinds"])
            self.assertIn("60 MiB", report["error"])

    def test_a_peak_between_two_looks_counts_too(self):
        arguments = self.write("p.py", self.HOG), "--memory", 60, "--fixtures", EXAMPLE
        command = patched_check("harness.run.system.watch", "TICKS_PER_SURVEY", 10**6, *arguments)
        self.assert_no_verdict(self.execute(command), "60 MiB")

    def test_children_count_together(self):
        self.write("hog.py", self.HOG + "time.sleep(900)")
        body = f"for n in 1 2 3; do python3 '{self.folder}/hog.py' & done; wait"
        self.assertIn("memory-limit", self.stopped("p.sh", body, "--memory", 200)["hint_kinds"])

    def test_dying_for_lack_of_memory_is_an_execution_error_that_ends_the_cases(self):
        report = self.report(self.write("p.py", "hops = input()\nbytearray(1 << 60)"))
        self.assertEqual((report["result"], len(report["cases"])), ("Execution Error", 1))
        self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("out-of-memory", 2))

    def test_the_default_limit_and_no_limit_on_address_space(self):
        half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
        self.assertEqual(process.default_memory_limit(), min(4 << 30, half))
        hard = subprocess.check_output(["bash", "-c", "ulimit -H -v"])
        report = self.report(
            self.write("p.sh", "ulimit -v"), "--fixtures", self.case("c", "", hard)
        )
        self.assertEqual(report["result"], "Success")

    def test_a_trial_is_not_charged_for_its_wait_for_a_processor(self):
        limits = watch.Limits(900, 1 << 40, own_seconds=1)
        for queued, stop in ((1e6, None), (0, Stop.TIME)):
            watcher = watch.Watch(None, None, self.folder, limits)
            watcher.started -= 5
            with mock.patch.object(watch, "seconds_queued", return_value=queued):
                self.assertEqual(watcher._survey(0), stop)

    @ON_LINUX
    def test_ps_tells_what_proc_does(self):
        tables = process_table.from_proc(), process_table.from_ps()
        ours, theirs = (next(each for each in table if each.pid == os.getpid()) for table in tables)
        self.assertEqual(ours[:3], theirs[:3])
        self.assertAlmostEqual(theirs.cpu_seconds, sum(os.times()[:2]), delta=1.5)
        self.assertAlmostEqual(ours.resident_bytes / theirs.resident_bytes, 1, delta=0.2)
