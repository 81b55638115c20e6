"""Programs that have broken other judges."""

import json
import signal
import sys
import unittest

from support import (
    ANSWER,
    EXAMPLE,
    PROJECT,
    SAMPLES,
    ScriptTest,
    is_running,
    patched_check,
    quick,
    script,
)

from harness.problems import dialer

PRINT_ANSWER = f"read -r; printf '{ANSWER}'\n"
# A judge that waited for such a child would outlast the tests' patience.
SLEEP = 'sleep 900 & echo $! >> "$PIDS"\n'
SIGNAL_TO_A_THREAD = """import os, signal, sys, threading, time
sys.path.insert(0, sys.argv.pop(1))
import check
def signal_this_thread(pids):
    while not os.path.getsize(pids):
        time.sleep(0.01)
    signal.pthread_kill(threading.get_ident(), signal.SIGTERM)
threading.Thread(target=signal_this_thread, args=[sys.argv.pop(1)]).start()
check.run_script(check.main)
"""


class MisbehavingPrograms(ScriptTest):
    def arguments(self, body, *more):
        self.pids = self.write(self.shared / "pids", "")
        program = self.write("program.sh", f"PIDS='{self.pids}'\n{body}")
        return [program, "--fixtures", EXAMPLE, *more]

    def verdict(self, body, *more):
        return self.report(*self.arguments(body, *more))["result"]

    def assert_no_child_is_left(self):
        pids = list(map(int, self.pids.read_text().split()))
        self.assertTrue(pids)
        self.wait_until(lambda: not any(map(is_running, pids)))

    def judge_with_peak_memory(self, *arguments):
        """Through a fresh Python, since a child's figure starts from its parent's size."""
        measure = (
            "import resource, subprocess, sys; subprocess.call(sys.argv[1:]);"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"
        )
        check = patched_check("explain.budget", "DEFAULT_SECONDS", 900, *arguments)
        result = self.execute([sys.executable, "-c", measure, *check])
        return result.stdout, int(result.stderr) * (1 if sys.platform == "darwin" else 1024)

    def test_a_flood_is_a_time_out_that_fills_neither_memory_nor_disk(self):
        # The limit on a file's size would end the program with a signal, if a file grew to 1 GiB.
        for flood in ("yes 604", "cat /dev/zero", "yes oops >&2"):
            with self.subTest(flood):
                body = f"ulimit -f 1048576; exec {flood}"
                text, peak = self.judge_with_peak_memory(*self.arguments(body, "--timeout", 0.5))
                self.assertIn("Result Time Limit Exceeded", text)
                self.assertLess(len(text), 4000)
                self.assertLess(peak, 64 << 20)

    def test_megabytes_on_both_streams_and_unread_input_do_not_block(self):
        answer = "some line\n" * 500_000
        case = self.case("case", answer, answer)
        body = "yes noise | head -c 30000000 >&2; yes some line | head -n 500000; read -r"
        self.assertEqual(
            self.report(self.write("p.sh", body), "--fixtures", case)["result"], "Success"
        )

    def test_the_end_of_a_long_standard_error_is_kept(self):
        body = "yes noise | head -c 30000000 >&2; echo last words >&2; exit 1"
        self.assertTrue(self.report(*self.arguments(body))["stderr"].endswith("last words\n"))

    def test_an_output_too_long_to_keep_is_wrong_unless_it_is_white_space(self):
        self.assertEqual(self.verdict(PRINT_ANSWER + "head -c 40000000 /dev/zero"), "Wrong Answer")
        spaces = "head -c 40000000 /dev/zero | tr '\\0' ' '\n" + PRINT_ANSWER
        self.assert_no_verdict(self.check(*self.arguments(spaces)), "white space")

    def test_a_child_is_neither_waited_for_nor_left(self):
        self.assertEqual(self.verdict(SLEEP + PRINT_ANSWER), "Success")
        self.assert_no_child_is_left()
        self.assertEqual(self.verdict(SLEEP + "wait", "--timeout", 0.5), "Time Limit Exceeded")
        self.assert_no_child_is_left()

    @quick
    @unittest.skipUnless(sys.platform == "linux", "only Linux lets the judge adopt orphans")
    def test_a_child_in_another_session_is_not_left(self):
        self.assertEqual(self.verdict(f"setsid {SLEEP}sleep 0.2\n{PRINT_ANSWER}"), "Success")
        self.assert_no_child_is_left()

    @quick
    def test_a_signal_leaves_nothing_behind(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            judge = self.start(
                script("check.py", *self.arguments(SLEEP + "wait", "--timeout", 900))
            )
            self.wait_until(self.pids.read_text)
            judge.send_signal(number)
            result = self.finish(judge)
            self.assertEqual((result.returncode, result.stderr), (128 + number, ""))
            self.assert_no_child_is_left()

    @quick
    def test_a_signal_that_does_not_interrupt_the_wait_for_a_run_still_ends_it(self):
        arguments = self.arguments(f"sleep 0.1\n{SLEEP}wait", "--timeout", 900)
        command = [sys.executable, "-c", SIGNAL_TO_A_THREAD, PROJECT / "judge", self.pids]
        result = self.execute([*map(str, [*command, *arguments])])
        self.assertEqual((result.returncode, result.stderr), (128 + signal.SIGTERM, ""))
        self.assert_no_child_is_left()

    @quick
    def test_a_program_ends_when_the_judge_is_killed(self):
        # The judge empties a large standard error only once it has told the watchdog of the run.
        started = "head -c 9000000 /dev/zero >&2\n"
        started += "while [ $(wc -c < /dev/stderr) -ge 9000000 ]; do sleep 0.01; done\n"
        command = script("check.py", *self.arguments(started + SLEEP + "wait", "--timeout", 900))
        judge = self.start(command, env={"TMPDIR": str(self.folder)})
        self.wait_until(self.pids.read_text)
        judge.kill()
        self.finish(judge)
        state = ["ps", "-o", "stat=", "-p", self.pids.read_text().strip()]
        self.wait_until(lambda: self.execute(state).stdout.strip()[:1] in ("", "Z"))

    @quick
    def test_its_files_in_shared_memory_are_removed_and_no_others(self):
        name = self.shared.name
        own, older, others = (
            self.shared.with_name(x) for x in (f"{name}12", f"{name}1", f"x{name}")
        )
        for path in (own, older, others):
            self.addCleanup(path.unlink, missing_ok=True)
        older.touch()
        body = f'touch {older}2; until [ -s "$PIDS" ]; do sleep 0.01; done\n{PRINT_ANSWER}'
        judge = self.start(script("check.py", *self.arguments(body, "--timeout", 900)))
        self.wait_until(own.exists)
        others.touch()
        self.pids.write_text("go")
        self.assertEqual(self.finish(judge).returncode, 0)
        self.assertEqual([path.exists() for path in (own, older, others)], [False, True, True])

    @quick
    def test_bytes_that_are_not_utf8_are_wrong_and_shown(self):
        arguments = self.arguments(r"printf '604\n606\xff\n'", "--problem", "other")
        self.assertRegex(self.check(*arguments).stdout, r"> +2 +606 +606\\xff\n")
        report = self.report(*arguments)
        self.assertEqual(report["result"], "Wrong Answer")
        told = dict(zip(report["hint_kinds"], report["hints"]))
        self.assertRegex(told["not-utf8"], r"Line 2 holds the byte `\\xff`.*dredd itself crashes")
        json.dumps(report, ensure_ascii=False).encode()

    @quick
    def test_terminal_escapes_are_shown_and_never_obeyed(self):
        for ending in ("", " >&2; exit 1"):
            text = self.check(*self.arguments(r"printf '\033[2J\302\233604\n'" + ending)).stdout
            self.assertIn(r"\x1b[2J\u009b604", text)

    def test_200_000_lines_half_wrong_get_a_short_report(self):
        pairs = [dialer.Pair("6", 15), dialer.Pair("4", 14), dialer.Pair("0", 13)]
        lines = b"".join(dialer.output(pairs)).decode().splitlines()
        self.assertGreater(len(lines), 200_000)
        case = self.case("case", dialer.input_of(pairs), "\n".join(lines) + "\n")
        lines[1::2] = [line and line[:-1] + "5" for line in lines[1::2]]
        saved = self.write("saved", "\n".join(lines) + "\n")
        text, peak = self.judge_with_peak_memory("--output", saved, "--fixtures", case)
        self.assertIn("line 2 of the output", text)
        self.assertLess(len(text.splitlines()), 25)
        self.assertLess(peak, 64 << 20)

    def test_one_line_dropped_from_millions_is_shown(self):
        answer = "".join(f"{number}\n" for number in range(1_200_000))
        saved = self.write("saved", answer.replace("\n7\n", "\n", 1))
        report = self.report("--output", saved, "--fixtures", self.case("case", "", answer))
        self.assertEqual(report["difference"], {"line": 8, "expected": "7\n", "actual": "8\n"})

    def test_200_000_pairs_get_the_hints_of_a_few_in_little_memory(self):
        program = SAMPLES / "wrong-answer" / "missing_move_6_to_0.py"
        case = self.write("many.in", "".join(f"{n % 10} {1 + n % 3}\n" for n in range(200_000)))
        text, peak = self.judge_with_peak_memory(
            program, "--fixtures", case, "--json", "--timeout", 100
        )
        report = json.loads(text)
        self.assertEqual(
            (report["hint_kinds"], report["smallest_input"]), (["missing-move"], "6 2\n")
        )
        self.assertLess(peak, 64 << 20)

    def test_files_that_it_writes_without_end_are_bounded(self):
        arguments = self.arguments(
            "while :; do head -c 100000 /dev/zero; sleep 0.01; done > log",
            "--timeout",
            900,
            "--json",
        )
        result = self.execute(
            patched_check("harness.run.system.watch", "MAX_FOLDER_BYTES", 1 << 20, *arguments)
        )
        self.assertEqual(
            (result.returncode, json.loads(result.stdout)["hint_kinds"][-1]), (2, "disk-limit")
        )
        self.assert_no_verdict(result, "of files; dredd has no such limit")

    def test_a_huge_line_of_numbers_is_explained_in_little_memory(self):
        body = "yes '604 ' | tr -d '\\n' | head -c 900000"
        text, peak = self.judge_with_peak_memory(*self.arguments(body))
        self.assertIn("Result Wrong Answer", text)
        self.assertLess(peak, 64 << 20)

    def test_an_answer_on_standard_error_is_shown(self):
        report = self.report(*self.arguments(f"exec >&2; {PRINT_ANSWER}"))
        self.assertEqual((report["result"], report["stderr"]), ("Wrong Answer", ANSWER))
        self.assertEqual(report["hint_kinds"], ["answers-on-stderr"])

    def test_a_compile_that_never_ends_is_stopped(self):
        self.pids = self.write(self.shared / "pids", "")
        env = self.tool("gcc", f"PIDS='{self.pids}'\n{SLEEP}wait")
        arguments = self.write("a.c", ""), "--timeout", 0.1
        command = patched_check("harness.run.program", "MIN_COMPILE_SECONDS", 1, *arguments)
        self.assert_no_verdict(self.execute(command, env=env), "compiling at the limit of 1 s")
        self.assert_no_child_is_left()

    @quick
    def test_no_run_sees_what_an_earlier_one_left(self):
        for name in "abc":
            self.case(f"cases/{name}", "", "")
        for place in ("left", "~/left"):
            program = self.write("p.sh", f"[ ! -e {place} ] && touch {place}")
            report = self.report(program, "--fixtures", "cases", "--no-explain")
            self.assertEqual(report["result"], "Success")

    def test_overwriting_its_folder_harms_nothing(self):
        body = (
            PRINT_ANSWER
            + 'for name in * ../*.txt output.txt /dev/stdin; do echo spoilt > "$name"; done\n'
            + "mkdir -p a/b; chmod 0 a; exit 0"
        )
        program = self.write("cases/program.sh", body)
        for name in "ab":
            case = self.case(f"cases/{name}", "6 3\n0 4\n", ANSWER)
        self.assertEqual(self.report(program, "--fixtures", "cases")["result"], "Success")
        self.assertEqual(program.read_text(), body)
        self.assertEqual((case / "input.txt").read_text(), "6 3\n0 4\n")
        self.assertEqual((case / "output.txt").read_text(), ANSWER)
