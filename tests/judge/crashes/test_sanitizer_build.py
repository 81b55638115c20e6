"""What a build with extra checks finds, and what it must not claim."""

import shutil
import subprocess
from unittest import mock

from support import Challenge, quick

from explain import budget


class SanitizerBuild(Challenge):
    OVERRUN = (
        "#include <stdlib.h>\nint main(void) {\n  volatile char *p = malloc(2);\n  p[2] = 0;\n}"
    )

    @quick
    def test_a_pass_with_a_fault_stays_a_pass_with_a_warning(self):
        report = self.graded("p.c", self.OVERRUN, "", "")
        told = report["result"], report["hint_kinds"], report["source_line"]
        self.assertEqual(told, ("Success", ["index"], 4))

    def test_a_name_that_the_shortened_header_lacks_brings_the_whole_one_back(self):
        text = "#include <bits/stdc++.h>\n#define JOIN(a, b) a##b\n"
        text += "int main() {\n  std::JOIN(de, que)<int> items(2);\n  return 0 * items[2];\n}"
        report = self.graded("p.cpp", text, "", "")
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["index"], 5))

    def test_a_search_for_memory_errors_that_times_out_says_so(self):
        text = "int main(void) {\n#ifndef __OPTIMIZE__\n  for (;;);\n#endif\n}"
        with mock.patch.object(budget, "DEFAULT_SECONDS", 2):
            report = self.graded("p.c", text, "", "")
        self.assertEqual(report["result"], "Success")
        self.assertIn("The search for memory errors ran out of time.", str(report["hints"]))

    def test_a_stack_that_only_the_checks_exhaust_is_no_fault(self):
        text = "int f(int n) { return n ? f(n - 1) : 0; }\nint main(void) { return f(9000000); }"
        self.assertEqual(self.graded("p.c", text, "", "")["hints"], [])

    def test_one_odd_sanitizer_run_is_not_blamed_on_uninitialised_memory(self):
        # It counts its runs in a file, and only the first checked one is wrong.
        text = (
            f'#include <stdio.h>\nint main(void) {{ FILE *runs = fopen("{self.shared}/n", "a");\n'
        )
        text += "#ifndef __OPTIMIZE__\nfputc(0, runs);\n#endif\n"
        text += 'puts(ftell(runs) == 1 ? "odd" : "right"); }'
        report = self.graded("p.c", text, "", "right\n")
        self.assertEqual((report["result"], report["hints"]), ("Success", []))
        self.assertGreater((self.shared / "n").stat().st_size, 2)

    def test_a_function_without_its_return(self):
        text = "int calls;\nint f() {\n  calls++;\n}\nint main() { f(); __builtin_trap(); }"
        report = self.graded("p.cpp", text, "", "a\n", "--timeout", 2)
        self.assertEqual(report["hint_kinds"][0], "no-return")
        self.assertIn(report["source_line"], (2, 4))

    def test_a_compiler_that_cannot_fill_uninitialised_memory_still_checks(self):
        refusal = "echo unrecognized option -ftrivial-auto-var-init=pattern; exit 1"
        env = self.tool(
            "gcc", f'case "$*" in *auto-var*) {refusal};; esac; exec {shutil.which("gcc")} "$@"'
        )
        report = self.report(
            self.write("p.c", self.OVERRUN), "--fixtures", self.case("c", "", ""), env=env
        )
        self.assertEqual(report["hint_kinds"], ["index"])

    def test_missing_sanitizers_cost_one_line_and_nothing_else(self):
        program, case = self.write("p.c", self.OVERRUN), self.case("c", "", "")
        real = subprocess.check_output(["sh", "-c", "command -v gcc"], text=True).strip()
        env = self.tool("gcc", f'case "$*" in *sanitize*) exit 1;; esac; exec {real} "$@"')
        report = self.report(program, "--fixtures", case, env=env)
        self.assertEqual(
            (report["result"], report["hint_kinds"]), ("Success", ["no-checked-build"])
        )
