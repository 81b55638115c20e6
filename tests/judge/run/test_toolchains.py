"""Newer compilers than dredd's give dredd's verdict. The quoted messages are the real tools'."""

import ast
import csv
import json
import platform
import shlex
import shutil
import sys
import unittest
from unittest import mock

from support import EXAMPLE, LACKS_CBRT, PROJECT, RIGHT, ScriptTest, quick

from explain.crashes.messages import read_sanitizer
from harness.languages import python_launcher
from harness.languages.java import refusal_of_main
from harness.languages.languages import LANGUAGES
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
            ("Java", "javac 1.8.0_392", ((8,), "")),
            ("Rust", "rustc 1.95.0 (59807616e 2026-04-14)", ((1, 95), "")),
            ("JavaScript", "v20.20.2", ((20,), "")),
            ("Bash", "GNU bash, version 5.2.15(1)-release (x86_64-pc-linux-gnu)", ((5, 2), "")),
            ("Python", "no such version", ((), "")),
        ):
            tool = next(each.tool for each in LANGUAGES if each.name == language)
            self.assertEqual(read_version(tool, said), found, said)

    def test_a_hardening_assertion_is_an_index_past_the_end(self):
        fault = read_sanitizer(HARDENING, "program.cpp")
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
            refusal = refusal_of_main(listing, "p").decode()
            self.assertEqual(refusal.partition(" in class")[0].partition("method ")[2], words)


class NewerTools(ScriptTest):
    def pretending(self, tool, version, real, dropped=""):
        """The real tool, but it gives another version and logs its arguments."""
        self.log = self.shared / "log"
        body = (
            f"[ \"${{1##*-}}\" = version ] && exec echo '{version}'\necho \"$*\" >> '{self.log}'\n"
        )
        arguments = f"$(echo \"$*\" | sed 's/{dropped}$//')" if dropped else '"$@"'
        return self.tool(tool, f"{body}exec {real} {arguments}")

    def graded(self, name, text, env, *more):
        return self.report(
            self.write(name, text), "--fixtures", self.case("c", "", ""), *more, env=env
        )

    @quick
    def test_gcc_14_is_told_to_accept_old_c_in_both_builds(self):
        env = self.pretending("gcc", GCC_14, shutil.which("gcc"))
        self.assertEqual(self.graded("p.c", OLD_C, env)["result"], "Success")
        builds = self.log.read_text().splitlines()
        self.assertEqual([" -fpermissive" in build for build in builds], [True, True])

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

    def with_python(self, version):
        return self.pretending("python3", f"Python {version}", shlex.quote(sys.executable))

    def test_any_pass_gets_a_note_and_an_error_that_the_version_may_cause_no_verdict(self):
        wrong = self.write("wrong.py", LACKS_CBRT)
        unrelated = self.write("unrelated.py", "import math; math.cbtr(8)")
        for version, has_a_note, kind in (
            ("3.9.1", True, "other-version"),
            ("3.12.1", True, None),
            ("3.12.3", False, None),
            ("3.12.9", False, None),
            ("3.14.1", True, None),
        ):
            env = self.with_python(version)
            arguments = RIGHT, wrong, unrelated, "--fixtures", EXAMPLE, "--quick", "--json"
            right, *failed = map(json.loads, self.check(*arguments, env=env).stdout.splitlines())
            both = f"with Python {version}, but dredd has Python 3.12.3"
            self.assertEqual(both in (right["toolchain_note"] or ""), has_a_note)
            told = [(each["error_kind"], each["source_line"]) for each in failed]
            self.assertEqual(told, [(kind, 2), (None, 1)])
        shown = self.check(RIGHT, "--fixtures", EXAMPLE, "--no-explain", env=env).stdout
        self.assertIn(f"\n  note: passed {both}\n", shown)

    @quick
    def test_a_row_begins_with_what_another_version_could_change(self):
        cached = "import functools, sys\nsys.setrecursionlimit(9999)\n@functools.cache\ndef f(): 0"
        texts = {"a.py": LACKS_CBRT, "b.py": cached, "c.py": "", "d.py": ""}
        names = [self.write(*each) for each in texts.items()]
        arguments = "--fixtures", self.case("case", "", ""), "--no-explain", "--csv"
        result = self.check(*names, *arguments, env=self.with_python("3.10"))
        remarks = [row["first hint"] for row in csv.DictReader(result.stdout.splitlines())]
        self.assertRegex(remarks[0], "^`math.cbrt` needs Python 3.11")
        self.assertRegex(remarks[1], "^It passed with Python 3.10.*recursion through `@cache`")
        self.assertEqual((remarks[2:], result.stderr.count("passed with")), (["", ""], 1))


