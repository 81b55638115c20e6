"""Hints from the runtime, the sanitizer build and the output's bytes."""

import json

from support import (
    ANSWER,
    KINDS_SEEN,
    SAMPLES,
    Challenge,
    edited,
    patched_check,
    quick,
)


class RuntimeFaults(Challenge):
    def told(self, name, text, question="1\n", answer="a\n", *more):
        if name.endswith("js"):
            self.needs("node")
        report = self.graded(name, text, question, answer, *more)
        return " ".join(report["hint_kinds"]), report["source_line"]

    def test_each_fault_gets_its_kind_and_its_line(self):
        """No sample prints or returns an undefined value, since that could vary."""
        thread = "import threading\ndef f():\n    input()[9]\nthreading.Thread(target=f).start()"
        array = "int main(void) {\n  volatile char a[1 << 24];\n  a[0] = 1;\n}"
        freed = "#include <stdlib.h>\nint main(void) {\n  volatile char *p = malloc(1);\n"
        freed += "  free((void *)p);\n"
        shift = "int main(int n) {\n  volatile int wide = 1 << 40 * n;\n  return 1;\n}"
        for name, text, kind, line in (
            ("p.py", thread, "index", 3),
            ("p.py", b"input()\nprint('caf\xe9')\n", "syntax", 2),
            ("p.py", "input()\n1 / 0", "division", 2),
            ("p.py", "input()\nprint(nothing)", "undefined-name", 2),
            ("p.js", "\nrequire('no-such-module');", "missing-module", 2),
            ("p.c", array, "stack-overflow", 1),
            ("p.c", freed + "  *p = 0;\n  return 1;\n}", "dangling", 5),
            ("p.c", "int main(void) {\n  *(volatile int *)8192 = 0;\n}", "bad-address", 2),
            ("p.c", shift, "undefined-behaviour", 2),
        ):
            self.assertEqual(self.told(name, text), (kind, line))

    def test_a_programs_own_words_are_not_the_runtimes(self):
        debug = '#include <stdio.h>\nint main(void) { fputs("%s\\n", stderr); return 3; }'
        for words in ("debug: runtime error: none", "out of memory"):
            self.assertEqual(self.told("p.c", debug % words), ("exit-code", None))
        for words in ("out of memory", "index out of range", "No such file"):
            self.assertEqual(self.told("p.py", f"raise Exception('{words}')"), ("exception", 1))

    def test_a_pass_under_a_longer_limit_says_nothing_of_a_time_out(self):
        text = "#include <unistd.h>\nint main(void) { char c; read(0, &c, 1); usleep(300000); }"
        kinds, _ = self.told("p.c", text, "1\n", "", "--timeout", 0.1)
        self.assertEqual(kinds.replace("still-running ", ""), "time-limit")

    def test_a_harmless_alarm_neither_leads_nor_gives_the_line(self):
        text = edited(
            SAMPLES / "success" / "right.c",
            '"039"',
            '"390"',
            "if (index)",
            "int n = 2147483647; n += hops; if (index)",
        )
        self.assertEqual(self.told("p.c", text, "6 3\n0 4\n", ANSWER), ("order overflow", None))

    def test_only_the_optimised_build_is_wrong(self):
        text = "#include <stdio.h>\nint main(void) {\n  getchar();\n"
        text += '#ifndef __OPTIMIZE__\n  puts("a");\n#endif\n}'
        self.assertEqual(self.told("p.c", text)[0], "right-when-checked")

    def test_memory_that_is_never_set_is_noticed_whatever_the_verdict(self):
        text = (
            '#include <stdio.h>\nint main(void) {\n  int n;\n  getchar();\n  printf("%d\\n", n);\n}'
        )
        for answer in ("0\n", "7\n"):
            # The verdict and the other hints depend on what the memory happens to hold.
            kinds, line = self.told("p.c", text, "1\n", answer)
            self.assertEqual(("unset-memory" in kinds.split(), line), (True, 5))

    @quick
    def test_facts_about_bytes(self):
        self.assertEqual(self.told("p.sh", "cat >&2; echo A")[0], "letter-case")
        self.assertEqual(self.told("p.sh", "cat >&2; kill -ABRT $$")[0], "signal")

    @quick
    def test_dredds_own_traps(self):
        self.assertEqual(
            self.told("p.c", "int main(void) {}".encode("utf-16"))[0].split()[0], "utf16-source"
        )
        cargo = 'fn main() { print!(env!("CARGO_PKG_NAME")); }'
        self.assertEqual(self.told("p.rs", cargo)[0], "no-cargo compile-error")

    @quick
    def test_a_finder_that_throws_loses_only_its_own_hint(self):
        arguments = (
            "--json",
            self.write("p.sh", "echo 1"),
            "--fixtures",
            self.case("c", "1\n", "2\n"),
        )
        command = patched_check("explain.output.differences", "REOPENS", None, *arguments)
        with self.start(command) as child:
            report = json.loads(child.communicate()[0])
        told = report["result"], report["hint_kinds"]
        self.assertEqual(told, ("Wrong Answer", ["judge-error"]))
        KINDS_SEEN.update(told[1])
