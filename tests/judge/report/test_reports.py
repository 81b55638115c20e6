"""The reports as text, JSON and CSV, and the exit codes."""

import csv
import json
import os
import pty
import re
import sys

from support import (
    EXAMPLE,
    PROJECT,
    RIGHT,
    SAMPLES,
    ScriptTest,
    quick,
    read_terminal,
    script,
)

from harness.problems.dialer import Dialer

OWN_CASES = Dialer().cases(PROJECT)
WRONG = SAMPLES / "wrong-answer" / "missing_move_4_to_0.py"


class Reports(ScriptTest):
    @quick
    def test_a_pass_has_one_line_for_its_cases_and_then_the_courses_block(self):
        result = self.execute(script("check.py", RIGHT))
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        opening = f"  as the Knight's Dialer, on {len(OWN_CASES)} built-in cases"
        cases = rf"  {len(OWN_CASES)} cases  Success +\d+\.\d+ s(  \d+ MiB)?\n"
        block = r"\n  Result Success\n    Time \d+\.\d\d\n   Score 6\.00 / 6\.00\n"
        note = r"(  note: passed with Python.*\n)?"
        self.assertRegex(
            result.stdout, rf"\AChecking right.py \.\.\.\n{opening}\n{cases}{note}{block}\Z"
        )

    @quick
    def test_a_failure_shows_the_smallest_input_and_why_in_one_screen(self):
        lines = self.check(WRONG).stdout.splitlines()
        self.assertIn(
            "Where: the smallest failing input, line 1 of the output, in the numbers of `4 2`",
            lines,
        )
        self.assertIn("    input  printf '4 2\\n'", lines)
        self.assertIn("  >    1   40         43       line 17", lines)
        self.assertLess(lines.index("Why:"), 19)
        self.assertLessEqual(len(lines), 24)
        self.assertLessEqual(max(map(len, lines)), 80)

    @quick
    def test_json_has_dredds_keys_and_the_explanation(self):
        report = self.report(WRONG, "--fixtures", EXAMPLE)
        self.assertEqual(list(report)[:6], ["result", "score", "time", "value", "status", "cases"])
        self.assertEqual([report[key] for key in ("score", "value", "status")], [3, 6, 1])
        self.assertEqual(
            report["difference"], {"line": 8, "expected": "0404\n", "actual": "0434\n"}
        )
        self.assertEqual(report["smallest_expected"], "40\n" + report["smallest_actual"])

    @quick
    def test_status_is_dredds(self):
        for ending, status in (
            ("exit 1", -1),
            ("exit 128", 0),
            ("exit 139", -139),
            ("exit 255", -255),
            ("kill -SEGV $$", 11),
        ):
            report = self.report(self.write("program.sh", ending), "--fixtures", EXAMPLE)
            self.assertEqual((report["result"], report["status"]), ("Execution Error", status))

    def test_a_library_and_a_file_without_an_extension_get_dredds_replies(self):
        for name, text, expected in (
            ("program.rs", '#![crate_type = "lib"]', ("Execution Error", 1, ["cannot-start"])),
            ("program", "\x7fELF", ("Compilation Error", 1, ["extension"])),
        ):
            report = self.report(self.write(name, text), "--fixtures", self.case("c", "", "a\n"))
            self.assertEqual((report["result"], report["status"], report["hint_kinds"]), expected)

    @quick
    def test_json_keeps_its_keys_and_their_types(self):
        report = self.report(WRONG, "--fixtures", EXAMPLE)
        for kind, keys in (
            (str, "result failed_case stderr smallest_input smallest_expected smallest_actual"),
            (str, "source problem compiler_warnings"),
            (list, "cases not_run hints hint_kinds notes"),
            (type(None), "source_line error edited_source input_line"),
        ):
            self.assertEqual({type(report[key]) for key in keys.split()}, {kind})
        self.assertEqual((report["source"], report["hint_kinds"]), (str(WRONG), ["missing-move"]))

    def test_several_programs_get_a_row_each_and_the_worst_exit_code(self):
        sources = [RIGHT, "missing.py", WRONG]
        text = self.check(*sources, "--fixtures", EXAMPLE)
        rows = [re.split("  +", line)[1:] for line in text.stdout.splitlines()]
        self.assertEqual((text.returncode, rows[0]), (2, ["Success", "6.00"]))
        self.assertIn("\n\n3 programs: 1 Success, 1 No verdict, 1 Wrong Answer\n", text.stdout)
        self.assertEqual(rows[1], ["No verdict", "missing.py: No such file or directory"])
        self.assertRegex(
            "|".join(rows[2]), r"^Wrong Answer\|3.00\|Its numbers never move from 4 to 0"
        )
        lines = self.check(*sources, "--fixtures", EXAMPLE, "--json").stdout.splitlines()
        told = [(each["result"], bool(each["error"])) for each in map(json.loads, lines)]
        self.assertEqual(told, [("Success", False), (None, True), ("Wrong Answer", False)])
        self.assertEqual(self.check(WRONG, RIGHT, "--fixtures", EXAMPLE).returncode, 1)

    @quick
    def test_csv_has_a_row_for_each_source_and_no_formula(self):
        names = ['=1+1,"a"/p.py', "@b;=c/p.py", "+missing.py"]
        self.write(names[0], RIGHT.read_text())
        self.write(names[1], "input()\n1 / 0")
        result = self.check(*names, "--fixtures", EXAMPLE, "--csv")
        header, *rows = csv.reader(result.stdout.splitlines())
        self.assertEqual(
            ",".join(header), "source,verdict,score,cases passed,cases run,line,first hint"
        )
        self.assertEqual(rows[0][:6], [f"'{names[0]}", "Success", "6.00", "1", "1", ""])
        self.assertEqual(rows[1][:6], ["'@b;'=c/p.py", "Execution Error", "2.00", "0", "1", "2"])
        self.assertEqual((rows[2][1], rows[2][6][:2]), ("No verdict", "'+"))
        self.assertEqual(result.returncode, 2)
        self.assertEqual(
            len(self.check(RIGHT, "--csv", "--fixtures", EXAMPLE).stdout.splitlines()), 2
        )
        self.assert_no_verdict(self.check(RIGHT, "--csv", "--json"), "not both")

    def test_what_a_build_or_an_editor_left_beside_a_source_gets_no_row(self):
        names = ["a/program.o", "a/program.py", "a/program.py~", "b/program.txt"]
        for name in names:
            self.write(name, RIGHT.read_text())
        rows = self.check(*names, "--fixtures", EXAMPLE, "--json").stdout.splitlines()
        self.assertEqual([json.loads(row)["source"] for row in rows], names[1::2])

    def test_a_row_says_when_a_programs_own_cases_were_used(self):
        self.case("student", "", "easy\n")
        result = self.check(self.write("student/program.sh", "echo easy"), RIGHT)
        self.assertRegex(result.stdout, r"\A.*Success.*another challenge, on 1 case beside.*\n")

    def test_a_long_wait_is_shown_on_a_terminal_and_cleared(self):
        leader, follower = pty.openpty()
        program = self.write("program.sh", "sleep 1.5")
        command = script("check.py", program, "--fixtures", self.case("nap", "", ""))
        with self.start(command, {"TERM": "xterm"}, stderr=follower):
            os.close(follower)
            shown = read_terminal(leader)
        self.assertRegex(shown, r"(\r\x1b\[Krunning case nap: \d+ s)+\r\x1b\[K\Z")

    @quick
    def test_the_verdict_is_the_first_in_dredds_order(self):
        program = self.write("program.sh", 'read -r command; eval "$command"')
        for number, (command, result) in enumerate(
            [
                ("echo ' ok'", "Output Format Error"),
                ("echo no", "Wrong Answer"),
                ("exit 3", "Execution Error"),
                ("sleep 900", "Time Limit Exceeded"),
            ]
        ):
            self.case(f"cases/{number}", command, "ok\n")
            self.write("cases/3/timeout", "0.1")
            report = self.report(program, "--fixtures", "cases", "--no-explain")
            self.assertEqual(report["result"], result)

    def test_the_verdict_is_the_first_in_dredds_order_and_a_time_out_stops_the_run(self):
        program = self.write("program.sh", 'read -r command; eval "$command"')
        steps = [
            ("echo ' ok'", "Output Format Error"),
            ("echo no", "Wrong Answer"),
            ("echo ok", "Wrong Answer"),
            ("echo ok; exit 3", "Execution Error"),
            ("echo ok; sleep 30", "Time Limit Exceeded"),
            ("echo ok", "Time Limit Exceeded"),
        ]
        for number, (command, result) in enumerate(steps):
            self.case(f"cases/{number}", command, "ok\n")
            report = self.report(program, "--fixtures", "cases", "--timeout", 1)
            self.assertEqual(report["result"], result)
        self.assertEqual((len(report["cases"]), report["not_run"]), (5, ["5"]))
        text = self.check(program, "--fixtures", "cases", "--timeout", 1).stdout
        self.assertIn("Not run: 1 more case.", text)

    def test_memory_is_true_or_marked_as_a_bound(self):
        case = self.case("case", "", "")
        large = self.report(self.write("large.py", "held = b'x' * (200 << 20)"), "--fixtures", case)
        small = self.report(self.write("small.sh", ""), "--fixtures", case)
        self.assertFalse(large["cases"][0]["memory_is_upper_bound"])
        self.assertTrue(200 << 20 < large["cases"][0]["memory_bytes"] < 260 << 20)
        self.assertTrue(small["cases"][0]["memory_is_upper_bound"] or sys.platform == "darwin")

    @quick
    def test_colour_needs_a_terminal_and_no_no_color(self):
        for env, coloured in (({}, True), ({"NO_COLOR": "1"}, False)):
            leader, follower = pty.openpty()
            command = script("check.py", RIGHT, "--fixtures", EXAMPLE)
            with self.start(command, {"TERM": "xterm", **env}, stdout=follower):
                os.close(follower)
                shown = read_terminal(leader)
            self.assertIn("Success", shown)
            self.assertEqual("\x1b[" in shown, coloured)

    def test_a_closed_pipe_ends_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        with self.start(script("check.py", RIGHT), stdout=writer) as child:
            os.close(writer)
            self.assertEqual((child.stderr.read(), child.wait()), (b"", 141))
