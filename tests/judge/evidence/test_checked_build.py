"""What a report shows and claims for any challenge: only what was seen."""

import json
import random
import shutil
import subprocess
import unittest
from unittest import mock

from support import (
    ANSWER,
    EXAMPLE,
    KINDS_SEEN,
    RIGHT,
    SAMPLES,
    ScriptTest,
    edited,
    kinds_of,
    patched_check,
)

from harness.evidence import growth
from harness.evidence.messages.faults import fault_of
from harness.hints.build.uploads import upload_warnings
from harness.model.failure import Failure
from harness.model.outcome import Outcome, Run, Stop, Trial
from harness.model.source import Source
from harness.model.verdict import SUCCESS, TIME_LIMIT_EXCEEDED
from harness.problems.count.problem import Count
from harness.problems.dialer.problem import Dialer
from harness.report.tables import printf_command

FUSSY = edited(RIGHT, "sys.stdin", "open(0, newline='')", "line.split()", "line[:-1].split(' ')")
FUSSY = FUSSY.replace("int(hops)", "int(hops.replace('\\r', 'x'))")


class Challenge(ScriptTest):
    def graded(self, name, text, question, answer, *more):
        self.arguments = [
            self.write(name, text),
            "--fixtures",
            self.case("c", question, answer),
            *more,
        ]
        return self.report(*self.arguments)

    def text(self):
        return self.check(*self.arguments).stdout


class OnlyWhatWasSeen(Challenge):
    def test_an_untidy_input_is_named_and_nothing_is_shrunk(self):
        for question, flaw in (("6 3\r\n0 4\r\n", "CRLF"), ("6 3\n0 4\n\n", "blank last line")):
            report = self.graded("p.py", FUSSY, question, ANSWER)
            self.assertEqual(
                (report["hint_kinds"][0], report["smallest_input"]), ("untidy-input", None)
            )
            self.assertIn(flaw, report["hints"][0])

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
        self.assertNotIn("endless-read-loop", report["hint_kinds"])
        self.assertIn("Where: case c\n", self.text())

    def test_a_search_that_runs_out_is_not_called_minimal(self):
        arguments = SAMPLES / "wrong-answer" / "missing_move_6_to_0.py", "--fixtures", EXAMPLE
        command = patched_check("harness.evidence.shrink", "SPARED_RUNS", 78, *arguments)
        self.assertRegex(
            self.execute(command).stdout,
            r"smallest failing input found in case example.*\n.*'6 2\\n0 2\\n'",
        )

    def test_a_smaller_input_must_fail_in_the_same_way(self):
        text = edited(
            RIGHT,
            "    if index",
            "    1 / (int(hops) - 1), [][int(hops) // 3 :][0] if hops > '2' else 0\n    if index",
        )
        report = self.graded("p.py", text, "6 3\n0 4\n", ANSWER)
        self.assertEqual((report["hint_kinds"][0], report["smallest_input"]), ("index", "6 3\n"))

    def test_a_printed_command_gives_the_very_bytes(self):
        rng = random.Random(1)
        inputs = [bytes(rng.choices(b"-7%'\\\n\r\t \0\xff$`", k=6)) for _ in range(200)]
        printed = subprocess.check_output(["bash", "-c", ";".join(map(printf_command, inputs))])
        self.assertEqual(printed, b"".join(inputs))

    def test_results_that_vary_are_told_first_and_no_cause_is_named(self):
        mark = self.folder / "mark"
        wrong = f"sed s/^0// '{EXAMPLE}/output.txt'"
        for later in (f"cat '{EXAMPLE}/output.txt'", f"{wrong} | sort"):
            mark.unlink(missing_ok=True)
            body = f"cat >&2; if [ -e '{mark}' ]; then {later}; else touch '{mark}'; {wrong}; fi"
            report = self.graded("p.sh", body, "6 3\n0 4\n", ANSWER)
            told = report["result"], report["hint_kinds"], report["smallest_input"]
            self.assertEqual(told, ("Wrong Answer", ["varies"], None))

    def test_runs_that_disturb_each_other_do_not_fail_the_program(self):
        lock = self.folder / "lock"
        for number in range(5):
            self.case(f"cases/{number}", "0.05\n" if number else "0\n", "alone\n")
        body = f"mkdir '{lock}' || exit; sleep $(cat); rmdir '{lock}'; echo alone"
        report = self.report(self.write("p.sh", body), "--fixtures", "cases")
        self.assertEqual([case["result"] for case in report["cases"]], ["Success"] * 5)

    def test_a_rare_failure_is_not_lost_for_having_had_company(self):
        for name in "abc":
            self.case(f"cases/{name}", f"{name}\n", "right\n")
        body = f"cd '{self.folder}'; read -r name; echo >> $name; case $name$(grep -c '' $name) in "
        body += "b1 | b5) echo wrong;; *) echo right;; esac"
        report = self.report(self.write("p.sh", body), "--fixtures", "cases")
        self.assertEqual((report["result"], report["hint_kinds"]), ("Wrong Answer", ["varies"]))

    def test_a_time_out_tells_the_share_that_was_printed(self):
        report = self.graded(
            "p.sh", "printf 'a\\nb\\nc\\n'; sleep 90", "", "a\nb\nc\nd\n", "--timeout", 2
        )
        self.assertEqual(report["hint_kinds"], ["time-limit", "progress"])
        self.assertIn("75% of the answer", report["hints"][1])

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


