"""A full disk, a closed stream or a key press never gives a wrong verdict."""

import json
import shutil
import signal
import subprocess
import sys
import time
import unittest

from support import (
    ANSWER,
    EXAMPLE,
    PROJECT,
    RIGHT,
    SAMPLES,
    ScriptTest,
    quick,
    script,
)

ON_LINUX = unittest.skipUnless(sys.platform == "linux", "it needs Linux")


class BrokenStreamsAndDisks(ScriptTest):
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

    @quick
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
        self.pid, go = self.shared / "pid", self.shared / "go"
        body = (
            f"read -r; echo $$ > '{self.pid}'; until [ -e '{go}' ]; do sleep 0.02; done; "
            f"printf '{ANSWER}'"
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
        self.write(self.shared / "go", "")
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

    @quick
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
        self.write(self.shared / "go", "")
        self.assertEqual(self.finish(judge).returncode, 0)

    def test_a_ctrl_c_while_the_modules_load_prints_nothing(self):
        self.write("early/argparse.py", "import os, time\nos.kill(os.getpid(), 2)\ntime.sleep(90)")
        for name in ("check.py", "submit.py"):
            result = self.execute(script(name), env={"PYTHONPATH": "early"})
            self.assertEqual((result.returncode, result.stderr), (-signal.SIGINT, ""))
