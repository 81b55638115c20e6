"""Runs judge/check.py in a fork of the tests' process.

Starting Python and loading the judge take longer than most checks do.
"""

import os
import signal
import subprocess
import sys
import tempfile
import traceback

import check
import explain.budget
import explain.explainer
import explain.features
import explain.records.cases

# No test's result may depend on how busy the machine is.
explain.budget.DEFAULT_SECONDS = 900


def run_check(arguments, folder, variables, seconds):
    command = ["check.py", *map(str, arguments)]
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        child = os.fork()
        if not child:
            try:
                signal.alarm(seconds)
                _take_streams(stdout, stderr)
                os.chdir(folder)
                os.environ.clear()
                os.environ.update(variables)
                sys.argv, tempfile.tempdir = command, None
                check.run_script(check.main)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(1)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return subprocess.CompletedProcess(command, code, _text(stdout), _text(stderr))


def _take_streams(stdout, stderr):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(stdout.fileno(), 1)
    os.dup2(stderr.fileno(), 2)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__


def _text(file):
    file.seek(0)
    return file.read().decode()
