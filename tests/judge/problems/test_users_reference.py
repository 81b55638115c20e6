"""Any challenge, against the user's own reference and generator."""

from unittest import mock

from support import ScriptTest, quick

from explain.records import reference as shrinker
from harness.cases import seeds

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

    def test_the_first_failing_input_is_reported_with_its_seed_every_time(self):
        first, second = (self.report(*self.arguments()) for _ in range(2))
        self.assertEqual(
            (first["failed_case"], first["smallest_input"]), ("seed 11", "-1 -2 -3 -4 -5 \n")
        )
        self.assertEqual((first["smallest_expected"], first["smallest_actual"]), ("-1\n", "0\n"))
        self.assertRegex(
            self.check(*self.arguments()).stdout, "in case seed 11.*\n.*printf -- '-1 "
        )
        for key in ("failed_case", "hints", "smallest_input"):
            self.assertEqual(first[key], second[key])

    def test_a_right_program_passes_without_the_built_in_cases(self):
        report = self.report(*self.arguments(program=REFERENCE, generator="echo $(($1 % 5)) 2"))
        names = [case["name"] for case in report["cases"]]
        self.assertEqual((report["result"], names), ("Success", [f"seed {n}" for n in range(1, 6)]))

    def test_a_generator_that_may_ignore_its_seed_is_never_a_plain_success(self):
        counter = f"echo >> '{self.shared}/n'; wc -l < '{self.shared}/n'"
        for generator, doubt in (
            ("echo $(($1 % 2))", "only 2 different inputs for 40 seeds"),
            (counter, "two different inputs for seed 1"),
            ("echo $(($1 % 5))", None),
        ):
            with mock.patch.object(seeds, "SEEDS", 40):
                report = self.report(*self.arguments("cat", "cat", generator))
            self.assertEqual(
                (report["result"], len(report["notes"])), ("Success", int(bool(doubt)))
            )
            self.assertRegex(
                "".join(report["notes"]), f"{doubt}.*first argument" if doubt else "^$"
            )

    @quick
    def test_a_reference_answers_inputs_that_lack_an_output_and_is_built_once(self):
        log = self.folder / "log"
        env = self.tool(
            "ocamlc",
            f"[ $# -gt 1 ] || exit; echo built >> '{log}'; "
            "printf '#!/bin/sh\\necho 9' > $2; chmod +x $2",
        )
        self.write("a.in", "6 3\n")
        self.write("b.in", "words\n")
        self.write("program.sh", "read -r; echo 9")
        report = self.report("--reference", self.write("slow.ml", ""), env=env)
        self.assertEqual((report["result"], len(report["cases"])), ("Success", 2))
        self.assertEqual(log.read_text(), "built\n")

    def test_a_saved_answer_is_used_where_the_reference_fails(self):
        self.case(".", "-3 -4\n", "0\n")
        report = self.report(*self.arguments(reference="exit 1")[:2])
        self.assertEqual(report["result"], "Success")
        self.assertIn("its expected output is used, since the reference", report["notes"][0])

    @quick
    def test_a_reference_that_contradicts_a_saved_answer_leaves_no_verdict(self):
        self.case(".", "-3 -4\n", "-3\n")
        for reference, printed in ((STARTS_AT_0, "`0`"), ("", "nothing")):
            both = f"on line 1, the saved answer has `-3`, and the reference prints {printed}"
            for program in (REFERENCE, reference, "echo 7"):
                arguments = self.arguments(program, reference)
                self.assert_no_verdict(self.check(*arguments), "case input.txt", both)
            saved = "--output", "output.txt", "--fixtures", "input.txt"
            self.assert_no_verdict(self.check(*arguments[:2], *saved), both)

    @quick
    def test_inputs_that_the_reference_cannot_answer_are_skipped_though_they_come_first(self):
        arguments = self.arguments("cat", "read n; [ $n -gt 9 ] && echo $n", "echo $1")
        with mock.patch.object(seeds, "SEEDS", 12):
            report = self.report(*arguments)
        self.assertEqual((report["result"], len(report["cases"])), ("Success", 3))
        self.assertRegex(report["notes"][0], r"^9 inputs ran with no answer \(`seed 1`, `seed 2`")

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


