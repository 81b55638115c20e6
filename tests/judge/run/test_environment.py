"""A program runs as on dredd, whatever the user's shell has set."""

import sys
import unittest

from support import EXAMPLE, ScriptTest, quick, script

from harness.languages import languages

ON_LINUX = unittest.skipUnless(sys.platform == "linux", "it needs Linux")
FRAMES = "void f(int n) { volatile char a[1024]; a[0] = 0; if (n) f(n - 1); a[1] = 0; }\n"


class AsOnDredd(ScriptTest):
    @quick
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
            self.execute(script("check.py", "--help")).stdout, r"each case\s+\(default:\s+10,"
        )

    def test_seeking_in_the_output_works(self):
        text = "import os\nos.write(1, b'1 2 ')\nos.lseek(1, -1, 1)\nos.write(1, b'\\n')"
        report = self.report(self.write("p.py", text), "--fixtures", self.case("c", "", "1 2\n"))
        self.assertEqual(report["result"], "Success")

    @quick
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
            ("queue.py", "", []),
            ("code.py", "", []),
            ("stdout.py", "", []),
        ):
            report = self.report(self.write(name, text), "--fixtures", self.case("c", "", ""))
            self.assertEqual(report["hint_kinds"], kinds, (name, text))