class Clang(ScriptTest):
    def graded(self, text):
        self.needs("clang++-19")
        arguments = self.write("p.cpp", text), "--fixtures", self.case("c", "", ""), "--no-explain"
        env = self.tool("g++", 'exec clang++-19 "$@"')
        return json.loads(self.check(*arguments, "--json", env=env).stdout)

    def test_a_narrowed_constant_is_refused_and_a_narrowed_variable_is_not(self):
        for value, result in (("1e9", "Compilation Error"), ("d", "Success")):
            report = self.graded(f"int main() {{\n  double d = 1;\n  int a[] = {{{value}}};\n}}")
            self.assertEqual(report["result"], result)

    def test_a_known_difference_is_named_only_where_the_source_shows_its_signs(self):
        unsynced = "std::ios::sync_with_stdio(false);"
        for body, words in (
            (f'{unsynced} std::cout << ""; printf("%s", "");', "`cout` and `printf`"),
            ("\n#define INF 1e18L\nlong a[] = {INF};", "narrows a value"),
            ("std::max(getchar(), getchar());", "from the right"),
            (f'{unsynced} std::cout << "";', "dredd has GCC 13$"),
        ):
            report = self.graded(f"#include <iostream>\nint main() {{ {body} }}")
            self.assertRegex(report["toolchain_note"], words)

    def test_an_error_that_gcc_13_would_not_give_says_so(self):
        report = self.graded("int main(int n, char **) {\n  int a[n] = {0};\n}")
        self.assertRegex(report["error"], "^initialising an array .* needs GCC 13")
        self.assertEqual((report["result"], report["source_line"]), (None, 2))

    def test_an_error_in_a_template_gets_the_line_that_uses_it(self):
        text = "#include <set>\nstruct P {};\nint main() {\n  std::set<P>().insert(P{});\n}"
        self.assertEqual(self.graded(text)["source_line"], 4)


