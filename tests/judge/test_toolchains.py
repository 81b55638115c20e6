"""Newer compilers than dredd's give dredd's verdict. The quoted messages are the real tools'."""

import shlex
import shutil
import sys
import unittest

from support import EXAMPLE, RIGHT, ScriptTest

from harness.dredd.tools import TOOLS
from harness.evidence.messages import sanitizers
from harness.run import java_main
from harness.run.installed import read_version

GCC_14 = "gcc (conda-forge gcc 14.4.0-7) 14.4.0"
# clang 23.1.3 printed this, with libc++ 22.1.2.
HARDENING = """\
include/c++/v1/__vector/vector.h:412: libc++ Hardening assertion __n < size() failed: \
vector[] index out of bounds
AddressSanitizer:DEADLYSIGNAL
=================================================================
==22004==ERROR: AddressSanitizer: ABRT on unknown address 0x0000000055f4 (pc 0x7fe2499b160c T0)
    #0 nptl/pthread_kill.c:44:76
    #3 <null>
    #4 include/c++/v1/__vector/vector.h:412:5
    #5 program.cpp:6:5
"""
# GCC 13 only warns about each line.
OLD_C = """static count;
int *pointer(void) { return 5; }
int nothing(x) { return; }
void something(void) { return 1; }
int main(void) { long *wide = pointer(); void (*f)(char) = nothing; return strlen("") + count; }
"""


class Messages(unittest.TestCase):
    def test_versions_are_read(self):
        for language, said, found in (
            ("C", GCC_14, ((14,), "")),
            ("C", "gcc (Debian 12.2.0-14+deb12u1) 12.2.0", ((12,), "")),
            ("C++", "g++ (conda-forge gcc 16.2.0-7) 16.2.0", ((16,), "")),
            ("C++", "clang version 23.1.3 (clangdev-feedstock)", ((23,), "clang version 23")),
            ("Java", "javac 25.0.2-internal", ((25,), "")),
            ("Java", "javac 25", ((25,), "")),
            ("Rust", "rustc 1.95.0 (59807616e 2026-04-14)", ((1, 95), "")),
            ("JavaScript", "v20.20.2", ((20,), "")),
            ("Bash", "GNU bash, version 5.2.15(1)-release (x86_64-pc-linux-gnu)", ((5, 2), "")),
            ("Python", "no such version", ((), "")),
        ):
            self.assertEqual(read_version(TOOLS[language], said), found, said)

    def test_a_hardening_assertion_is_an_index_past_the_end(self):
        fault = sanitizers.read(HARDENING, "program.cpp")
        self.assertEqual((fault.kind, fault.line), ("index", 6))

    def test_only_a_public_static_main_with_its_parameter_starts(self):
        for declaration, words in (
            ("public static void main(java.lang.String[])", ""),
            ("public static void main(java.lang.String...) throws java.io.IOException", ""),
            ("public void main(java.lang.String[])", "is not static"),
            ("static void main(java.lang.String[])", "not found"),
            ("public static void main()", "not found"),
        ):
            listing = f'Compiled from "p.java"\npublic class p {{\n  {declaration};\n}}\n'
            refusal = java_main.refusal_for(listing, "p").decode()
            self.assertEqual(refusal.partition(" in class")[0].partition("method ")[2], words)


class NewerTools(ScriptTest):
    def pretending(self, tool, version, real, dropped=""):
        """The real tool, but it gives another version and logs its arguments."""
        self.log = self.folder / "log"
        body = f"[ \"$1\" = --version ] && exec echo '{version}'\necho \"$*\" >> '{self.log}'\n"
        return self.tool(tool, f"{body}exec {real} $(echo \"$*\" | sed 's/{dropped}$//')")

    def graded(self, name, text, env, *more):
        return self.report(
            self.write(name, text), "--fixtures", self.case("c", "", ""), *more, env=env
        )

    def test_gcc_14_is_told_to_accept_old_c_in_both_builds(self):
        env = self.pretending("gcc", GCC_14, shutil.which("gcc"))
        self.assertEqual(self.graded("p.c", OLD_C, env)["result"], "Success")
        builds = self.log.read_text().splitlines()
        self.assertEqual([build.endswith(" -fpermissive") for build in builds], [True, True])

    def test_clang_accepts_old_c_as_dredd_does(self):
        self.needs("clang-19")
        report = self.graded("p.c", OLD_C, self.tool("gcc", 'exec clang-19 "$@"'), "--no-explain")
        self.assertEqual(report["result"], "Success", report["stderr"])

    def test_jdk_25_gets_release_21_and_may_not_start_an_instance_main(self):
        self.needs("javac")
        self.pretending("javac", "javac 25.0.2-internal", shutil.which("javac"), " --release 21")
        env = self.tool("java", "exit 0")  # That JDK would run it.
        report = self.graded("p.java", "class p { public void main(String[] words) {} }", env)
        self.assertEqual(
            (report["result"], report["hint_kinds"]), ("Execution Error", ["java-main"])
        )
        self.assertIn("p.java --release 21\n", self.log.read_text())

    def test_an_abort_in_new_words_is_still_reported(self):
        text = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n#ifndef __OPTIMIZE__\n"
        text += '  fputs("words of the future\\n", stderr), abort();\n#endif\n}'
        report = self.graded("p.c", text, None)
        told = report["result"], report["hint_kinds"], report["source_line"]
        self.assertEqual(told, ("Success", ["aborted"], 5))
        self.assertIn("words of the future", report["hints"][0])

    def test_a_note_comes_only_when_the_version_could_matter(self):
        wrong = self.write("wrong.py", "import math\nmath.newer(1)")
        unrelated = self.write("unrelated.py", "1 / 0")
        for version, notes in (
            ("3.9", [False, True, False]),
            ("3.12", [False] * 3),
            ("3.14", [True, False, False]),
        ):
            env = self.pretending("python3", f"Python {version}.1", shlex.quote(sys.executable))
            shown = [
                self.check(x, "--fixtures", EXAMPLE, "--quick", env=env)
                for x in (RIGHT, wrong, unrelated)
            ]
            note = f"note: this machine has Python {version}, but dredd has Python 3.12"
            self.assertEqual([note in each.stdout for each in shown], notes)
        report = self.report(wrong, "--fixtures", EXAMPLE, "--no-explain", env=env)
        self.assertEqual(report["toolchain"], "run with Python 3.14, but dredd has Python 3.12")