class WhatIsShown(Challenge):
    def test_a_crash_shows_the_input_the_output_so_far_and_the_line(self):
        text = "import sys\nprint('reached', input())\nprint('oh', file=sys.stderr)\n[][0]"
        self.assertEqual(self.graded("p.py", text, "1 2\n", "3\n")["source_line"], 4)
        shown = self.text()
        for part in (
            "input  1 2\n",
            "printed:\n  reached 1 2\n",
            "error:\n  oh\n\n",
            "p.py:4:",
            "4 | [][0]\n",
        ):
            self.assertIn(part, shown)

    def test_output_that_a_crash_may_have_lost_is_said_to_be_lost(self):
        text = '#include <stdio.h>\nint main(void) {\n  puts("a");\n  __builtin_trap();\n}'
        self.graded("p.c", text, "1\n", "a\n")
        self.assertIn("not yet flushed was lost", self.text())

    def test_a_wrong_answer_shows_standard_error_and_a_long_line_whole(self):
        line = "Orchard 1: after the long and rainy summer, the harvest is {}.\n"
        body = f"cat >&2; printf '{line.format(0)}'"
        report = self.graded("p.sh", body, "debug me\n", line.format(25))
        self.assertEqual(report["hints"], [])
        for part in (line.format(25), line.format(0), "Standard error:\n  debug me\n"):
            self.assertIn(part, self.text())

    def test_outputs_are_related_to_the_expected_ones(self):
        for printed, kinds, words in (
            ("1,2,3,4,5,6,7,8", "tally", "prints 8 lines, and the answer has 2"),
            ("3,6,4,8", "more-lines", "Every expected line is there"),
            ("6", "stops-short", "first line of the answer, which has 2"),
            ("8,6", "line-order", "reverse"),
            ("6 8", "line-breaks", "1 line instead of 2"),
            ("7,9", "values", "1 too high"),
            ("6.0,8.0", "values", "written another way"),
            ("-6,8", "values", "wrong sign"),
            ("4294967302,8", "values", "wrapped around"),
            ("1,2,3", "tally", "prints 3 lines, and the answer has 2"),
        ):
            saved = self.write("saved", printed.replace(",", "\n") + "\n")
            report = self.report(
                "--output", saved, "--fixtures", self.case("c", "3\n4\n", "6\n8\n")
            )
            self.assertEqual(report["hint_kinds"], kinds.split())
            self.assertIn(words, report["hints"][-1])

    def test_a_count_taken_for_data(self):
        text = "import sys\nfor line in sys.stdin: print(2 * int(line))"
        report = self.graded("p.py", text, "2\n30\n40\n", "60\n80\n")
        self.assertEqual(report["hint_kinds"], ["first-line-as-data"])

    def test_a_layout_that_is_right_by_chance_on_some_cases_is_not_blamed(self):
        for name, question, answer in (
            ("a", "1 20\n", "19\n"),
            ("b", "2 40\n", "38\n"),
            ("c", "50 3\n", "47\n"),
        ):
            self.case(f"cases/{name}", question, answer)
        program = self.write("p.py", "a, b = map(int, input().split())\nprint(a - b)")
        self.assertNotIn(
            "fields-swapped", self.report(program, "--fixtures", "cases")["hint_kinds"]
        )

    def test_the_first_error_is_shown_after_any_number_of_warnings(self):
        text = '#warning "an error: not this"\n' * 900 + "int main(void) { return 0 }"
        report = self.graded("p.c", text, "", "")
        self.assertEqual((report["source_line"], report["hint_kinds"]), (901, ["compile-error"]))
        self.assertRegex(self.text(), r"The compiler says:\n  p.c:901:\d+: error")
        self.assertEqual(self.text().count("int main(void)"), 1)

    def test_warnings_are_shown_on_a_failure_and_not_on_a_pass(self):
        for answer, is_shown in (("a\n", True), ("", False)):
            self.graded("p.c", '#warning "look"\nint main(void) {}', "", answer)
            self.assertEqual("The compiler warns:" in self.text(), is_shown)

    def test_a_second_scanner_is_not_said_to_have_reached_the_end_of_the_input(self):
        fault = fault_of("NoSuchElementException: No line found", [4], context="Scanner")
        self.assertRegex(fault.words, "finds nothing to read.*only one Scanner")

    def test_a_deep_java_traceback_still_names_its_exception(self):
        self.needs("javac")
        text = "class p {\n static int f() {\n  return f(); }\n"
        text += " public static void main(String[] a) { f(); } }"
        report = self.graded("p.java", text, "", "a\n")
        self.assertEqual((report["source_line"], report["hint_kinds"]), (3, ["recursion"]))
        self.assertIn("StackOverflowError", self.text())


