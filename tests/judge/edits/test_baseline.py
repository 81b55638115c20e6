"""Ordinary habits hide no bug from the search, and a search that cannot work says so."""

import json
import sys
import unittest
from unittest import mock

from support import SEARCH, ScriptTest, quick, script, with_mutation

from explain.edits import search
from explain.edits.running import batch, one_by_one

# Each program should print the product of each pair. The line with `a + b` is its bug.
QUESTION, ANSWER = "2 3\n4 5\n6 7\n", "6\n20\n42\n"
PYTHON = "for line in LINES:\n    a, b = map(int, line.split())\n    print(a + b)\n"
C = """int main(void) {
  for (int a, b; scanf("%d%d", &a, &b) == 2;)
    printf("%d\\n", a + b);
}
"""
# Only a batch makes `main` a macro, and only a wrong mutant looks at uninitialised memory.
CRASHES_ON_A_PATTERN = """#include <stdio.h>
int main(void) {
  volatile char unset[99];
  for (int a, b; scanf("%d%d", &a, &b) == 2;) {
    int result = a + b;
#ifdef main
    if (result != a * b && *unset) __builtin_trap();
#endif
    printf("%d\\n", result);
  }
}
"""


def python(before, lines="open(0)"):
    return "p.py", f"{before}\n{PYTHON.replace('LINES', lines)}"


def c(name, before, *change):
    return name, f"#include <stdio.h>\n{before}\n{C.replace(*change) if change else C}"


HABITS = {
    "fileinput_and_its_own_path": python("import fileinput\n__file__", "fileinput.input()"),
    "prints_at_exit": python(
        "import atexit, io, os, sys\nsys.stdout = held = io.StringIO()\n"
        "atexit.register(lambda: os.write(1, held.getvalue().encode()))"
    ),
    "slow_start": python("import time\nwhile time.process_time() < 0.06: pass"),
    "changes_a_module": python("import math\nassert math.pi\nmath.pi = None"),
    "leaves_a_file": python("open('requests', 'x')"),
    "needs_a_real_process": python("import sys\nassert 'resource' not in sys.modules"),
    "plain_inline": c("p.c", "inline int same(int n) { return n; }", "a + b", "same(a + b)"),
    "macro": c("p.c", "#define SAME(n) (n)", "a + b", "SAME(a + b)"),
    "prototype": (
        "p.c",
        c("p.c", "int both(int, int);", "a + b", "both(a, b)")[1]
        + "int both(int a, int b) { return a + b; }\n",
    ),
    "large_array": c("p.cpp", "long table[9000][9000];", "a + b", "(int)(table[a][b] = a + b)"),
    "local_header_and_own_hash": c(
        "p.cpp",
        '#include <functional>\n#ifdef MINE\n#include "mine.h"\n#endif\nstruct Key {};\n'
        "namespace std { template <> struct hash<Key> {}; }",
    ),
}