class DreddsOwnTools(ScriptTest):
    @quick
    def test_python_3_12_grades_if_it_runs_and_a_version_managers_stub_does_not(self):
        answers = '[ "$1" = --version ] && exec echo Python {}; echo {}'
        self.tool("python3", answers.format("3.9.2", "usual"))
        for body, used in ((answers.format("3.12.3", "exact"), "exact"), ("exit 127", "usual")):
            arguments = self.write("p.py", ""), "--fixtures", self.case("c", "", f"{used}\n")
            report = self.report(*arguments, env=self.tool("python3.12", body))
            told = report["result"], report["toolchain_note"] is None
            self.assertEqual(told, ("Success", used == "exact"))

    @quick
    def test_those_in_the_home_folder_grade_and_a_helper_keeps_the_users_own(self):
        answers = '[ "$1" = --version ] && exec echo Python {}; cat >&2; echo {}'
        env = self.tool("python3", answers.format("3.9.2", "usual"))
        own = self.write("my home/dredd-tools/bin/python3", "#!/bin/sh\n")
        own.chmod(0o755)
        env["HOME"] = str(self.folder / "my home")
        arguments = self.write("p.py", ""), "--fixtures", self.write("a.in", "1\n")
        for body, result in ((answers.format("3.12.3", "own"), "Wrong Answer"), ("", "Success")):
            own.write_text(f"#!/bin/sh\n{body}")
            report = self.report(*arguments, "--reference", "p.py", "--no-explain", env=env)
            self.assertEqual(report["result"], result)

    @quick
    @unittest.skipUnless(platform.libc_ver()[0] == "glibc", "only glibc has these checks")
    def test_the_c_library_checks_as_on_ubuntu(self):
        start = '#include <stdio.h>\nint main(int n, char **words) {\n  char text[9] = "a";\n'
        for call, result, line in (
            ('sprintf(text, "%s%d", text, n)', "Wrong Answer", None),
            ('snprintf(text, 99, "a%d", n)', "Execution Error", 4),
        ):
            program = self.write("p.c", f"{start}  {call};\n  puts(text);\n}}")
            report = self.report(program, "--fixtures", self.case("c", "", "a1\n"))
            self.assertEqual((report["result"], report["source_line"]), (result, line))

    def gcc_12_and_13(self, flags):
        real, answer = shutil.which("gcc"), '[ "$1" = --version ] && exec echo gcc'
        self.tool("gcc", f'{answer} 12.2.0; exec {real} "$@"')
        return self.tool("gcc-13", f'{answer} 13.3.0; exec {real} {flags} "$@"')

    @quick
    def test_a_gcc_13_that_cannot_build_is_passed_over(self):
        program = self.write("p.c", '#include <stdio.h>\nint main(void) { puts("1"); }')
        arguments = program, "--fixtures", self.case("c", "", "2\n"), "--no-explain"
        report = self.report(*arguments, env=self.gcc_12_and_13("-nostdinc"))
        self.assertEqual(report["result"], "Wrong Answer")

    def test_a_difference_between_two_compilers_is_not_called_undefined_behaviour(self):
        text = "#include <stdio.h>\n#ifndef N\n#define N 2\n#endif\n"
        program = self.write("p.c", text + 'int main(void) { printf("%d\\n", N); }')
        case = self.case("c", "", "2\n")
        report = self.report(program, "--fixtures", case, env=self.gcc_12_and_13("-DN=1"))
        self.assertEqual((report["result"], report["hint_kinds"]), ("Wrong Answer", []))

    def test_a_gcc_13_without_sanitizers_leaves_the_sanitizer_build_to_the_usual_compiler(self):
        real = shutil.which("gcc")
        self.tool("gcc", f'[ "$1" = --version ] && exec echo gcc 12.2.0; exec {real} "$@"')
        body = 'case "$*" in --version) exec echo gcc-13 13.3.0;; *sanitize*) exit 1;; esac\n'
        env = self.tool("gcc-13", f'{body}exec {real} -DEXACT "$@"')
        text = "#include <stdio.h>\nint a[2], b[9];\nint main(int n, char **words) {\n"
        text += '  a[n + 1] = 1;\n#ifdef EXACT\n  puts("exact");\n#endif\n}'
        case = self.case("c", "", "exact\n")
        report = self.report(self.write("p.c", text), "--fixtures", case, env=env)
        told = report["result"], report["hint_kinds"], report["source_line"]
        self.assertEqual(told, ("Success", ["index"], 4))


class OldPython(ScriptTest):
    @quick
    def test_each_command_parses_on_python_3_6_and_then_says_what_it_needs(self):
        for path in (*PROJECT.glob("judge/*.py"), PROJECT / "judge/harness/__init__.py"):
            ast.parse(path.read_bytes(), path, feature_version=(3, 6))
            self.assertNotIn("__future__", path.read_text(encoding="utf-8"))
        code = "import sys; sys.version_info = (3, 8, 0); sys.path[0] = sys.argv[1]; import check"
        result = self.execute([sys.executable, "-c", code, PROJECT / "judge"])
        self.assert_no_verdict(result, "needs Python 3.9 or later")


class Launcher(ScriptTest):
    @quick
    def test_an_annotation_is_worked_out_where_python_3_12_does_so(self):
        for text, names in (
            ("def f(a: List[int]) -> Out: pass", ["List[int]", "Out"]),
            ("x: Top = 1\ndef f():\n  y: Local = 1", ["Top"]),
            ("def f():\n  class C:\n    if 0: pass\n    else: x: Field", ["Field"]),
            ("try: pass\nexcept E:\n  def f(a: Caught): pass", ["Caught"]),
            ("from __future__ import annotations\ndef f(a: List): pass", []),
        ):
            with mock.patch.object(python_launcher, "ast", ast, create=True):
                nodes = ast.walk(python_launcher.like_dredds(text.encode(), "p.py"))
            statements = [ast.unparse(node) for node in nodes if isinstance(node, ast.Expr)]
            self.assertEqual(statements, names)

    def test_the_line_of_a_time_out_is_found_without_the_signal_of_a_crash(self):
        text = "import signal\nsignal.signal(signal.SIGABRT, signal.SIG_IGN)\ninput()\n"
        text += "while True: pass\n"
        case = self.case("c", "1\n", "a\n")
        report = self.report(self.write("p.py", text), "--fixtures", case, "--timeout", 2)
        self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("still-running", 4))
