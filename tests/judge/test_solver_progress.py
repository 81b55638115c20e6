"""The solver's progress line, tested here because Rust's standard library has no terminals."""

import os
import pty
import signal
import subprocess
import time

from support import PROJECT, ScriptTest, quick, read_terminal

SOLVER = PROJECT / "target" / "submit" / "program"


class Progress(ScriptTest):
    def shown(self, stdout, *, errors_on_terminal=True):
        """Pausing the solver makes its work outlast a second without filling the disk."""
        if not SOLVER.exists():
            self.skipTest("`make test` builds the solver")
        leader, follower = pty.openpty()
        stderr = follower if errors_on_terminal else subprocess.PIPE
        with self.start([SOLVER, "6", "21"], stdout=stdout, stderr=stderr) as child:
            os.close(follower)
            if child.stdout:
                child.stdout.read(1)
            while not child.stdout and not os.fstat(stdout.fileno()).st_size:
                pass
            child.send_signal(signal.SIGSTOP)
            time.sleep(1.1)
            child.send_signal(signal.SIGCONT)
            while child.stdout and child.stdout.read(1 << 20):
                pass
            return child.stderr.read().decode() if child.stderr else read_terminal(leader)

    @quick
    def test_long_work_into_a_file_shows_one_line_and_clears_it(self):
        with (self.folder / "out").open("wb") as file:
            shown = self.shown(file)
        self.assertRegex(shown, r"\A(\r\x1b\[K *\d+%  \d+ MB/s  [\w ]+ left)+\r\x1b\[K\Z")

    @quick
    def test_nothing_is_shown_otherwise(self):
        self.assertEqual(self.shown(subprocess.PIPE), "")
        with (self.folder / "out").open("wb") as file:
            self.assertEqual(self.shown(file, errors_on_terminal=False), "")
