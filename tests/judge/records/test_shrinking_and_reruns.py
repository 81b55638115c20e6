"""Smaller inputs and second runs. A report claims only what they showed."""

import random
import subprocess
from unittest import mock

from support import (
    ANSWER,
    EXAMPLE,
    RIGHT,
    SAMPLES,
    Challenge,
    edited,
    patched_check,
    quick,
)

from explain.records import shrinking
from harness.check import repeats
from harness.model.source import Source
from harness.problems import dialer
from harness.report.tables import printf_command
from harness.run.program import Program


class ShrinkingAndReruns(Challenge):
    def test_an_expected_file_without_its_final_newline_is_to_blame(self):
        report = self.graded("p.py", RIGHT.read_text(), "6 3\n0 4\n", ANSWER[:-1])
        self.assertEqual(
            (report["hint_kinds"], report["smallest_input"]), (["expected-lacks-newline"], None)
        )

    def test_a_slow_start_is_not_taken_for_a_hang_on_a_smaller_input(self):
        text = edited(
            RIGHT,
            "import sys",
            "import sys, time\ntime.sleep(0.8)",
            "    if index",
            "    while hops == '4': pass\n    if index",
        )
        report = self.graded("p.py", text, "6 3\n0 4\n", ANSWER, "--timeout", 1.5)
        self.assertIsNone(report["smallest_input"])
        self.assertIn("Where: case c\n", self.text())

    @quick
    def test_shrinking_that_runs_out_is_not_called_minimal(self):
        arguments = SAMPLES / "wrong-answer" / "missing_move_6_to_0.py", "--fixtures", EXAMPLE
        command = patched_check("explain.records.shrinking", "SPARED_RUNS", 78, *arguments)
        self.assertRegex(
            self.execute(command).stdout,
            r"smallest failing input found in case example.*\n.*'6 2\\n'",
        )

    @quick
    def test_the_wrong_pair_among_many_is_found_in_two_runs(self):
        pairs = [dialer.Pair("5", 3)] * 40 + [dialer.Pair("6", 2), dialer.Pair("1", 1)]
        case = self.case("c", dialer.input_of(pairs), b"".join(dialer.output(pairs)))
        arguments = SAMPLES / "wrong-answer" / "missing_move_6_to_0.py", "--fixtures", case
        command = patched_check("explain.records.shrinking", "SPARED_RUNS", 78, *arguments)
        self.assertIn("printf '6 2\\n'", self.execute(command).stdout)

    @quick
    def test_smaller_inputs_run_side_by_side_only_in_the_sandbox(self):
        for sandbox, runs in ((mock.Mock(), 2), (None, 1)):
            rerunner = mock.Mock(program=mock.Mock(sandbox=sandbox), runs_left=80)
            failed = rerunner.run.return_value = mock.Mock(run=mock.Mock(stop=None))
            shrinking._one_step(failed, [b"1", b"2", b"3"], rerunner)
            self.assertEqual(len(rerunner.run.call_args_list), runs)

    @quick
    def test_a_smaller_input_must_fail_in_the_same_way(self):
        text = edited(
            RIGHT,
            "    if index",
            "    1 / (int(hops) - 1), [][int(hops) // 3 :][0] if hops > '2' else 0\n    if index",
        )
        report = self.graded("p.py", text, "6 3\n0 4\n", ANSWER)
        self.assertEqual((report["hint_kinds"][0], report["smallest_input"]), ("index", "6 3\n"))

    @quick
    def test_a_printed_command_gives_the_very_bytes(self):
        rng = random.Random(1)
        inputs = [bytes(rng.choices(b"-7%'\\\n\r\t \0\xff$`", k=6)) for _ in range(200)]
        printed = subprocess.check_output(["bash", "-c", ";".join(map(printf_command, inputs))])
        self.assertEqual(printed, b"".join(inputs))

    @quick
    def test_results_that_vary_are_told_first_and_no_cause_is_named(self):
        mark = self.shared / "mark"
        wrong = f"printf '{ANSWER}' | sed s/^0//"
        for later in (f"printf '{ANSWER}'", f"{wrong} | sort"):
            mark.unlink(missing_ok=True)
            body = f"cat >&2; if [ -e '{mark}' ]; then {later}; else touch '{mark}'; {wrong}; fi"
            report = self.graded("p.sh", body, "6 3\n0 4\n", ANSWER)
            told = report["result"], report["hint_kinds"], report["smallest_input"]
            self.assertEqual(told, ("Wrong Answer", ["varies"], None))

    @quick
    def test_a_result_that_changes_only_on_the_tenth_run_is_told(self):
        for usual, rare in (("a", "b"), ("b", "a")):
            count = self.shared / usual
            body = f"read -r; echo >> {count}; [ $(wc -l < {count}) = 10 ] && echo {rare} && exit"
            report = self.graded("p.sh", f"{body}\necho {usual}", "1\n", "a\n")
            self.assertEqual((report["result"], report["hint_kinds"]), ("Wrong Answer", ["varies"]))

    def test_c_that_passes_many_cases_is_still_run_again(self):
        for number in range(15):
            self.case(f"cases/{number}", f"{number}\n", "a\n")
        text = f'#include <stdio.h>\nint main(void) {{ FILE *f = fopen("{self.shared}/n", "a");\n'
        text += 'fputc(0, f); puts(ftell(f) == 40 ? "b" : "a"); }'
        report = self.report(self.write("p.c", text), "--fixtures", "cases")
        self.assertEqual((report["result"], report["hint_kinds"][0]), ("Wrong Answer", "varies"))

    @quick
    def test_every_mode_repeats_every_case_however_many_there_are(self):
        count = self.shared / "count"
        body = f"[ $(cat) = 11 ] && echo >> {count} && [ $(wc -l < {count}) = 3 ] || echo a"
        for number in range(12):
            self.case(f"cases/{number}", f"{number}\n", "a\n")
        for mode in ([], ["--quick"], ["--no-explain"]):
            count.unlink(missing_ok=True)
            report = self.report(self.write("p.sh", body), "--fixtures", "cases", *mode)
            self.assertEqual(
                (report["result"], report["failed_case"] or "11"), ("Wrong Answer", "11")
            )

    @quick
    def test_only_a_program_that_can_vary_is_repeated(self):
        for name, text, varies in (
            ("p.py", "import sys, heapq\nfor x in open(0): print({x: f'{x}'}.keys())", False),
            ("p.py", "print(max(set(input())))", True),
            ("p.py", "print({x for x in input()})", True),
            ("p.py", "print({}.keys() | 'ab')", True),
            ("p.py", "from random import *", True),
            ("p.py", "open('/dev/urandom')", True),
            ("p.rs", "use std::collections::BTreeMap; // not a HashMap", False),
            ("p.rs", "use std::collections::HashMap;", True),
            ("p.c", "int main(void) {}", True),
        ):
            program = Program(Source(name, text.encode()), self.folder, None, sandbox=None)
            self.assertEqual(repeats.can_vary(program), varies, text)

    def test_a_pass_on_a_huge_answer_is_not_repeated(self):
        count = self.shared / "count"
        body = f"read -r; echo >> {count}; yes | head -n 600000"
        report = self.graded("p.sh", body, "1\n", "y\n" * 600_000)
        self.assertEqual((report["result"], count.read_text()), ("Success", "\n"))

    def test_unconfined_runs_that_disturb_each_other_do_not_fail_the_program(self):
        lock = self.shared / "lock"
        for number in range(5):
            self.case(f"cases/{number}", "0.05\n" if number else "0\n", "alone\n")
        body = f"mkdir '{lock}' || exit; sleep $(cat); rmdir '{lock}'; echo alone"
        report = self.report(self.write("p.sh", body), "--fixtures", "cases", "--unconfined")
        self.assertEqual([case["result"] for case in report["cases"]], ["Success"] * 5)

    def test_a_rare_failure_is_not_lost_for_having_had_company(self):
        for name in "abc":
            self.case(f"cases/{name}", f"{name}\n", "right\n")
        body = f"cd '{self.shared}'; read -r name; echo >> $name; case $name$(grep -c '' $name) in "
        body += "b1) echo wrong;; *) echo right;; esac"
        report = self.report(self.write("p.sh", body), "--fixtures", "cases")
        self.assertEqual((report["result"], report["hint_kinds"]), ("Wrong Answer", ["varies"]))

    def test_one_small_case_is_enough_to_find_the_whole_table(self):
        text = edited(RIGHT, '"017"', '"17"', '"13"', '"1"')
        self.assertIn(
            "6 to 0 or 8 to 3", self.graded("p.py", text, "6 2\n", "60\n61\n67\n")["hints"][0]
        )
        self.assertIn(
            "from key  6    8\n      a knight  017  13\n      yours     17   1\n", self.text()
        )

    def test_reopening_standard_input_is_not_called_leaving_it_unread(self):
        report = self.graded("p.py", "print(open('/dev/stdin').read().strip())", "1\n", "2\n")
        self.assertEqual(report["hint_kinds"], [])