class OnlyWhatIsSo(Challenge):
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

    def test_facts_about_bytes(self):
        for printed, kind in (
            ("604\r\r\n", "line-ends"),
            ("\x1b[1m604\n", "escapes"),
        ):
            report = self.report(
                "--output", self.write("saved", printed), "--fixtures", self.write("in", "6 3\n")
            )
            self.assertEqual(report["hint_kinds"], [kind])
        self.assertEqual(self.told("p.sh", "cat >&2; echo A")[0], "letter-case")
        self.assertEqual(self.told("p.sh", "cat >&2; kill -ABRT $$")[0], "signal")

    def test_dredds_own_traps(self):
        self.assertEqual(
            self.told("p.c", "int main(void) {}".encode("utf-16"))[0].split()[0], "utf16-source"
        )
        cargo = 'fn main() { print!(env!("CARGO_PKG_NAME")); }'
        self.assertEqual(self.told("p.rs", cargo)[0], "no-cargo compile-error")
        self.assertEqual(kinds_of(upload_warnings(Source("p.swift", b""))), ["no-swift"])

    def test_a_finder_that_throws_loses_only_its_own_hint(self):
        arguments = (
            "--json",
            self.write("p.sh", "echo 1"),
            "--fixtures",
            self.case("c", "1\n", "2\n"),
        )
        command = patched_check("harness.hints.output.streams", "REOPENS", None, *arguments)
        with self.start(command) as child:
            report = json.loads(child.communicate()[0])
        told = report["result"], report["hint_kinds"]
        self.assertEqual(told, ("Wrong Answer", ["judge-error"]))
        KINDS_SEEN.update(told[1])


