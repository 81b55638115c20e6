"""Any challenge, against the user's own reference and generator."""

from support import ScriptTest

GENERATOR = 'for ((n = 0; n <= $1 % 7; n++)); do printf "%d " $(($1 * 37 % 19 - 9 - n)); done; echo'
REFERENCE = "tr ' ' '\\n' | grep . | sort -n | tail -n 1"
STARTS_AT_0 = "read -r line; best=0; for n in $line; do ((n > best)) && best=$n; done; echo $best"


class Reference(ScriptTest):
    def arguments(self, program=STARTS_AT_0, reference=REFERENCE, generator=GENERATOR):
        self.write("program.sh", program)
        return [
            "--reference",
            self.write("r.sh", reference),
            "--generator",
            self.write("g.sh", generator),
        ]

    def test_the_shortest_failing_input_is_reported_with_its_seed_every_time(self):
        first, second = (self.report(*self.arguments()) for _ in range(2))
        self.assertEqual((first["failed_case"], first["difference"]["actual"]), ("seed 14", "0\n"))
        for key in ("failed_case", "hints", "smallest_input"):
            self.assertEqual(first[key], second[key])

    def test_a_right_program_passes_without_the_built_in_cases(self):
        report = self.report(*self.arguments(program=REFERENCE, generator="echo $(($1 % 5)) 2"))
        names = [case["name"] for case in report["cases"]]
        self.assertEqual((report["result"], names), ("Success", [f"seed {n}" for n in range(1, 6)]))

    def test_a_reference_answers_inputs_that_lack_an_output_and_is_built_once(self):
        log = self.folder / "log"
        env = self.tool(
            "ocamlc", f"echo built >> '{log}'; printf '#!/bin/sh\\necho 9' > $2; chmod +x $2"
        )
        self.write("a.in", "6 3\n")
        self.write("b.in", "words\n")
        self.write("program.sh", "echo 9")
        report = self.report("--reference", self.write("slow.ml", ""), env=env)
        self.assertEqual((report["result"], len(report["cases"])), ("Success", 2))
        self.assertEqual(log.read_text(), "built\n")

    def test_an_expected_output_that_the_reference_contradicts_is_not_used(self):
        self.case(".", "-3 -4\n", "0\n")
        report = self.report(*self.arguments()[:2])
        self.assertEqual(
            (report["result"], report["difference"]["expected"]), ("Wrong Answer", "-3\n")
        )
        self.assertIn("the reference's answer is used", report["notes"][0])
        report = self.report(*self.arguments(reference="exit 1")[:2])
        self.assertEqual(report["result"], "Success")
        self.assertIn("its expected output is used, since the reference", report["notes"][0])

    def test_helpers_find_their_headers_and_modules(self):
        self.write("program.sh", "cat")
        self.write("tools/lib/seed.h", "#define SEED(words) (words[1][0] - '0')")
        generator = '#include <stdio.h>\n#include "lib/seed.h"\n'
        generator += 'int main(int n, char **words) { printf("%d\\n", SEED(words) % 2); }'
        self.write("tools/gen.c", generator)
        self.write("tools/shared.py", "print(input())")
        self.write("tools/slow.py", "import shared")
        before = sorted(self.folder.rglob("*"))
        report = self.report("--reference", "tools/slow.py", "--generator", "tools/gen.c")
        self.assertEqual((report["result"], len(report["cases"])), ("Success", 2))
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_a_helper_that_fails_is_no_verdict(self):
        for helpers, cause in (
            (
                {"reference": "echo oops >&2; exit 3"},
                "r.sh failed with exit code 3 on the input of seed",
            ),
            ({"generator": "[ $1 != 4 ]"}, "g.sh failed with exit code 1 on seed 4"),
            ({"generator": "echo 1"}, "g.sh printed the same input for all"),
        ):
            self.assert_no_verdict(self.check("--json", *self.arguments(**helpers)), cause)
        self.write("input.txt", "1\n")
        self.assert_no_verdict(
            self.check("--reference", self.write("f.sh", "exit 1")), "f.sh failed"
        )
        self.assert_no_verdict(
            self.check("--reference", self.write("r.c", "no")), "does not compile"
        )
        self.assert_no_verdict(self.check("--generator", "g.sh"), "needs --reference")
