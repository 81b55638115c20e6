"""The ways in which a Mac differs, imitated on Linux."""

import json
import os
import shlex
import shutil
import sys
import unittest
from unittest import mock

from support import PROJECT, ScriptTest, quick

from harness.run.system import process

FRAMES = "void f(int n) { volatile char a[1024]; a[0] = 0; if (n) f(n - 1); a[1] = 0; }\n"
FAULTS = """#include <bits/stdc++.h>
int main() {
  std::vector<int> v(3);
  std::string s = "a";
  int fault = getchar();
  if (fault == 'i') v.reserve(9), v[3] = 1;
  if (fault == 'e') v.clear(), v.back() = 1;
  if (fault == 'a') v.at(3) = 1;
  if (fault == 's') s[5] = 1;
}"""
OVERRUN = "int a[3], after[9];\nint main(int n, char **) {\n  a[n + 2] = 1;\n}"
FIXED_STACK = """import resource, sys
sys.path.insert(0, sys.argv.pop(1))
real = resource.setrlimit
def setrlimit(kind, limits):
    if kind == resource.RLIMIT_STACK:
        raise ValueError("current limit exceeds maximum limit")
    real(kind, limits)
resource.setrlimit = setrlimit
import check
check.run_script(check.main)
"""


@unittest.skipUnless(sys.platform == "linux", "it imitates a Mac on Linux")
class Mac(ScriptTest):
    def graded(self, name, text, env=None):
        return self.report(self.write(name, text), "--fixtures", self.case("c", "", ""), env=env)

    def with_libcxx(self):
        """It is slow, so the test's one source is built only once with each command."""
        self.needs("clang++-19")
        body = f"""[ "$1" = --version ] && exec clang++-19 --version
            built="{self.folder}/$(echo "$*" | cksum)"
            [ -e "$built" ] || clang++-19 -stdlib=libc++ "$@" -o "$built" && cp "$built" p"""
        return self.tool("g++", body)

    def test_the_stack_is_dredds_though_python_cannot_set_it(self):
        command = [sys.executable, "-c", FIXED_STACK, PROJECT / "judge", "--json", "p.c"]
        command += ["--fixtures", self.case("c", "", "")]
        for soft, depth, result in ((8176, 6000, "Success"), (65520, 20000, "Execution Error")):
            self.write("p.c", f"{FRAMES}int main(void) {{ f({depth}); }}")
            printed = self.in_shell(f"ulimit -s 65520; ulimit -S -s {soft}", command).stdout
            self.assertEqual(json.loads(printed)["result"], result)
        self.write("p.c", "int main(void) {\n  *(volatile int *)0 = 0;\n}")
        report = json.loads(self.in_shell("ulimit -S -s 8176", command).stdout)
        self.assertEqual((report["status"], report["source_line"]), (11, 2))

    def test_libcxx_names_its_faults_and_has_gccs_catch_all_header(self):
        env, program = self.with_libcxx(), self.write("p.cpp", FAULTS)
        for fault, kind, line in zip("ieas", ("index", "empty", "index", "index"), range(6, 10)):
            report = self.report(program, "--fixtures", self.case("c", fault, ""), env=env)
            self.assertEqual((report["hint_kinds"], report["source_line"]), ([kind], line))

    def test_the_other_checks_go_on_when_address_sanitizer_hangs_or_is_missing(self):
        self.needs("clang++-19")
        hang = self.write("hang.h", 'extern "C" int pause(); static int hung = pause();')
        for failure in (f"set -- -include '{hang}' \"$@\"", "exit 1"):
            body = f'case "$*" in *address*) {failure};; esac; exec clang++-19 -stdlib=libc++ "$@"'
            report = self.graded("p.cpp", OVERRUN, self.tool("g++", body))
            told = report["result"], report["hint_kinds"], report["source_line"]
            self.assertEqual(told, ("Success", ["index", "no-address-checks"], 3))

    def test_its_assert_gets_its_line(self):
        said = "Assertion failed: (n > 0), function main, file p.c, line 4."
        text = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n"
        report = self.graded("p.c", f'{text}  fputs("{said}\\n", stderr), abort();\n}}')
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["assertion"], 4))

    def test_its_linker_names_the_missing_function(self):
        said = (
            'Undefined symbols for architecture arm64:\n  "_dial", referenced from:\n'
            "      _main in p-1.o\nld: symbol(s) not found for architecture arm64\n"
            "clang: error: linker command failed with exit code 1"
        )
        body = f'case "$*" in *" p.c"*) echo {shlex.quote(said)}; exit 1;; esac\n'
        env = self.tool("gcc", f'{body}exec {shutil.which("gcc")} "$@"')
        report = self.graded("p.c", "", env)
        self.assertIn("_dial", report["hints"][0])
        self.assertIn("_dial", report["stderr"])

    def test_every_case_starts_the_same_executable_file(self):
        log = self.shared / "log"
        text = "#include <stdio.h>\n#include <sys/stat.h>\nint main(int n, char **words) {\n"
        text += 'struct stat s; stat(words[0], &s); fopen("litter", "w");\n'
        text += f'fprintf(fopen("{log}", "a"), "%ld %ld\\n", s.st_ino, s.st_ctim.tv_nsec); }}'
        for name in "abcd":
            self.case(f"cases/{name}", "", "")
        self.report(self.write("p.c", text), "--fixtures", "cases")
        self.assertEqual(len(set(log.read_text().splitlines())), 2)  # dredd's and the checked one

    def test_a_plain_inline_function_gets_its_sanitizer_build(self):
        text = "inline int twice(int n) { return 2 * n; }\nint main(void) { return twice(0); }"
        self.assertEqual(self.graded("p.c", text)["hints"], [])

    @quick
    def test_a_python_that_cannot_tell_the_size_of_memory(self):
        with mock.patch.object(os, "sysconf", side_effect=ValueError):
            self.assertEqual(process.default_memory_limit(), 4 << 30)