class CheckedBuild(Challenge):
    OVERRUN = (
        "#include <stdlib.h>\nint main(void) {\n  volatile char *p = malloc(2);\n  p[2] = 0;\n}"
    )

    def test_a_pass_with_a_fault_stays_a_pass_with_a_warning(self):
        report = self.graded("p.c", self.OVERRUN, "", "")
        told = report["result"], report["hint_kinds"], report["source_line"]
        self.assertEqual(told, ("Success", ["index"], 4))

    def test_a_stack_that_only_the_checks_exhaust_is_no_fault(self):
        text = "int f(int n) { return n ? f(n - 1) : 0; }\nint main(void) { return f(9000000); }"
        self.assertEqual(self.graded("p.c", text, "", "")["hints"], [])

    def test_a_function_without_its_return(self):
        text = "int calls;\nint f() {\n  calls++;\n}\nint main() { f(); __builtin_trap(); }"
        report = self.graded("p.cpp", text, "", "a\n", "--timeout", 2)
        self.assertEqual(report["hint_kinds"][0], "no-return")
        self.assertIn(report["source_line"], (2, 4))

    def test_a_compiler_that_cannot_fill_unset_memory_still_checks(self):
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


class GrowthOfTime(unittest.TestCase):
    """On made-up times, since no test may depend on the machine's."""

    def trials(self, seconds_for, limit=1):
        def run(data, _seconds=0):
            seconds = seconds_for(int(data.split()[-1]))
            stop = Stop.TIME if seconds > limit else None
            verdict = TIME_LIMIT_EXCEEDED if stop else SUCCESS
            outcome = Outcome(None, verdict, Run(stop=stop, cpu_seconds=min(seconds, limit)))
            return Trial(outcome, data, b"", b"", True)

        return mock.Mock(run=run)

    def measured(self, times):
        return growth.measure_growth(
            (b"%d" % n for n in range(len(times))), self.trials(times.__getitem__)
        )

    def test_each_problem_sets_the_rate_beside_its_own(self):
        for problem, data, factor, kinds, words in (
            (Dialer(), b"6 13\n", 10, ["too-slow"], "about 10 times as long. The answer grows 2.3"),
            (Count(), b"50\n", 2.3, ["no-memoisation"], "about 2.3 times as long"),
            (Count(), b"90\n", 1.4, [], ""),
            (Dialer(), b"6 13\n", 2.4, [], ""),
        ):
            trials = self.trials(lambda size, factor=factor: 0.05 + 3e-6 * factor**size)
            failed, measured = trials.run(data), growth.measure_growth(problem.series(data), trials)
            failure = Failure(failed, None, failed, failed, growth=measured)
            hints = [x for x in problem.hints(failure, ()) if x.strength.name == "BOUNDARY"]
            self.assertEqual(kinds_of(hints), kinds)
            self.assertIn(words, "".join(hint.sentence for hint in hints))

    def test_the_factor_is_found_past_start_up(self):
        for factor in (2.3, 5, 10):
            found = self.measured([0.05 + 3e-6 * factor**step for step in range(20)])
            self.assertAlmostEqual(found.factor, factor, delta=0.05)
            self.assertFalse(found.is_lower_bound)

    def test_a_run_that_is_cut_short_gives_a_lower_bound(self):
        found = self.measured([0.05, 0.05, 0.05, 0.26, 9])
        told = round(found.factor, 1), found.is_lower_bound, found.last_right.input
        self.assertEqual(told, (4.5, True, b"3"))

    def test_a_sudden_hang_or_a_flat_time_is_no_rate(self):
        self.assertIsNone(self.measured([0.05] * 5 + [9]))
        self.assertIsNone(self.measured([0.05] * 9))