class Baseline(ScriptTest):
    def arguments(self, name, text):
        case = self.case("c", QUESTION, ANSWER)
        return self.write(name, text), "--fixtures", case, "--timeout", 60, "--json"

    def assert_found(self, report, text):
        line = text[: text.index("a + b")].count("\n") + 1
        self.assertEqual((report["hint_kinds"], report["source_line"]), (["edit-passes"], line))

    def search(self, name, text):
        self.assert_found(self.report(*self.arguments(name, text), env=SEARCH), text)

    def test_a_batch_gets_its_headers_as_the_source_has_set_them_up(self):
        before = "#define NDEBUG\n#include <assert.h>"
        for name in ("p.c", "p.cpp"):
            with with_mutation("C" if name == "p.c" else "C++", single_builds=0):
                self.search(*c(name, before, "  for", "  assert(0);\n  for"))

    @quick
    def test_the_first_round_is_built_once_though_some_mutants_do_not_compile(self):
        """A pointer cannot be multiplied, and one mutant does that."""
        program = c("p.c", "", "  for", '  const char *text = "ab" + 1;\n  (void)text;\n  for')
        once = mock.patch.object(batch, "MAX_BUILDS", 1)
        with once, with_mutation("C", rounds=(150,), single_builds=0):
            self.search(*program)

    @quick
    def test_a_python_batch_finds_the_edit_whether_or_not_it_waits_for_its_baseline(self):
        """The least limit is far above the first program's time, and below the second's."""
        for start_up, program in ((500, python("")), (1, HABITS["slow_start"])):
            with with_mutation("Python", start_up=start_up, rounds=(30,), single_builds=0):
                self.search(*program)

    def test_a_batch_that_does_not_build_falls_back_on_single_mutants(self):
        self.search(*c("p.c", "typedef int knight_mutants;"))

    @quick
    def test_single_mutants_give_the_same_report_with_any_number_of_processors(self):
        """The first two edits both pass, on different lines."""
        text = "#include <stdio.h>\ntypedef int knight_mutants;\nint main(void) {\n  getchar();\n"
        text += (
            '  printf("%s", 1 < 1 ? "6\\n20\\n42\\n" :\n    2 < 2 ? "6\\n20\\n42\\n" : "");\n}\n'
        )
        for count in (1, 4):
            with mock.patch.object(one_by_one, "worker_count", return_value=count):
                report = self.report(*self.arguments("p.c", text), env=SEARCH)
            self.assertEqual((report["hint_kinds"][0], report["source_line"]), ("edit-passes", 5))

    @quick
    @unittest.skipUnless(sys.platform == "linux", "it relies on a new heap holding zeros")
    def test_uninitialised_memory_holds_nothing_of_the_batchs_own(self):
        """Only a batch makes `main` a macro, and here only a batch can find the edit."""
        looks = "#ifdef main\n  volatile signed char unset[9000], *heap = __builtin_malloc(9000);\n"
        looks += "  for (int i = 0; i < 9000; i++) if (unset[i] != *unset || heap[i]) return 1;\n"
        with with_mutation("C", single_builds=0):
            self.search(*c("p.c", "", "  for", f"{looks}#endif\n  for"))

    def test_mutants_that_pass_on_only_one_kind_of_uninitialised_memory_take_no_confirmation(self):
        """In a batch, a likelier edit passes only on zeros, or only on the pattern."""
        for luck in ("!*unset", "*unset"):
            looks = f"  volatile char unset[99];\n#ifdef main\n  if (1 < 1 && {luck})"
            looks += ' return puts("6\\n20\\n42"), 0;\n#endif\n  for'
            with mock.patch.multiple(search, MAX_CONFIRMATIONS=2, MAX_FIRST_EDITS=0):
                self.search(*c("p.c", "", "  for", looks))

    def test_a_baseline_that_only_the_pattern_crashes_does_not_stop_the_batch(self):
        with with_mutation("C", single_builds=0):
            self.search("p.c", CRASHES_ON_A_PATTERN)

    @unittest.skipUnless(sys.platform == "linux", "it relies on a fresh stack holding zeros")
    def test_a_mutant_that_needs_zeros_as_the_program_does_gets_one_of_few_single_builds(self):
        looks = '  volatile char unset[99];\n#ifdef main\n  if (*unset) puts("");\n#endif\n  for'
        with with_mutation("C", single_builds=3):
            self.search(*c("p.c", "", "  for", looks))

    def test_a_printed_address_does_not_fail_the_baseline(self):
        report = self.report(*self.arguments("p.py", "input()\nprint(object())\n"), env=SEARCH)
        self.assertEqual(report["hint_kinds"], ["not-the-digits"])

    def test_mutants_do_not_pile_up_memory(self):
        measure = (
            "import resource, subprocess, sys; subprocess.call(sys.argv[1:]);"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"
        )
        for name, text in (
            python("seen = [None] * 1_000_000\ndef keeps_it_alive(): return seen"),
            c("p.cpp", "#include <vector>\nstruct Key {};\nstd::vector<long> seen(1'000'000);"),
        ):
            command = [
                sys.executable,
                "-c",
                measure,
                *script("check.py", *self.arguments(name, text)),
            ]
            result = self.execute(command, env=SEARCH)
            self.assert_found(json.loads(result.stdout), text)
            self.assertLess(
                int(result.stderr) << (0 if sys.platform == "darwin" else 10), 400 << 20
            )


for habit, program in HABITS.items():
    setattr(Baseline, f"test_{habit}", lambda self, program=program: self.search(*program))