class SmallInputs(ScriptTest):
    """Each program is wrong only where a sum is 23."""

    SHOW = "print({}, total if {} or total != 23 else 0)"
    LINES = "for line in open(0):\n    total = sum(map(int, line.split()))\n    "

    def graded(self, loop, label, question, program=None):
        self.write("input.txt", question)
        reference = self.write("slow.py", loop + self.SHOW.format(label, True))
        self.write("program.py", program or loop + self.SHOW.format(label, False))
        return self.report("--reference", reference)

    @quick
    def test_without_a_reference_the_lines_behind_the_wrong_one_are_shown(self):
        self.case(
            ".",
            "".join(f"{n} 1\n" for n in range(1, 41)),
            "".join(f"= {n}\n" for n in range(2, 42)),
        )
        self.write("program.py", self.LINES + self.SHOW.format("'='", False))
        report = self.report()
        self.assertEqual((report["input_line"], report["smallest_input"]), (22, None))
        self.assertRegex(
            self.check().stdout,
            r"input  22 \| 22 1\n +line",
        )

    def test_without_a_reference_the_lines_behind_a_crash_are_shown(self):
        self.case(".", "40\n" + "".join(f"{n}\n" for n in range(-20, 20)), "1\n" * 40)
        self.write("program.py", "for _ in range(int(input())): n = int(input()); print(n // n)")
        self.assertEqual(self.report()["input_line"], 22)
        self.assertRegex(self.check().stdout, r"input  22 \| 0\n\nWhy:\n  - program.py:1")

    def test_a_slow_reference_still_shrinks(self):
        self.write("input.txt", "a\nb\n")
        self.write("program.sh", "tr b c")
        report = self.report("--reference", self.write("slow.sh", "sleep 0.4; cat"))
        self.assertEqual(report["smallest_input"], "b\n")

    def test_a_reference_that_hangs_on_every_cut_is_given_up(self):
        self.write("input.txt", "".join(f"{n}\n" for n in range(30)))
        self.write("program.sh", "cat >&2; echo wrong")
        log = self.shared / "log"
        body = f"[ $(wc -l) = 30 ] || {{ echo >> '{log}'; sleep 900; }}; echo right"
        report = self.report("--reference", self.write("slow.sh", body))
        self.assertEqual((report["result"], report["smallest_input"]), ("Wrong Answer", None))
        self.assertIn(len(log.read_text()), range(1, shrinker.MAX_HANGS + 1))

    @quick
    def test_one_line_of_forty_is_found(self):
        report = self.graded(self.LINES, "'='", "".join(f"{n} 1\n" for n in range(40)))
        self.assertEqual(report["smallest_input"], "22 1\n")

    def test_a_first_number_that_counts_the_lines_is_lowered(self):
        loop = "for _ in range(int(input())):\n    total = sum(map(int, input().split()))\n    "
        report = self.graded(loop, "'='", "4\n1 2\n3 4\n20 3\n5 6\n")
        self.assertEqual(report["smallest_input"], "1\n20 3\n")

    def test_any_other_first_number_stays_with_its_lines(self):
        loop = "for group in open(0).read().split('end')[:-1]:\n"
        loop += "    total = sum(map(int, group.split()[1:]))\n    "
        report = self.graded(loop, "'='", "2\n1 2\nend\n9\n20 1\n1 1\nend\n3\n4 4\nend\n")
        self.assertEqual(report["smallest_input"], "9\n20 1\n1 1\nend\n")

    def test_an_experiment_must_hold_on_the_whole_case(self):
        loop = "for line in open(0):\n    a, b = map(int, line.split())\n    "
        self.write("input.txt", "1 2\n700 30\n" + "4 5\n" * 2000 + "8 700\n")
        self.write("program.py", f"{loop}print(0 if a == 700 else a + b)")
        report = self.report("--reference", self.write("slow.py", f"{loop}print(a + b)"))
        self.assertEqual((report["smallest_input"], report["hint_kinds"]), ("700 30\n", []))

    def test_a_cut_with_another_answer_is_no_input(self):
        everything = "total = sum(map(int, open(0)))\n"
        report = self.graded(everything, "'='", "20\n1\n2\n", "print('=', len(open(0).read()))")
        self.assertIsNone(report["smallest_input"])

    def test_independent_lines_get_the_hints_on_read_loops_and_kept_state(self):
        for program, kind in (
            ("print('=', sum(map(int, input().split())))", "first-only"),
            (
                "total = 0\n" + self.LINES.replace("total =", "total +=") + "print('=', total)",
                "depends-on-other-lines",
            ),
        ):
            report = self.graded(self.LINES, "'='", "1 2\n30 4\n5 60\n7 8\n", program)
            self.assertEqual(report["hint_kinds"], [kind])
